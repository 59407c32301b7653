//! What one student handed in, and the way from there to a program that can run.

use std::ffi::{OsStr, OsString};
use std::hash::{BuildHasher, RandomState};
use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, slice};

use serde::Serialize;

use super::archive::Unpacked;
use super::build::{Builder, Built};
use super::contents::Contents;
use super::entry::{DOCUMENTS, choose, is_paperwork};
use super::platform::Student;
use super::setback::Setback;
use super::source::{Language, Source, extension};
use crate::check::run::{Piece, Program};
use crate::text::{printable, quoted};

/// What reports say about a submission, apart from its checks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Label {
    /// The student, or the file or command as it was typed.
    pub program: String,
    #[serde(flatten)]
    pub student: Student,
    /// The file that was taken as the game.
    pub file: String,
    /// Why a person should look at what was handed in, if they should.
    pub note: String,
}

impl Label {
    pub fn of(program: &str) -> Self {
        Self { program: printable(program), student: Student::named(program), ..Self::default() }
    }
}

pub enum Work {
    /// Files and folders, among which the game must be found.
    Files(Vec<Piece>),
    /// A file that was named as the game, and then its neighbours.
    Named(Vec<Piece>),
    Command(Program),
    /// For this reason.
    Refused(String),
    /// A file of this name was expected.
    Missing(String),
}

pub struct Submission {
    pub label: Label,
    pub work: Work,
    pub is_confined: bool,
    /// The data files that it names but does not get, since they may be a classmate's.
    pub(super) disputed: Vec<Piece>,
    /// Kept for as long as the files in it are needed.
    pub(super) zip: Option<Arc<Unpacked>>,
}

impl Submission {
    pub fn new(student: Student, work: Work) -> Self {
        let label = Label { program: student.name.clone(), student, ..Label::default() };
        Self { label, work, is_confined: false, disputed: Vec::new(), zip: None }
    }

    pub fn command(runner: &OsStr, args: &[OsString]) -> Self {
        let words = Vec::from_iter([runner].into_iter().chain(args.iter().map(AsRef::as_ref)));
        let student = Student::named(&words.join(" ".as_ref()).to_string_lossy());
        Self::new(student, Work::Command(Program::command(runner, args)))
    }

    pub fn missing(name: &str) -> Self {
        Self::new(Student::named(name), Work::Missing(printable(name)))
    }

    /// Takes the blame for any of its own files that `zip` refused.
    pub(super) fn came_in(&mut self, zip: &Arc<Unpacked>) {
        let Work::Files(files) = &self.work else { return };
        let refusals = zip.refusals.iter();
        let own =
            refusals.filter(|(path, _)| files.iter().any(|file| path.starts_with(&file.from)));
        match own.map(|(_, why)| why).min() {
            Some(why) => self.work = Work::Refused(why.clone()),
            None => self.zip = Some(Arc::clone(zip)),
        }
    }

    /// Finds the game, which is the `wanted` file if that is there. What is learned on the way
    /// goes on the `label`.
    pub fn open(&self, label: &mut Label, wanted: Option<&str>) -> Result<Opened<'_>, Setback> {
        let refused =
            |why: &String| Setback::refused(format!("The submission was not opened. {why}"));
        let contents = match &self.work {
            Work::Files(pieces) => Contents::of(pieces).map_err(|why| refused(&why))?,
            Work::Named(files) => Contents::around(files),
            Work::Command(program) => {
                return Ok(Opened::Command(Program {
                    is_confined: self.is_confined,
                    ..program.clone()
                }));
            }
            Work::Refused(why) => return Err(refused(why)),
            Work::Missing(name) => return Err(Setback::NoProgram(format!("{name} is missing"))),
        };
        let files = &contents.files;
        let sources = Vec::from_iter(files.iter().filter_map(Source::read));
        let (game, note) = match &self.work {
            Work::Named(_) => (as_named(&files[0])?, String::new()),
            _ => choose(&sources, wanted).ok_or_else(|| no_program(files))?,
        };
        label.file = printable(&game.file.to.to_string_lossy());
        label.note = printable(&note);
        Ok(Opened::Files { submission: self, game, sources, contents })
    }
}

/// A submission whose game has been found.
pub enum Opened<'a> {
    Command(Program),
    Files { submission: &'a Submission, game: Source, sources: Vec<Source>, contents: Contents },
}

impl Opened<'_> {
    pub fn build(self, time_allowed: Duration) -> Result<Built, Setback> {
        match self {
            Self::Command(program) => Ok(program.into()),
            Self::Files { submission, game, sources, contents } => {
                let (files, is_confined) = (&contents.files, submission.is_confined);
                let mut built =
                    Builder::new(&game, &sources, files, is_confined, time_allowed)?.build()?;
                built.program.excuses.extend(submission.disputed.iter().map(excuse));
                built.folders.extend(contents.unpacked);
                Ok(built)
            }
        }
    }

    /// The same for two submissions only if they must behave alike.
    pub fn fingerprint(&self, keys: &RandomState) -> Option<u64> {
        let Self::Files { submission, game, sources, contents } = self else { return None };
        let is_name_free = sources.len() == 1 && !game.depends_on_its_name();
        let of_file = |file: &Piece| {
            let is_the_game = *file == game.file;
            let name =
                if is_the_game && is_name_free { extension(file).into() } else { file.name() };
            // A folder, or a neighbour of a named file, can be huge. Its place stands for it.
            let is_handed_in = is_the_game || matches!(submission.work, Work::Files(_));
            let bytes = is_handed_in.then(|| fs::read(&file.from).ok()).flatten();
            keys.hash_one((is_the_game, file.to.parent(), name, bytes.ok_or(&file.from)))
        };
        let mut files = Vec::from_iter(contents.files.iter().map(of_file));
        files.sort_unstable();
        let disputed = Vec::from_iter(submission.disputed.iter().map(Piece::name));
        Some(keys.hash_one((files, disputed, submission.is_confined)))
    }
}

/// A named file that may be executed is a program, whatever its name.
fn as_named(file: &Piece) -> Result<Source, Setback> {
    let may_run = file.from.metadata().is_ok_and(|found| found.permissions().mode() & 0o111 != 0);
    let is_document = DOCUMENTS.contains(&&*extension(file));
    let executable = || Source::new(file, Language::Executable, String::new());
    let source = Source::read(file).or_else(|| (may_run && !is_document).then(executable));
    source.ok_or_else(|| no_program(slice::from_ref(file)))
}

fn no_program(files: &[Piece]) -> Setback {
    let name = |file: &Piece| quoted(&file.name());
    let names = Vec::from_iter(files.iter().take(3).map(name)).join(", ");
    let more = if files.len() > 3 { " and the like" } else { "" };
    match files.iter().find(|file| !is_paperwork(file)) {
        Some(file) => {
            Setback::refused(format!("The checker cannot read {} as a program.", name(file)))
        }
        None if files.is_empty() => Setback::NoProgram("there are no files".to_owned()),
        None => Setback::NoProgram(format!("only {names}{more}")),
    }
}

fn excuse(file: &Piece) -> (String, String) {
    let name = file.name().into_owned();
    let why = "which several programs in one folder name, so that none of them got it";
    (name.clone(), format!("The program needs {}, {why}.", quoted(&name)))
}
