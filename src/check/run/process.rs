//! A real program as a subject: each session is a process in a scratch folder.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::program::Program;
use super::scratch::Scratch;
use super::terminal::{Habits, Patience, Terminal};
use super::{Dice, Reply, Session, Subject};
use crate::check::recording::{File, Input, State};

/// Set by Ctrl-C, so that every run is killed and its folder removed.
static CANCELLED: AtomicBool = AtomicBool::new(false);

pub fn cancel() {
    CANCELLED.store(true, Ordering::Relaxed);
}

pub fn is_cancelled() -> bool {
    CANCELLED.load(Ordering::Relaxed)
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The longest silence before a reply.
    pub timeout: Duration,
    /// The longest time for one program.
    pub time_allowed: Duration,
    /// Judge by silence when a program is waiting, as systems other than Linux must.
    pub by_silence: bool,
}

pub struct Process<'a> {
    program: &'a Program,
    settings: Settings,
    began: Instant,
    slept: Mutex<Duration>,
    /// Folders that no run has written to, which saves copying them again.
    spare: Mutex<Vec<Scratch>>,
    habits: Mutex<Habits>,
}

impl<'a> Process<'a> {
    pub fn new(program: &'a Program, settings: Settings) -> Self {
        let (slept, spare, habits) = Default::default();
        Self { program, settings, began: Instant::now(), slept, spare, habits }
    }
}

impl Subject for Process<'_> {
    fn session(&self, dice: Dice) -> Box<dyn Session + '_> {
        let scratch = self.spare.lock().pop();
        Box::new(Visit { process: self, dice, launches: 0, terminal: None, scratch })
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
}

impl Visit<'_> {
    fn launch(&mut self) -> io::Result<()> {
        self.terminal = None;
        let program = self.process.program;
        let scratch = self.scratch.take().map_or_else(|| Scratch::new(&program.files), Ok)?;
        let scratch = self.scratch.insert(scratch);
        self.terminal = Some(Terminal::open(program, scratch, self.dice, self.launches)?);
        self.launches += 1;
        Ok(())
    }
}

impl Session for Visit<'_> {
    fn send(&mut self, input: &Input) -> Reply {
        let process = self.process;
        let launched = if *input == Input::Launch { self.launch() } else { Ok(()) };
        let (Some(terminal), Some(scratch)) = (&mut self.terminal, &self.scratch) else {
            let error = launched.err().unwrap_or_else(|| io::ErrorKind::NotConnected.into());
            let state = State::Prevented(process.program.why_not_started(&error));
            return Reply { output: String::new(), state };
        };
        let patience = Patience {
            timeout: process.settings.timeout,
            by_silence: process.settings.by_silence,
            has_time: &|| process.has_time(),
        };
        let reply = terminal.exchange(input, &patience, &process.habits);
        let unasked = if *input == Input::Launch { Program::UNASKED } else { "" };
        let ending = match &reply.state {
            State::Exited(0) if unasked.is_empty() => Some(String::new()),
            State::Exited(_) => Some(format!("{unasked}{}", Program::FAILED)),
            State::Killed(how) => Some(format!("{how}{unasked}{}", Program::FAILED)),
            _ => None,
        };
        let excuse = ending.and_then(|it| process.program.excuse(&format!("{}{it}", reply.output)));
        let state = excuse.map_or(reply.state, State::Prevented);
        Reply { output: scratch.hide_in(&reply.output), state }
    }

    fn files(&self) -> Vec<File> {
        self.scratch.iter().flat_map(Scratch::written).collect()
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.terminal = None;
        let unused = self.scratch.take().filter(Scratch::is_fresh);
        self.process.spare.lock().extend(unused);
    }
}
