//! Why the results cannot be read or changed.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot {verb} {}: {error}", path.display())]
    Io { verb: &'static str, path: PathBuf, error: io::Error },
    #[error("{} holds work that guess did not write, so nothing was replaced; move that file away first, or check into another folder with --out", .0.display())]
    Edited(PathBuf),
    #[error(
        "{0} holds no results; make them with: guess check --assignment NAME DOWNLOAD --out {0}"
    )]
    NoResults(String),
    /// A whole message, with what to do.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    /// For `map_err`.
    pub fn cannot(verb: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::Io { verb, path: path.to_owned(), error }
    }
}
