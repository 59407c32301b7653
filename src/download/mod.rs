//! From a download to one submission for each student. Nothing here runs a program.
//!
//! Every file is in exactly one submission, or is left out with a reason. The `listing` has the
//! files. A `platform` says whose they are, or else `split` does; and if a row may then hold
//! several students' games, `doubt` has the teacher asked.

mod archive;
mod doubt;
mod entry;
mod flat;
mod listing;
mod named;
mod pasted;
mod platform;
mod share;
mod split;
#[cfg(test)]
mod tests;
mod why;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use glob::Pattern;
use tempfile::TempDir;

pub use named::named;
pub use why::Why;

use self::entry::Entry;
use self::listing::{File, Listing, is_archive};
use self::share::Share;
use self::split::{Rule, by_globs};
use crate::check::build::{Student, Submission};
use crate::check::{Piece, absolute, temporary};
use crate::text::{count, printable, some};

pub struct Download {
    /// In the order of the students' names.
    pub submissions: Vec<Submission>,
    pub left_out: Vec<(PathBuf, Why)>,
    /// Holds the unpacked files for as long as they are needed.
    _room: TempDir,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    /// What was seen, and how to say who is who.
    #[error("{0}")]
    Unclear(String),
}

impl Download {
    pub fn is_one(path: &Path) -> bool {
        path.is_dir() || path.is_file() && is_archive(&Piece { to: path.into(), from: path.into() })
    }

    /// `file` is the one that the assignment asks for. `students` match the paths that are one
    /// student each, if the teacher has said so. `out` is where the results are to go.
    pub fn read(
        path: &Path,
        file: Option<&str>,
        students: &[Pattern],
        out: Option<&Path>,
    ) -> Result<Self, Error> {
        let (path, room) = (absolute(path), temporary()?);
        let mut files = Listing::of(&path, room.path())?.files;
        for (place, file) in files.iter_mut().enumerate() {
            if file.why == Some(Why::Empty) && out == Some(&path.join(&file.piece.to)) {
                file.why = Some(Why::Results);
            }
            pasted::unwrap(file, &room.path().join(format!("pasted-{place}")))?;
        }
        let whole = Entry::at("".as_ref(), files.iter().collect());
        let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
        let name = name.unwrap_or_default().to_string_lossy();
        let mut shares = if students.is_empty() {
            split(&whole, &name, file)?
        } else {
            by_globs(&whole, students)
        };
        for share in &mut shares {
            share.fit();
            if share.student.name.is_empty() {
                share.student = platform::student(&name).unwrap_or(Student::named(&name));
            }
        }
        tell_apart(&mut shares);
        shares.sort_by_cached_key(|share| share.student.name.to_lowercase());
        let submissions = shares.iter().map(Share::submission).collect();
        Ok(Self { submissions, left_out: left_out(&files, &shares), _room: room })
    }
}

fn split<'a>(whole: &Entry<'a>, name: &str, file: Option<&str>) -> Result<Vec<Share<'a>>, Error> {
    let (mut shares, rest) = platform::claim(whole);
    let named = shares
        .iter()
        .flat_map(|it| it.files.iter().map(|it| it.1).chain(it.withheld.iter().map(|it| it.0)));
    let platforms = named.flat_map(|file| file.piece.to.ancestors()).collect();
    shares.extend(Rule { file, platforms }.split(&rest));
    let Some(doubt) = doubt::find(&shares) else { return Ok(shares) };

    let reading = |globs: &Vec<String>| {
        let shares =
            by_globs(whole, &Vec::from_iter(globs.iter().flat_map(|glob| Pattern::new(glob))));
        let names = shares
            .iter()
            .map(|it| if it.student.name.is_empty() { name } else { &it.student.name });
        let flags =
            Vec::from_iter(globs.iter().map(|glob| format!("--students '{glob}'"))).join(" ");
        printable(&format!("  {flags} gives {}: {}", count(shares.len(), "student"), some(names)))
    };
    let paths = doubt.rivals.iter().map(|entry| entry.path().to_string_lossy());
    let seen = printable(&format!(
        "it is unclear who is who in {name}. These could be one student's games, or several students': {}.",
        some(paths)
    ));
    let [one, several] = doubt.readings.each_ref().map(reading);
    Err(Error::Unclear(format!(
        "{seen}\nNothing was run. Say which paths are one student each:\n{one}\n{several}"
    )))
}

/// Students of one name in different sections go by their sections too.
fn tell_apart(shares: &mut [Share]) {
    let mut folders = HashMap::<String, HashSet<PathBuf>>::new();
    let folder = |share: &Share| Some(share.entry.as_ref()?.path().parent()?.to_owned());
    for share in &*shares {
        folders.entry(share.student.name.clone()).or_default().extend(folder(share));
    }
    for share in shares.iter_mut().filter(|share| folders[&share.student.name].len() > 1) {
        let path = folder(share).unwrap_or_default().join(&share.student.name);
        share.student.name = printable(&path.to_string_lossy());
    }
}

/// All the `files` that are not in exactly one share.
fn left_out(files: &[File], shares: &[Share]) -> Vec<(PathBuf, Why)> {
    let first =
        files.iter().map(|file| (&file.piece, Some(file.why.clone().unwrap_or(Why::Nobodys))));
    let mut fates = BTreeMap::from_iter(first);
    for (file, why) in shares.iter().flat_map(|share| &share.withheld) {
        fates.insert(&file.piece, Some(why.clone()));
    }
    let mut given = HashSet::new();
    for (_, file) in shares.iter().flat_map(|share| &share.files) {
        fates.insert(&file.piece, (!given.insert(&file.piece.from)).then_some(Why::Shared));
    }
    fates.into_iter().filter_map(|(piece, why)| Some((piece.to.clone(), why?))).collect()
}
