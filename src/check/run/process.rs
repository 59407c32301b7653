//! A real program as a subject: each session is a process in a scratch folder.

use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use super::program::{Launcher, Program, Settings};
use super::scratch::Scratch;
use super::terminal::{Patience, Terminal};
use crate::check::dice::Dice;
use crate::check::excuse::{Deed, saved};
use crate::check::recording::{File, Input, State};
use crate::check::subject::{Reply, Session, Subject};

pub struct Process<'a> {
    program: &'a Program,
    launcher: Result<Launcher<'a>, String>,
    patience: Patience<'a>,
    /// The runs that go side by side, if none of them sleeps.
    cores: usize,
    slept: Mutex<Duration>,
    /// Folders that no run has written to, which saves copying them again.
    spare: Mutex<Vec<Scratch>>,
}

impl<'a> Process<'a> {
    pub fn new(program: &'a Program, settings: &'a Settings, cores: usize) -> Self {
        let (launcher, patience) = (program.launcher(), Patience::new(settings));
        Self {
            program,
            launcher,
            patience,
            cores,
            slept: Mutex::default(),
            spare: Mutex::default(),
        }
    }
}

impl Subject for Process<'_> {
    fn session(&self, dice: Dice) -> Box<dyn Session + '_> {
        let (process, scratch) = (self, self.spare.lock().pop());
        Box::new(Visit { process, dice, launches: 0, terminal: None, scratch, was_refused: false })
    }

    fn now(&self) -> Duration {
        if self.program.has_dice { *self.slept.lock() } else { self.patience.began.elapsed() }
    }

    fn sleep(&self, time: Duration) {
        thread::sleep(time);
        *self.slept.lock() += time;
    }

    fn has_time(&self) -> bool {
        self.patience.has_time()
    }

    fn has_time_to_spare(&self) -> bool {
        self.patience.began.elapsed() < self.patience.settings.time_to_spare
    }

    fn width(&self) -> usize {
        self.patience.width().max(self.cores)
    }
}

struct Visit<'a> {
    process: &'a Process<'a>,
    dice: Dice,
    launches: usize,
    terminal: Option<Terminal<'a>>,
    scratch: Option<Scratch>,
    /// Whether it has printed the words of a refusal.
    was_refused: bool,
}

impl Visit<'_> {
    fn launch(&mut self) -> Result<(), String> {
        self.terminal = None;
        let Process { program, launcher, patience, .. } = self.process;
        let launcher = launcher.as_ref()?;
        let failed = |why| format!("The program could not be started: {why}.");
        let scratch = self.scratch.take().map_or_else(|| Scratch::new(&program.files), Ok);
        let scratch = self.scratch.insert(scratch.map_err(failed)?);
        let dice = self.dice.setting(self.launches);
        self.terminal = Some(Terminal::open(launcher, scratch, patience, dice).map_err(failed)?);
        self.launches += 1;
        Ok(())
    }
}

impl Session for Visit<'_> {
    fn send(&mut self, input: &Input) -> Reply {
        let launched = if *input == Input::Launch { self.launch() } else { Ok(()) };
        let (Some(terminal), Some(scratch)) = (&mut self.terminal, &self.scratch) else {
            let state = State::Prevented(launched.err().unwrap_or_default());
            return Reply { output: String::new(), state };
        };
        let mut reply = terminal.exchange(input);
        reply.output = scratch.hide_in(&reply.output);
        self.was_refused |= Deed::shown_in(&reply.output).is_some();
        let excuse = terminal.started.excuse(input, &reply);
        Reply { state: excuse.map_or(reply.state, State::Prevented), ..reply }
    }

    fn files(&self) -> Option<Vec<File>> {
        let files = Vec::from_iter(self.scratch.iter().flat_map(Scratch::written));
        saved(files, self.was_refused, &self.process.program.excuses)
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.terminal = None;
        let unused = self.scratch.take().filter(Scratch::is_fresh);
        self.process.spare.lock().extend(unused);
    }
}
