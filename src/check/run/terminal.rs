//! One process on a pseudo-terminal: type a line, and wait for the whole reply.
//!
//! A pipe would not do, since C programs print no prompt on one.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use pty_process::blocking::{Command, Pty};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::Signal;
use rustix::termios::{LocalModes, tcgetattr};

use super::activity::{self, Activity};
use super::children::is_cancelled;
use super::confine::GAME;
use super::environment;
use super::program::{Launch, Launcher, Settings, Started};
use super::scratch::Scratch;
use crate::check::recording::{Input, State};
use crate::check::subject::{FLOOD_SAMPLE, MOST_OUTPUT, Reply, readable};

const MOST_SIDE_BY_SIDE: usize = 40;
const CTRL_D: &str = "\x04";

/// How long to wait for one program.
pub struct Patience<'a> {
    pub settings: &'a Settings,
    pub began: Instant,
    habits: Mutex<Habits>,
}

/// What all the runs of one program have shown about its timing.
#[derive(Debug, Default)]
struct Habits {
    /// The last lines after which it has read at once, without their digits.
    prompts: HashSet<String>,
    launches: u32,
    asleep: Duration,
    awake: Duration,
}

impl<'a> Patience<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, began: Instant::now(), habits: Mutex::default() }
    }

    pub fn has_time(&self) -> bool {
        self.began.elapsed() < self.settings.time_allowed && !is_cancelled()
    }

    /// The runs that would keep two processors busy, if a run sleeps long enough to matter.
    pub fn width(&self) -> usize {
        let Habits { launches, asleep, awake, .. } = *self.habits.lock();
        let sleeps = asleep > launches * Duration::from_millis(100);
        let share = (asleep + awake).div_duration_f64(awake);
        if sleeps { ((2.0 * share) as usize).clamp(1, MOST_SIDE_BY_SIDE) } else { 1 }
    }
}

/// A running program. Dropping it kills the program.
pub struct Terminal<'a> {
    pub started: Started<'a>,
    patience: &'a Patience<'a>,
    pty: Pty,
    /// The program's end, kept to see whether it has read its input.
    theirs: File,
    /// The last line that it printed, without its digits.
    prompt: String,
}

impl<'a> Terminal<'a> {
    /// `dice` is their setting for this launch.
    pub fn open(
        launcher: &Launcher<'a>,
        scratch: &Scratch,
        patience: &'a Patience,
        dice: String,
    ) -> io::Result<Self> {
        let cause = |error| match error {
            pty_process::Error::Io(error) => error,
            other => io::Error::other(other),
        };
        let (pty, pts) = pty_process::blocking::open().map_err(cause)?;
        pty.resize(pty_process::Size::new(24, 200)).map_err(cause)?;
        rustix::io::ioctl_fionbio(&pty, true)?;
        let theirs: File = pts.as_fd().try_clone_to_owned()?.into();
        // A program may open its terminal again, as /dev/tty or /dev/stdout.
        let devices = ["/dev/tty", "/proc/self/fd/0"];
        let spawn = |(words, folder, environment): Launch| {
            let command = Command::new(&words[0]).args(&words[1..]).current_dir(folder);
            let dice = environment::dice(dice, &scratch.dice(), &environment);
            command.env_clear().envs(environment).envs(dice).spawn(pts).map_err(cause)
        };
        let started = launcher.start(scratch, GAME, &devices, spawn)?;
        Ok(Self { started, patience, pty, theirs, prompt: String::new() })
    }

    pub fn exchange(&mut self, input: &Input) -> Reply {
        self.patience.habits.lock().launches += u32::from(*input == Input::Launch);
        let line = input.line();
        match &line {
            // A keyboard's Enter is a carriage return.
            Some(line) => self.press(&format!("{line}\r")),
            None if *input == Input::CtrlD => self.press(CTRL_D),
            None => {}
        }
        let mut bytes = Vec::new();
        let state = self.listen(&mut bytes, *input == Input::Launch);
        self.drain(&mut bytes);
        if state == State::Flooded {
            bytes.truncate(FLOOD_SAMPLE);
        }
        let shown = readable(&bytes);
        let output = match (line, shown.split_once('\n')) {
            (Some(line), Some((echo, rest))) if echo.trim_end().ends_with(&line) => rest,
            _ => &shown,
        };
        self.prompt = prompt(output);
        Reply { output: output.to_owned(), state }
    }

    /// A program in raw mode may take each read for one key, so it gets them one by one.
    fn press(&mut self, keys: &str) {
        let modes = tcgetattr(&self.theirs).map(|settings| settings.local_modes);
        let is_raw = modes.is_ok_and(|modes| !modes.contains(LocalModes::ICANON));
        for key in keys.split_inclusive(|_| is_raw) {
            let start = Instant::now();
            while is_raw && self.has_unread() && start.elapsed() < Duration::from_secs(1) {
                thread::sleep(Duration::from_micros(50));
            }
            // If the program is gone, listening finds that out.
            let _ = self.pty.write_all(key.as_bytes());
        }
    }

