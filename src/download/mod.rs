//! From a download to one submission for each student. Nothing here runs a program.
//!
//! Every file is in exactly one submission, or is left out with a reason. The `listing` has the
//! files. A `platform` says whose they are, or else the `rule` does. If a row then holds two
//! games, the teacher gets a `question`.

mod archive;
mod beside;
mod command;
mod flat;
mod hints;
mod listing;
mod named;
mod node;
mod pasted;
mod platform;
mod question;
mod rule;
mod share;
#[cfg(test)]
mod tests;
mod why;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

pub use command::command;
pub use hints::Hints;
pub use named::named;
pub use why::Why;

use self::listing::{File, Listing, is_archive};
use self::node::Node;
use self::rule::{Rule, by_globs, is_a_section};
use self::share::Share;
use crate::check::temporary;
use crate::submission::{Piece, Student, Submission, absolute};
use crate::text::printable;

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
        path.is_dir() || path.is_file() && is_archive(&Piece::of(path))
    }

    pub fn read(path: &Path, hints: &Hints) -> Result<Self, Error> {
        let (path, room) = (absolute(path), temporary()?);
        let mut files = Listing::of(&path, room.path(), hints.is_results)?.files;
        for (place, file) in files.iter_mut().enumerate() {
            if file.why == Some(Why::Empty) && hints.out == Some(path.join(&file.piece.to)) {
                file.why = Some(Why::Results);
            }
            pasted::unwrap(file, &room.path().join(format!("pasted-{place}")))?;
        }
        let whole = Node::at("".as_ref(), files.iter().collect());
        let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
        let name = name.unwrap_or_default().to_string_lossy();
        let mut shares = match &hints.students[..] {
            [] => split(&whole, &name, hints)?,
            globs => by_globs(&whole, globs),
        };
        for share in &mut shares {
            share.fit();
            if share.student.name.is_empty() {
                share.student = platform::student(&name).unwrap_or(Student::named(&name));
            }
        }
        tell_apart(&mut shares, &path);
        shares.sort_by_cached_key(|share| share.student.name.to_lowercase());
        let submissions = shares.iter().map(Share::submission).collect();
        Ok(Self { submissions, left_out: left_out(&files, &shares), _room: room })
    }
}

fn split<'a>(whole: &Node<'a>, name: &str, hints: &Hints) -> Result<Vec<Share<'a>>, Error> {
    let (mut shares, rest) = platform::claim(whole, hints);
    let given = shares.iter().flat_map(|share| &share.files).map(|(_, file)| file);
    let withheld = shares.iter().flat_map(|share| &share.withheld).map(|(file, _)| file);
    let platforms = given.chain(withheld).flat_map(|file| file.piece.to.ancestors()).collect();
    let is_known = hints.knows(name) || platform::student(name).is_some();
    match hints.knows(name) && shares.is_empty() {
        true => shares.push(Share::of(whole)),
        false => shares.extend(Rule { hints, platforms }.split(&rest)),
    }
    let is_a_newcomer = !hints.roll.is_empty() && !is_known;
    let newcomer = || question::about_a_newcomer(&shares, hints).filter(|_| is_a_newcomer);
    match question::about_crowds(&shares, hints).or_else(newcomer) {
        Some(question) => Err(Error::Unclear(question.text(whole, name))),
        None => Ok(shares),
    }
}

/// Notes where each student's work lay in the `download`. Those of one name in different folders
/// go by their folders too.
fn tell_apart(shares: &mut [Share], download: &Path) {
    let mut folders = HashMap::<String, HashSet<PathBuf>>::new();
    let folder = |share: &Share| Some(share.node.as_ref()?.path().parent()?.to_owned());
    for share in &*shares {
        folders.entry(share.student.name.clone()).or_default().extend(folder(share));
    }
    for share in shares.iter_mut().filter(|share| share.node.is_some()) {
        let (inside, student) = (folder(share), &mut share.student);
        let above = download.parent().unwrap_or(download).to_owned();
        let origin = inside.as_ref().map_or(above, |it| download.iter().chain(it).collect());
        let title = origin.file_stem().unwrap_or_default().to_string_lossy();
        let has_a_namesake = folders[&student.name].len() > 1;
        student.section = (has_a_namesake || is_a_section(&title)).then(|| printable(&title));
        student.origin = Some(origin.display().to_string());
        if let Some(inside) = inside.filter(|_| has_a_namesake) {
            *student = student.clone().renamed(&inside.join(&student.name).to_string_lossy());
        }
    }
}

/// All the `files` that are not in exactly one share.
fn left_out(files: &[File], shares: &[Share]) -> Vec<(PathBuf, Why)> {
    let why = |file: &File| file.why.clone().unwrap_or(Why::Nobodys);
    let mut fates = BTreeMap::from_iter(files.iter().map(|file| (&file.piece, Some(why(file)))));
    for (file, why) in shares.iter().flat_map(|share| &share.withheld) {
        fates.insert(&file.piece, Some(why.clone()));
    }
    let mut given = HashSet::new();
    for (_, file) in shares.iter().flat_map(|share| &share.files) {
        fates.insert(&file.piece, (!given.insert(&file.piece.from)).then_some(Why::Shared));
    }
    fates.into_iter().filter_map(|(piece, why)| Some((piece.to.clone(), why?))).collect()
}
