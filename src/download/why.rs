//! The reasons for which a file of a download is given to no program.

use crate::text::quoted;

#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Why {
    #[display("was made by a tool")]
    Clutter,
    #[display("is part of a virtual environment")]
    Environment,
    #[display("is from the results of an earlier run")]
    Results,
    #[display("is empty")]
    Empty,
    #[display("is no student's work")]
    Nobodys,
    #[display("is the platform's receipt")]
    Receipt,
    #[display("is from an earlier attempt")]
    Earlier,
    #[display("is imported by several programs, and each gets a copy")]
    Shared,
    #[display("is named by several programs in one folder, so none of them gets it")]
    Disputed,
    #[display("is too large: a submission may have 50 MB")]
    TooLarge,
    #[display("is inside more than 10 zips")]
    TooDeep,
    #[display("is a link, which could lead to any file")]
    Link,
    #[display("has a name that leads out of the zip")]
    Outside,
    #[display("is packed in a way that guess cannot open: send a zip instead")]
    Unsupported,
    #[display("is damaged or cannot be read: {_0}")]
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
