//! What one student handed in, and the way from there to a program that can run.

use std::hash::{BuildHasher, RandomState};
use std::os::unix::fs::PermissionsExt;
use std::{fs, slice};

use serde::{Deserialize, Serialize};

use super::builder::{Builder, Built};
use super::entry::choose;
use super::names::{extension, is_document, is_paperwork};
use super::setback::Setback;
use super::source::Source;
use crate::check::run::{Excuse, Piece, Program, Settings};
use crate::text::{printable, quoted};

/// Whose work it is. The checker only hands this on to its reports.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    #[serde(rename = "student")]
    pub name: String,
    pub id: String,
    /// `None` where the download does not say.
    pub late: Option<bool>,
    pub platform: Option<String>,
    /// The id of one of their files, under which Canvas takes feedback back.
    pub attachment: Option<String>,
    /// Whether the id is known to be a group's. Often only the platform's own sheet can tell.
    pub is_group: bool,
    /// The name with the assignment's title in front, as Blackboard gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub titled: Option<String>,
    /// The folder that sets them apart from others of their name, where no platform gives an id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub section: Option<String>,
}

impl Student {
    pub fn named(name: &str) -> Self {
        Self { name: printable(name), ..Self::default() }
    }

    /// Without the folders that may stand in front of it.
    pub fn own_name(&self) -> &str {
        let after_the_folders = self.name.rsplit('/').next().filter(|_| self.section.is_some());
        after_the_folders.unwrap_or(&self.name)
    }
}

/// What reports say about a submission, apart from its checks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Files, among which the game must be found.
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
    pub withheld: Vec<Withheld>,
}

/// A file that the program does not get, and a sentence that says why.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Withheld {
    pub name: String,
    pub why: String,
}

impl Submission {
    pub fn new(student: Student, work: Work) -> Self {
        let label = Label { program: student.name.clone(), student, ..Label::default() };
        Self { label, work, withheld: Vec::new() }
    }

    pub fn missing(name: &str) -> Self {
        Self::new(Student::named(name), Work::Missing(printable(name)))
    }

    /// The files that are known to be the student's.
    pub fn own_files(&self) -> Vec<Piece> {
        match &self.work {
            Work::Files(files) => files.clone(),
            Work::Named(files) => {
                let code = self.open(&mut Label::default(), None).map(|opened| opened.code());
                let helpers = code.into_iter().flatten().skip(1).map(|source| source.file);
                files.iter().take(1).cloned().chain(helpers).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Finds the game, which is the `wanted` file if that is there. What is learned on the way
    /// goes on the `label`.
    pub fn open(&self, label: &mut Label, wanted: Option<&str>) -> Result<Opened<'_>, Setback> {
        let files = match &self.work {
            Work::Files(files) | Work::Named(files) => files,
            Work::Command(program) => return Ok(Opened::Command(program.clone())),
            Work::Refused(why) => return Err(Setback::refused(why.clone())),
            Work::Missing(name) => return Err(Setback::NoProgram(format!("{name} is missing"))),
        };
        let sources = Vec::from_iter(files.iter().filter_map(Source::read));
        let (game, note) = match (&self.work, self.withheld.first()) {
            (Work::Named(_), _) => (as_named(&files[0])?, String::new()),
            // The game may be in what was withheld.
            (_, Some(one)) if sources.is_empty() => return Err(Setback::refused(one.why.clone())),
            _ => choose(&sources, wanted).ok_or_else(|| no_program(files))?,
        };
        label.file = printable(&game.file.to.to_string_lossy());
        label.note = printable(format!("{note} {}", label.note).trim());
        Ok(Opened::Files { submission: self, game, sources, files })
    }
}

/// A submission whose game has been found.
pub enum Opened<'a> {
    Command(Program),
    Files { submission: &'a Submission, game: Source, sources: Vec<Source>, files: &'a [Piece] },
}

impl Opened<'_> {
    pub fn build(self, settings: &Settings) -> Result<Built, Setback> {
        match self {
            Self::Command(program) => {
                Ok(Program { confinement: settings.confinement.clone(), ..program }.into())
            }
            Self::Files { submission, game, sources, files } => {
                let mut built = Builder::new(&game, &sources, files, settings)?.build()?;
                let withheld = submission.withheld.iter().cloned();
                let excuses = &mut built.program.excuses;
                excuses
                    .extend(withheld.map(|Withheld { name, why }| Excuse::Withheld { name, why }));
                if let (Work::Named(_), Some(folder)) = (&submission.work, game.file.from.parent())
                {
                    excuses.push(Excuse::LeftIn(folder.to_owned()));
                }
                Ok(built)
            }
        }
    }

    /// The game's source, and then the student's other files in its language.
    pub fn code(&self) -> Vec<Source> {
        let Self::Files { submission, game, sources, .. } = self else { return Vec::new() };
        // The neighbours of a named file may be anybody's.
        let is_own = |one: &Source| matches!(submission.work, Work::Files(_)) || one.serves(game);
        let others =
            sources.iter().filter(|one| one.file != game.file && one.kind() == game.kind());
        let all = [game].into_iter().chain(others.filter(|one| is_own(one)));
        all.filter(|one| one.kind().is_some()).cloned().collect()
    }

    /// The same for two submissions only if they must behave alike.
    pub fn fingerprint(&self, keys: &RandomState) -> Option<u64> {
        let Self::Files { submission, game, sources, files } = self else { return None };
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
        let mut files = Vec::from_iter(files.iter().map(of_file));
        files.sort_unstable();
        Some(keys.hash_one((files, &submission.withheld)))
    }
}

/// A named file that may be executed is a program, whatever its name.
fn as_named(file: &Piece) -> Result<Source, Setback> {
    let may_run = file.from.metadata().is_ok_and(|found| found.permissions().mode() & 0o111 != 0);
    let executable = || (may_run && !is_document(file)).then(|| Source::executable(file));
    let source = Source::read(file).or_else(executable);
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
