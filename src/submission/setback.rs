//! Why a submission gives no program to play.

use std::io;

#[derive(Debug)]
pub enum Setback {
    /// Nothing in it is a program; with what there is instead.
    NoProgram(String),
    /// It does not compile; with the lines of the compiler's first message.
    Broken(Vec<String>),
    /// It may be no fault of the student's.
    Unknown { why: String, remedy: &'static str },
}

impl Setback {
    pub fn refused(why: String) -> Self {
        Self::Unknown { why, remedy: "Look at it yourself, or ask for it again." }
    }

    pub fn lacking(why: String) -> Self {
        Self::Unknown { why, remedy: "Install what is missing, or build it yourself." }
    }
}

impl From<io::Error> for Setback {
    fn from(error: io::Error) -> Self {
        Self::refused(format!("The program could not be copied: {error}."))
    }
}