    fn listen(&mut self, output: &mut Vec<u8>, is_launch: bool) -> State {
        let Settings { timeout, by_silence, .. } = *self.patience.settings;
        let start = Instant::now();
        let (mut last_output, mut last_look, mut idle_looks) = (start, start, 0);
        let mut work_before = None;
        // A launch may include compiling.
        let most_work = if is_launch { timeout } else { timeout / 2 };
        loop {
            // Each look costs much, and a program mostly prints just before it reads. So wait for
            // output, and after that look ever less often.
            let least = Duration::from_micros(if output.is_empty() { 2000 } else { 100 });
            let most = (last_output.elapsed() / 2).clamp(least, Duration::from_millis(10));
            is_readable(&self.pty, most);
            let has_printed = self.drain(output);
            if output.len() > MOST_OUTPUT {
                return State::Flooded;
            } else if has_printed && self.patience.has_time() {
                (last_output, idle_looks, work_before) = (Instant::now(), 0, None);
                continue;
            }
            if let Ok(Some(status)) = self.started.family.0.try_wait() {
                return ending(status);
            }
            // The line must be gone first, or the read that we find could be the old one.
            let has_unread = self.has_unread();
            let look = || activity::of(self.started.family.leader(), &self.theirs);
            let activity = if by_silence { Activity::Unknown } else { look() };
            let silence = last_output.elapsed();
            let mut habits = self.patience.habits.lock();
            let is_awake = activity == Activity::Running;
            *if is_awake { &mut habits.awake } else { &mut habits.asleep } += last_look.elapsed();
            last_look = Instant::now();

            let is_waiting = match activity {
                _ if has_unread => false,
                Activity::Reading => true,
                // One look can fall between two threads handing over work.
                Activity::Polling => idle_looks >= 3,
                Activity::PollingFor(timer) => silence > silence_needed(output, timer, &habits),
                Activity::Unknown => silence > silence_needed(output, Duration::ZERO, &habits),
                Activity::Asleep | Activity::Running => false,
            };
            if is_waiting && !self.drain(output) {
                habits.prompts.insert(std::mem::take(&mut self.prompt));
                return State::Waiting;
            }
            drop(habits);
            idle_looks = if activity == Activity::Polling { idle_looks + 1 } else { 0 };

            // Only silence said that it was waiting. It was not, so the replies are now mixed up.
            let is_guesswork = matches!(activity, Activity::Unknown | Activity::PollingFor(_));
            let typed_too_soon = has_unread && is_guesswork && start.elapsed() > READ_WITHIN;
            if is_awake && silence > timeout / 50 {
                let work = activity::processor_time(self.started.family.leader());
                if work.saturating_sub(*work_before.get_or_insert(work)) > most_work {
                    return State::Spinning;
                }
            }
            // On a busy machine, the work that proves an endless loop takes longer.
            let timeout = if is_awake { 3 * timeout } else { timeout };
            if typed_too_soon || silence > timeout || !self.patience.has_time() {
                return State::TimedOut;
            }
        }
    }

    fn has_unread(&self) -> bool {
        is_readable(&self.theirs, Duration::ZERO)
    }

    /// Takes what has been printed so far, and tells whether there was any.
    fn drain(&mut self, output: &mut Vec<u8>) -> bool {
        let before = output.len();
        // The usual "error" is that no more has come yet.
        let _ = (&self.pty).take(MOST_OUTPUT as u64).read_to_end(output);
        output.len() > before
    }
}

/// Waits until `file` has something to read, but no longer than `most`.
fn is_readable(file: &impl AsFd, most: Duration) -> bool {
    let most = most.try_into().ok();
    poll(&mut [PollFd::new(file, PollFlags::IN)], most.as_ref()).is_ok_and(|ready| ready > 0)
}

/// A program that is waiting for a line reads it within this time.
const READ_WITHIN: Duration = Duration::from_millis(300);

/// The more the output ends like a prompt, the sooner silence means waiting. A new
/// prompt must also outlast the program's `timer`, which may be a pause in mid-line.
fn silence_needed(output: &[u8], timer: Duration, habits: &Habits) -> Duration {
    let text = readable(output);
    let prompt = prompt(&text);
    let is_open = !text.ends_with('\n') && !prompt.is_empty();
    let is_known = prompt.contains(char::is_alphabetic) && habits.prompts.contains(&prompt);
    match (is_known, is_open) {
        (true, true) => Duration::from_millis(5),
        (true, false) => Duration::from_millis(200),
        (false, true) => timer + Duration::from_millis(1000),
        (false, false) => timer + Duration::from_millis(2500),
    }
}

fn prompt(output: &str) -> String {
    output.trim_end().lines().next_back().unwrap_or_default().replace(char::is_numeric, "")
}

pub fn ending(status: ExitStatus) -> State {
    let killed = |how: &str| State::Killed(how.to_owned());
    match status.signal().map(Signal::from_named_raw) {
        None => State::Exited(status.code().unwrap_or_default()),
        Some(Some(Signal::SEGV | Signal::BUS)) => killed("a segmentation fault"),
        Some(Some(Signal::FPE)) => killed("an arithmetic error, such as a division by zero"),
        Some(Some(Signal::KILL)) => {
            State::Prevented("The system killed the program, perhaps for memory.".to_owned())
        }
        Some(_) => killed(&status.to_string()),
    }
}
