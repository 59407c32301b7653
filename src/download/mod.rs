//! From a download to one submission for each student. Nothing here runs a program.
//!
//! Every file is in exactly one submission, or is left out with a reason. The `listing` has the
//! files. A `platform` says whose they are, or else `split` does; and if a row may then hold
//! several students' games, `doubt` has the teacher asked.

mod archive;
mod beside;
mod command;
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
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use glob::Pattern;
use tempfile::TempDir;

pub use command::command;
pub use named::named;
pub use why::Why;

use self::doubt::Doubt;
use self::entry::Entry;
use self::listing::{File, Listing, is_archive};
use self::share::Share;
use self::split::{Rule, by_globs, is_a_section};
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

/// What is known before a download is opened.
#[derive(Default)]
pub struct Hints<'a> {
    /// The file that the assignment asks for.
    pub file: Option<&'a str>,
    /// These match the paths that are one student each, if the teacher has said so.
    pub students: Vec<Pattern>,
    /// Where the results are to go.
    pub out: Option<PathBuf>,
    /// Who is in the results that are being updated.
    pub roll: Vec<Student>,
}

impl Hints<'_> {
    /// Whether `entry` has the name of a student in the results.
    fn knows(&self, entry: &Entry) -> bool {
        let name = printable(&entry.title());
        let has_it = |student: &Student| student.platform.is_none() && student.own_name() == name;
        self.roll.iter().any(has_it) && !entry.person().is_empty()
    }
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

    pub fn read(path: &Path, hints: &Hints) -> Result<Self, Error> {
        let (path, room) = (absolute(path), temporary()?);
        let mut files = Listing::of(&path, room.path())?.files;
        for (place, file) in files.iter_mut().enumerate() {
            if file.why == Some(Why::Empty) && hints.out == Some(path.join(&file.piece.to)) {
                file.why = Some(Why::Results);
            }
            pasted::unwrap(file, &room.path().join(format!("pasted-{place}")))?;
        }
        let whole = Entry::at("".as_ref(), files.iter().collect());
        let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
        let name = name.unwrap_or_default().to_string_lossy();
        let mut shares = if hints.students.is_empty() {
            split(&whole, &name, hints)?
        } else {
            by_globs(&whole, &hints.students)
        };
        for share in &mut shares {
            share.fit();
            if share.student.name.is_empty() {
                share.student = platform::student(&name).unwrap_or(Student::named(&name));
            }
        }
        tell_apart(&mut shares, &name);
        shares.sort_by_cached_key(|share| share.student.name.to_lowercase());
        let submissions = shares.iter().map(Share::submission).collect();
        Ok(Self { submissions, left_out: left_out(&files, &shares), _room: room })
    }
}

fn split<'a>(whole: &Entry<'a>, name: &str, hints: &Hints) -> Result<Vec<Share<'a>>, Error> {
    let (mut shares, rest) = platform::claim(whole, hints);
    let named = shares
        .iter()
        .flat_map(|it| it.files.iter().map(|it| it.1).chain(it.withheld.iter().map(|it| it.0)));
    let platforms = named.flat_map(|file| file.piece.to.ancestors()).collect();
    shares.extend(Rule { hints, platforms }.split(&rest));
    let alone = shares.first().filter(|_| shares.len() == 1 && !hints.roll.is_empty());
    let is_known = |row: &&Entry| match row.path().file_name() {
        None => hints.roll.iter().any(|student| student.own_name() == name),
        Some(_) => hints.knows(row),
    };
    let newcomer = alone.and_then(|share| share.entry.as_ref()).filter(|row| !is_known(row));
    match doubt::find(&shares).or_else(|| doubt::about_a_newcomer(newcomer?)) {
        Some(doubt) => Err(question(whole, name, &doubt)),
        None => Ok(shares),
    }
}

fn question(whole: &Entry, name: &str, doubt: &Doubt) -> Error {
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
    let seen = printable(&format!("it is unclear who is who in {name}. {}", doubt.seen));
    let [one, other] = doubt.readings.each_ref().map(reading);
    Error::Unclear(format!(
        "{seen}\nNothing was run. Say which paths are one student each:\n{one}\n{other}"
    ))
}

/// Notes each student's section. Those of one name in different folders go by their folders too.
fn tell_apart(shares: &mut [Share], download: &str) {
    let mut folders = HashMap::<String, HashSet<PathBuf>>::new();
    let folder = |share: &Share| Some(share.entry.as_ref()?.path().parent()?.to_owned());
    for share in &*shares {
        folders.entry(share.student.name.clone()).or_default().extend(folder(share));
    }
    for share in shares {
        let Some(folder) = folder(share) else { continue };
        let has_a_namesake = folders[&share.student.name].len() > 1;
        let title = folder.file_stem().map_or(download.into(), OsStr::to_string_lossy);
        share.student.section = (has_a_namesake || is_a_section(&title)).then(|| printable(&title));
        if has_a_namesake {
            share.student.name = printable(&folder.join(&share.student.name).to_string_lossy());
        }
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
