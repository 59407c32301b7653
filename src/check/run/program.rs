//! A program that is ready to run, and how to start it.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Child;

use super::children::Family;
use super::confine::{Confinement, Guard, Purpose};
use super::environment::{self, Environment};
use super::excuse::{Ending, Excuse};
use super::scratch::Scratch;
use super::toolchain::{self, Tool};
use crate::submission::Piece;

/// The commands that run a program as another user.
const USER_CHANGERS: [&str; 4] = ["runuser", "setpriv", "su", "sudo"];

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
pub struct Launcher {
    words: Vec<OsString>,
    environment: Environment,
    readable: Vec<PathBuf>,
}

/// Dropping it kills the program.
pub struct Started {
    pub guard: Option<Guard>,
    pub family: Family,
}

/// A command's words, its folder and its environment.
pub type Launch<'a> = (&'a [OsString], PathBuf, Environment);

impl Program {
    /// An error is a sentence about a tool that is lacking.
    pub(super) fn launcher(&self) -> Result<Launcher, String> {
        let is_own = self.runner.as_encoded_bytes().starts_with(b".");
        let runner = (!is_own).then(|| toolchain::find(&self.runner)).transpose()?;
        let first = runner.as_ref().map_or(self.runner.clone(), |tool| tool.path.clone().into());
        let words = [first].into_iter().chain(self.args.clone()).collect();
        let Some(confinement) = &self.confinement else {
            return Ok(Launcher {
                words,
                environment: environment::inherited(),
                readable: Vec::new(),
            });
        };
        let others = self.tools.iter().flat_map(|name| toolchain::find(name));
        let tools: Vec<Tool> = runner.into_iter().chain(others).collect();
        let needs = tools.iter().flat_map(|tool| tool.needs.clone());
        let linked = self.files.iter().map(|file| file.from.clone()).filter(|from| from.is_dir());
        let readable = confinement.harmless(needs.chain(environment::folders()).chain(linked));
        Ok(Launcher { words, environment: environment::chosen(&tools), readable })
    }

    /// Starts it in `scratch`. If it is confined, it can write only there and to the `devices`.
    pub(super) fn start(
        &self,
        launcher: &Launcher,
        scratch: &Scratch,
        (purpose, devices): (Purpose, &[&str]),
        spawn: impl FnOnce(Launch) -> io::Result<Child>,
    ) -> io::Result<Started> {
        let folder = PathBuf::from_iter(scratch.work().join(&self.start).components());
        if USER_CHANGERS.iter().any(|name| Path::new(&self.runner).ends_with(name)) {
            scratch.open_to_all();
        }
        let environment = [launcher.environment.clone(), environment::inside(scratch, &folder)];
        let devices = devices.iter().chain(&["/dev/null"]).map(PathBuf::from);
        let writable = Vec::from_iter(devices.chain([scratch.root().to_owned()]));
        let cell =
            self.confinement.iter().flat_map(|it| it.words(purpose, &launcher.readable, &writable));
        let words = Vec::from_iter(cell.chain(launcher.words.clone()));
        let family = Family::start(|| spawn((&words, folder, environment.concat())))?;
        let watch = |_| Guard::watch(family.leader(), scratch, purpose.limits());
        Ok(Started { guard: self.confinement.as_ref().map(watch).transpose()?, family })
    }

    /// Why it may not be to blame for this `ending`.
    pub(super) fn excuse(
        &self,
        started: &Started,
        ending: &Ending,
        scratch: &Scratch,
    ) -> Option<String> {
        let stopped = started.guard.as_ref().and_then(Guard::seen).map(|deed| deed.to_string());
        let confined = self.confinement.as_ref().map(|_| &Excuse::Confined);
        let mut excuses = confined.into_iter().chain(&self.excuses);
        stopped.or_else(|| {
            excuses.find_map(|it| it.applies(ending, &scratch.work().join(&self.start)))
        })
    }
}
