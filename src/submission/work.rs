//! A student's files, and the way from there to their game.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{io, slice};

use is_executable::is_executable;

use super::choice::choose;
use super::names::{extension, is_document, is_paperwork};
use super::piece::Piece;
use super::source::Source;
use crate::text::{printable, quoted};

/// Languages that courses use, and the checker does not run.
const NOT_RUN: [(&str, &str); 5] =
    [("cs", "C#"), ("vb", "Visual Basic"), ("kt", "Kotlin"), ("rb", "Ruby"), ("php", "PHP")];

pub struct Work {
    pub handing: Handing,
    pub withheld: Vec<Withheld>,
    /// Why a person should look at what was handed in, if they should.
    pub note: String,
}

/// How the work was handed in.
pub enum Handing {
    /// Files, among which the game must be found.
    Files(Vec<Piece>),
    /// A file that was named as the game, and then what it needs of its neighbours.
    Named(Vec<Piece>),
    Command(Command),
    /// For this reason.
    Refused(String),
    /// A file of this name was expected.
    Missing(String),
}

pub struct Command {
    pub runner: OsString,
    pub args: Vec<OsString>,
    /// What it may need of the `folder` in which it was given.
    pub files: Vec<Piece>,
    pub folder: PathBuf,
    /// Its own words, and those of the scripts that it names.
    pub text: String,
}

/// A file that the program does not get, and a sentence that says why.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Withheld {
    pub name: String,
    pub why: String,
}

/// The game among a student's files.
pub struct Found<'a> {
    pub game: Source,
    /// All the `files` that are code, the game too.
    pub sources: Vec<Source>,
    pub files: &'a [Piece],
    /// Whether the game was named, so that the other files may be anybody's.
    pub is_named: bool,
    /// The work's note, and anything about the choice of the game.
    pub note: String,
}

/// Why a submission gives no program to play.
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
    pub fn refused(why: impl Into<String>) -> Self {
        Self::Unknown { why: why.into(), remedy: "Look at it yourself, or ask for it again." }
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

impl From<Handing> for Work {
    fn from(handing: Handing) -> Self {
        Self { handing, withheld: Vec::new(), note: String::new() }
    }
}

impl Work {
    /// The files that are known to be the student's.
    pub fn own_files(&self) -> Vec<Piece> {
        match &self.handing {
            Handing::Files(files) => files.clone(),
            Handing::Named(files) => {
                let code = self.find_the_game(None).into_iter().flat_map(|found| found.code());
                let helpers = code.skip(1).map(|source| source.file);
                files.iter().take(1).cloned().chain(helpers).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The game is the `wanted` file, if that is there.
    pub fn find_the_game(&self, wanted: Option<&str>) -> Result<Found<'_>, Setback> {
        let (files, is_named) = match &self.handing {
            Handing::Files(files) => (files, false),
            Handing::Named(files) => (files, true),
            Handing::Command(_) => return Err(Setback::refused("It is a command.")),
            Handing::Refused(why) => return Err(Setback::refused(why.clone())),
            Handing::Missing(name) => return Err(Setback::NoProgram(format!("{name} is missing"))),
        };
        let sources = Vec::from_iter(files.iter().filter_map(Source::read));
        let (game, note) = match self.withheld.first() {
            _ if is_named => (as_named(&files[0])?, String::new()),
            // The game may be in what was withheld.
            Some(one) if sources.is_empty() => return Err(Setback::refused(one.why.clone())),
            _ => choose(&sources, wanted).ok_or_else(|| no_program(files))?,
        };
        let note = printable(format!("{note} {}", self.note).trim());
        Ok(Found { game, sources, files, is_named, note })
    }
}

impl Found<'_> {
    /// The other files in the game's language, whoever's they are.
    pub fn others(&self) -> Vec<&Source> {
        let is_akin = |one: &&Source| one.kind() == self.game.kind() && one.file != self.game.file;
        self.sources.iter().filter(is_akin).collect()
    }

    /// The game's source, and then the student's other files in its language.
    pub fn code(&self) -> Vec<Source> {
        let game = &self.game;
        let own = self.others().into_iter().filter(|one| !self.is_named || one.serves(game));
        [game].into_iter().chain(own).filter(|one| one.kind().is_some()).cloned().collect()
    }
}

/// A named file that may be executed is a program, whatever its name.
fn as_named(file: &Piece) -> Result<Source, Setback> {
    let executable =
        || (is_executable(&file.from) && !is_document(file)).then(|| Source::executable(file));
    let source = Source::read(file).or_else(executable);
    source.ok_or_else(|| no_program(slice::from_ref(file)))
}

fn no_program(files: &[Piece]) -> Setback {
    let name = |file: &Piece| quoted(&file.name());
    let names = Vec::from_iter(files.iter().take(3).map(name)).join(", ");
    let more = if files.len() > 3 { " and the like" } else { "" };
    let language = |file| NOT_RUN.into_iter().find(|(kind, _)| *kind == extension(file));
    if let Some((_, language)) = files.iter().find_map(language) {
        let remedy = "Play it yourself, or give the command that starts it after --.";
        return Setback::Unknown { why: format!("The checker does not run {language}."), remedy };
    }
    match files.iter().find(|file| !is_paperwork(file)).map(name) {
        Some(name) => Setback::refused(format!("The checker cannot read {name} as a program.")),
        None if files.is_empty() => Setback::NoProgram("there are no files".to_owned()),
        None => Setback::NoProgram(format!("only {names}{more}")),
    }
}
