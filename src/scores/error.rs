//! What can go wrong with a score file.

use std::io;
use std::path::PathBuf;

/// Why the score file cannot be read or added to.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", crate::text::printable(&path.to_string_lossy()))]
pub struct Error {
    pub(super) path: PathBuf,
    /// What went wrong, without the path.
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(
        "not a score file, since no header names the columns name, level, result and score; \
         it was left untouched, and --scores chooses another file"
    )]
    NotAScoreFile,
    #[error("not a regular file")]
    NotAFile,
    #[error("the file is read-only")]
    ReadOnly,
    #[error("another program has the file locked")]
    Locked,
    #[error("another program, such as Excel, has the file open; close it there")]
    Held,
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        // Windows calls these a sharing violation and a lock violation.
        match error.raw_os_error() {
            Some(32 | 33) if cfg!(windows) => Self::Held,
            _ => Self::Io(error),
        }
    }
}
