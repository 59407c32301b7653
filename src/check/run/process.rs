//! A real program as a subject: each session is a process in a scratch folder.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::confine::Confinement;
use super::dice::Dice;
use super::excuse::{Deed, Ending, Excuse};
use super::program::{Launcher, Program};
use super::scratch::Scratch;
use super::subject::{Reply, Session, Subject};
use super::terminal::{Habits, Patience, Terminal};
use crate::check::recording::{File, Input, State};

/// Set by Ctrl-C, so that every run is killed and its folder removed.
static CANCELLED: AtomicBool = AtomicBool::new(false);

pub fn cancel() {
    CANCELLED.store(true, Ordering::Relaxed);
}

pub fn is_cancelled() -> bool {
    CANCELLED.load(Ordering::Relaxed)
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// The longest silence before a reply.
    pub timeout: Duration,
    /// The longest time for one program.
    pub time_allowed: Duration,
    /// Judge by silence when a program is waiting, as systems other than Linux must.
    pub by_silence: bool,
    pub confinement: Option<Confinement>,
}

pub struct Process<'a> {
    program: &'a Program,
    launcher: Result<Launcher, String>,
    settings: &'a Settings,
    began: Instant,
    slept: Mutex<Duration>,
    /// Folders that no run has written to, which saves copying them again.
    spare: Mutex<Vec<Scratch>>,
    habits: Mutex<Habits>,
}

impl<'a> Process<'a> {
    pub fn new(program: &'a Program, settings: &'a Settings) -> Self {
        let (slept, spare, habits) = Default::default();
        Self {
            program,
            launcher: program.launcher(),
            settings,
            began: Instant::now(),
            slept,
            spare,
            habits,
        }
    }
}

impl Subject for Process<'_> {
    fn session(&self, dice: Dice) -> Box<dyn Session + '_> {
        let scratch = self.spare.lock().pop();
        Box::new(Visit {
            process: self,
            dice,
            launches: 0,
            terminal: None,
            scratch,
            was_refused: false,
        })
    }

    fn now(&self) -> Duration {
        if self.program.has_dice { *self.slept.lock() } else { self.began.elapsed() }
    }

    fn sleep(&self, time: Duration) {
        thread::sleep(time);
        *self.slept.lock() += time;
    }

    fn has_time(&self) -> bool {
        self.began.elapsed() < self.settings.time_allowed && !is_cancelled()
    }

    fn width(&self) -> usize {
        self.habits.lock().width()
    }
}

struct Visit<'a> {
    process: &'a Process<'a>,
    dice: Dice,
    launches: usize,
    terminal: Option<Terminal>,
    scratch: Option<Scratch>,
    /// Whether it has printed the words of a refusal.
    was_refused: bool,
}

impl Visit<'_> {
    fn launch(&mut self) -> Result<(), String> {
        self.terminal = None;
        let (program, launcher) = (self.process.program, self.process.launcher.as_ref()?);
        let scratch = self.scratch.take().map_or_else(|| Scratch::new(&program.files), Ok);
        let open = |scratch| {
            Terminal::open(
                program,
                launcher,
                self.scratch.insert(scratch),
                self.dice,
                self.launches,
            )
        };
        let terminal = scratch.and_then(open);
        self.terminal =
            Some(terminal.map_err(|why| format!("The program could not be started: {why}."))?);
        self.launches += 1;
        Ok(())
    }
}

impl Session for Visit<'_> {
    fn send(&mut self, input: &Input) -> Reply {
        let process = self.process;
        let launched = if *input == Input::Launch { self.launch() } else { Ok(()) };
        let (Some(terminal), Some(scratch)) = (&mut self.terminal, &self.scratch) else {
            let state = State::Prevented(launched.err().unwrap_or_default());
            return Reply { output: String::new(), state };
        };
        let patience = Patience {
            timeout: process.settings.timeout,
            by_silence: process.settings.by_silence,
            has_time: &|| process.has_time(),
        };
        let Reply { output, state } = terminal.exchange(input, &patience, &process.habits);
        let output = scratch.hide_in(&output);
        self.was_refused |= Deed::shown_in(&output).is_some();
        let ending = Ending { output: &output, state: &state, input };
        let excuse = process.program.excuse(&terminal.started, &ending, scratch);
        Reply { output, state: excuse.map_or(state, State::Prevented) }
    }

    fn files(&self) -> Option<Vec<File>> {
        let files = Vec::from_iter(self.scratch.iter().flat_map(Scratch::written));
        let looks_outside = self.process.program.excuses.contains(&Excuse::LooksOutside);
        let is_in_doubt = files.is_empty() && (self.was_refused || looks_outside);
        (!is_in_doubt).then_some(files)
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.terminal = None;
        let unused = self.scratch.take().filter(Scratch::is_fresh);
        self.process.spare.lock().extend(unused);
    }
}
