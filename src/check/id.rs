//! The checks, by name.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

/// Programs read the checks by their places, so a new one goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    Win,
    Feedback,
    Random,
    SecretHidden,
    Attempts,
    OutOfRange,
    NotANumber,
    Replay,
    Wording,
    Seeded,
    ScoreFile,
    /// Only ever advice, so an assignment cannot name it.
    #[serde(skip_deserializing)]
    EndOfInput,
    Runs,
    Opening,
    Hint,
    Leaderboard,
}

impl Check {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied()
    }

    /// Sorts the checks for people: what a player meets first comes first.
    pub fn reading_order(self) -> impl Ord {
        (!matches!(self, Self::Runs | Self::Opening), self)
    }
}
