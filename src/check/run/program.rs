//! A program that is ready to run, and how to start it.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::time::Duration;

use super::children::Family;
use super::confine::{Confinement, Guard, Limits};
use super::environment::{self, Environment};
use super::scratch::Scratch;
use super::toolchain;
use crate::check::excuse::{Deed, Excuse};
use crate::check::recording::Input;
use crate::check::subject::Reply;
use crate::submission::Piece;

/// The commands that run a program as another user.
const USER_CHANGERS: [&str; 4] = ["runuser", "setpriv", "su", "sudo"];

#[derive(Clone, Debug)]
pub struct Settings {
    /// The longest silence before a reply.
    pub timeout: Duration,
    /// The longest time for one program.
    pub time_allowed: Duration,
    /// The part of it in which the checker waits for a rare secret to be drawn.
    pub time_to_spare: Duration,
    /// Judge by silence when a program is waiting, as systems other than Linux must.
    pub by_silence: bool,
    pub confinement: Option<Confinement>,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    /// A tool's name or whole path, or else a path among the files, which starts with a dot.
    pub runner: OsString,
    pub args: Vec<OsString>,
    /// The names of other tools that it may start.
    pub tools: Vec<OsString>,
    /// What each run gets a copy of. Of two for one place, the first counts.
    pub files: Vec<Piece>,
    /// The folder among those in which it starts.
    pub start: PathBuf,
    pub confinement: Option<Confinement>,
    /// Whether it is known to draw in a way that the checker's dice steer.
    pub has_dice: bool,
    pub excuses: Vec<Excuse>,
}

/// A program with its tools found. It can be started again and again.
pub struct Launcher<'a> {
    program: &'a Program,
    words: Vec<OsString>,
    environment: Environment,
    readable: Vec<PathBuf>,
}

/// Dropping it kills the program.
pub struct Started<'a> {
    program: &'a Program,
    /// Where it has started.
    folder: PathBuf,
    guard: Option<Guard>,
    pub family: Family,
}

/// A command's words, its folder and its environment.
pub type Launch<'a> = (&'a [OsString], &'a Path, Environment);

impl Program {
    /// An error is a sentence about a tool that is lacking.
    pub(super) fn launcher(&self) -> Result<Launcher<'_>, String> {
        let is_own = self.runner.as_encoded_bytes().starts_with(b".");
        let runner = (!is_own).then(|| toolchain::find(&self.runner)).transpose()?;
        let first = runner.as_ref().map_or(self.runner.clone(), |tool| tool.path.clone().into());
        let words = [first].into_iter().chain(self.args.clone()).collect();
        let Some(confinement) = &self.confinement else {
            let environment = environment::inherited();
            return Ok(Launcher { program: self, words, environment, readable: Vec::new() });
        };
        let others = self.tools.iter().flat_map(|name| toolchain::find(name));
        let tools = Vec::from_iter(runner.into_iter().chain(others));
        let needs = tools.iter().flat_map(|tool| tool.needs.clone());
        let linked = self.files.iter().map(|file| file.from.clone()).filter(|from| from.is_dir());
        let readable = confinement.harmless(needs.chain(environment::folders()).chain(linked));
        Ok(Launcher { program: self, words, environment: environment::chosen(&tools), readable })
    }
}

impl<'a> Launcher<'a> {
    /// Starts it in `scratch`. If it is confined, it can write only there and to the `devices`.
    pub fn start(
        &self,
        scratch: &Scratch,
        limits: Limits,
        devices: &[&str],
        spawn: impl FnOnce(Launch) -> io::Result<Child>,
    ) -> io::Result<Started<'a>> {
        let Self { program, readable, .. } = self;
        let folder = PathBuf::from_iter(scratch.work().join(&program.start).components());
        if USER_CHANGERS.iter().any(|name| Path::new(&program.runner).ends_with(name)) {
            scratch.open_to_all();
        }
        let environment = [self.environment.clone(), environment::inside(scratch, &folder)];
        let devices = devices.iter().chain(&["/dev/null"]).map(PathBuf::from);
        let writable = Vec::from_iter(devices.chain([scratch.root().to_owned()]));
        let cell = program.confinement.iter().flat_map(|it| it.words(limits, readable, &writable));
        let words = Vec::from_iter(cell.chain(self.words.clone()));
        let family = Family::start(|| spawn((&words, &folder, environment.concat())))?;
        let guard =
            program.confinement.as_ref().map(|_| Guard::watch(family.leader(), scratch, limits));
        Ok(Started { program, folder, guard: guard.transpose()?, family })
    }
}

impl Started<'_> {
    /// Why it may not be to blame for its `reply` to `input`.
    pub fn excuse(&self, input: &Input, reply: &Reply) -> Option<String> {
        let stopped = self.guard.as_ref().and_then(Guard::seen).map(Deed::sentence);
        let confined = self.guard.as_ref().map(|_| &Excuse::Confined);
        let mut excuses = confined.into_iter().chain(&self.program.excuses);
        stopped.or_else(|| excuses.find_map(|it| it.applies(input, reply, &self.folder)))
    }
}
