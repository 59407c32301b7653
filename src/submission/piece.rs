//! A student's file, and where it belongs.

use std::borrow::Cow;
use std::fs::{self, DirEntry};
use std::path::{self, Path, PathBuf};

/// No more of one folder's entries are looked at.
const MOST_ENTRIES: usize = 20_000;

/// A file or a folder, and its place in a program's working folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    pub to: PathBuf,
    pub from: PathBuf,
}

impl Piece {
    /// The entries of `folder` in order, placed in `place`.
    pub fn all_in(folder: &Path, place: &Path) -> Vec<Self> {
        let piece = |it: DirEntry| Self { from: it.path(), to: place.join(it.file_name()) };
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_ENTRIES);
        let mut pieces = Vec::from_iter(entries.map(piece));
        pieces.sort();
        pieces
    }

    /// The file at `from`, placed under its own name.
    pub fn of(from: &Path) -> Self {
        Self { to: from.file_name().unwrap_or_default().into(), from: from.to_owned() }
    }

    pub fn name(&self) -> Cow<'_, str> {
        self.to.file_name().unwrap_or_default().to_string_lossy()
    }
}

/// Without `..`, but with the last part's own name, in case that is a link.
pub fn absolute(path: &Path) -> PathBuf {
    let whole = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let plain = match (whole.parent(), whole.file_name()) {
        (Some(folder), Some(name)) => fs::canonicalize(folder).map(|folder| folder.join(name)),
        _ => fs::canonicalize(&whole),
    };
    plain.unwrap_or(whole)
}
