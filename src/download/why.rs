//! The reasons for which a file of a download is given to no program.

use crate::text::quoted;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Why {
    #[error("was made by a tool")]
    Clutter,
    #[error("is part of a virtual environment")]
    Environment,
    #[error("is from the results of an earlier run")]
    Results,
    #[error("is empty")]
    Empty,
    #[error("is no student's work")]
    Nobodys,
    #[error("is the platform's receipt")]
    Receipt,
    #[error("is from an earlier attempt")]
    Earlier,
    #[error("is imported by several programs, and each gets a copy")]
    Shared,
    #[error("is named by several programs in one folder, so none of them gets it")]
    Disputed,
    #[error("is too large: a submission may have 50 MB")]
    TooLarge,
    #[error("is inside more than 10 zips")]
    TooDeep,
    #[error("is a link, which could lead to any file")]
    Link,
    #[error("has a name that leads out of the zip")]
    Outside,
    #[error("is packed in a way that guess cannot open: send a zip instead")]
    Unsupported,
    #[error("is damaged or cannot be read: {0}")]
    Damaged(String),
}

impl Why {
    /// It, said of the file with this `name`.
    pub fn sentence(&self, name: &str) -> String {
        let subject = if name.is_empty() { "The download".to_owned() } else { quoted(name) };
        format!("{subject} {self}.")
    }

    /// Whether the file may be the student's work.
    pub fn may_hide_work(&self) -> bool {
        !matches!(self, Self::Clutter | Self::Environment | Self::Results | Self::Empty)
    }

    /// Whether most downloads have such files, so that only `--list` names them.
    pub fn is_routine(&self) -> bool {
        matches!(self, Self::Clutter | Self::Results | Self::Empty | Self::Receipt | Self::Earlier)
    }
}
