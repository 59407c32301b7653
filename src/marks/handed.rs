//! What one student handed in, as the results keep it.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path};

use sha2::{Digest, Sha256};

use super::digest::digest;
use crate::submission::{Handing, Piece, Withheld, Work};

pub const HANDED_IN: &str = "handed-in";
/// The bytes that a stored file's path may have, well within every system's limit for one name.
const LONGEST_PATH: usize = 200;

#[derive(Clone, Default)]
pub struct Handed {
    /// The student's name in paths and links. It never changes.
    pub slug: String,
    /// It changes whenever the files do.
    pub digest: String,
    /// The digests of the work that this has replaced.
    pub earlier: Vec<String>,
    pub files: Vec<Kept>,
    /// Whether the files are all that is needed to check it again.
    pub is_whole: bool,
    pub withheld: Vec<Withheld>,
    pub note: String,
}

/// A student's file in the results.
#[derive(Clone)]
pub struct Kept {
    pub name: String,
    pub path: String,
}

/// Work whose files have been read.
pub struct Surveyed {
    pub work: Work,
    /// Those of the student's own files that can be read.
    pub own: Vec<Piece>,
    pub digest: String,
}

impl Surveyed {
    pub fn of(work: Work) -> Self {
        let mut own = work.own_files();
        own.sort();
        let read = |file: Piece| {
            let sum = Sha256::digest(fs::read(&file.from).ok()?).to_vec();
            Some(((file.to.to_string_lossy().into_owned(), sum), file))
        };
        let (sums, own): (Vec<_>, Vec<_>) = own.into_iter().filter_map(read).unzip();
        let digest = digest(&(sums, Vec::from_iter(work.withheld.iter().map(|file| &file.name))));
        Self { work, own, digest }
    }
}

impl Handed {
    /// `before` is what the student had in the results until now.
    pub fn of(surveyed: &Surveyed, slug: String, before: Option<&Self>) -> Self {
        let Surveyed { work, own, digest } = surveyed;
        let folders = own.iter().flat_map(|file| file.to.ancestors().skip(1));
        let mut taken: HashSet<_> = folders.map(|it| it.to_string_lossy().to_lowercase()).collect();
        let kept = |(place, file): (usize, &Piece)| {
            // A zip can hold names that a folder cannot.
            let name = file.to.to_string_lossy().into_owned();
            let fits = name.len() <= LONGEST_PATH && taken.insert(name.to_lowercase());
            let path = if fits { format!("{slug}/{name}") } else { format!("{slug}.{place}") };
            Kept { name, path: format!("{HANDED_IN}/{path}") }
        };
        let all = before.into_iter().flat_map(|old| old.earlier.iter().chain([&old.digest]));
        Self {
            files: own.iter().enumerate().map(kept).collect(),
            slug,
            digest: digest.clone(),
            earlier: all.filter(|old| *old != digest).cloned().collect(),
            is_whole: matches!(&work.handing, Handing::Files(all) if all.len() == own.len()),
            withheld: work.withheld.clone(),
            note: work.note.clone(),
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.path.as_str())
    }

    /// The work as it is kept in `folder`, if that is all that it needs to be checked again.
    pub fn work(&self, folder: &Path) -> Option<Work> {
        let files = Option::from_iter(self.files.iter().map(|file| file.piece(folder)));
        let handing = Handing::Files(files.filter(|_| self.is_whole)?);
        Some(Work { handing, withheld: self.withheld.clone(), note: self.note.clone() })
    }
}

impl Kept {
    pub fn piece(&self, folder: &Path) -> Option<Piece> {
        let piece = Piece { to: (&self.name).into(), from: folder.join(&self.path) };
        (is_inside(&self.name) && is_inside(&self.path) && piece.from.is_file()).then_some(piece)
    }
}

/// Results may come from somebody else, so a name that leads out of the folder is none of ours.
pub fn is_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}
