//! The ways in which a command can end early.

use std::io;

use crate::engine::RulesError;
use crate::play::ChoiceError;
use crate::terminal::Stop;

/// Why a command did not run to its end.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The flags ask for something impossible.
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Stopped(#[from] Stop),
    #[error(transparent)]
    Scores(#[from] crate::scores::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Stopped(error.into())
    }
}

impl From<RulesError> for Failure {
    fn from(error: RulesError) -> Self {
        Self::Usage(format!("{error}; check --min and --max"))
    }
}

impl From<ChoiceError> for Failure {
    fn from(error: ChoiceError) -> Self {
        match error {
            ChoiceError::Rules(error) => error.into(),
            ChoiceError::Adaptive => Self::Usage(format!("{error}; drop the rule flags")),
        }
    }
}

#[cfg(unix)]
impl From<crate::results::Error> for Failure {
    fn from(error: crate::results::Error) -> Self {
        let text = error.to_string();
        Self::Usage(Vec::from_iter(text.lines().map(crate::text::printable)).join("\n"))
    }
}
