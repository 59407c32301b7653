//! One run of a program on a pseudo-terminal: type a line, wait for the reply.
//!
//! A pipe would not do, since C programs print no prompt on one.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use std::{env, thread};

use pty_process::blocking::{Command, Pty};
use rustix::process::{Pid, Signal, kill_process_group};

use super::program::Program;
use super::scratch::Scratch;
use super::{CANCELLED, Settings, words};
use crate::text;

/// More output than this in one reply is a flood.
const MOST_OUTPUT: usize = 64 * 1024;
const CTRL_D: &str = "\x04";

/// What a program seems to be doing. Of its threads, the last in this list counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum Activity {
    /// Waiting without a deadline for one of several things, as Node does.
    Polling,
    Unknown,
    Busy,
    Reading,
}

/// How a reply ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Waiting,
    Exited,
    Crashed,
    Flooded,
    Hung,
}

/// All that a program printed between two inputs, without escapes or a crash report.
#[derive(Clone, Debug)]
pub struct Reply {
    pub text: String,
    pub state: State,
}

/// A running program. Dropping it kills the program's process group.
pub struct Session {
    pty: Pty,
    /// The program's end, kept to see whether it has read its input.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    terminal: File,
    child: Child,
    settings: Settings,
    prompts: HashSet<String>,
    transcript: String,
    pub reply: Reply,
}

impl Session {
    /// Starts the program and waits for its first words.
    pub fn start(program: &Program, scratch: &Scratch, settings: Settings) -> io::Result<Self> {
        let (pty, pts) = pty_process::blocking::open().map_err(io::Error::other)?;
        pty.resize(pty_process::Size::new(24, 200)).map_err(io::Error::other)?;
        rustix::io::ioctl_fionbio(&pty, true)?;
        let terminal = pts.as_fd().try_clone_to_owned()?.into();
        let mut session = Self {
            child: command(program, scratch).spawn(pts).map_err(io::Error::other)?,
            pty,
            terminal,
            settings,
            prompts: HashSet::new(),
            transcript: String::new(),
            reply: Reply { text: String::new(), state: State::Waiting },
        };
        session.listen(None);
        Ok(session)
    }

    /// Types a line, unless the program is past listening.
    pub fn send(&mut self, line: &str) {
        self.press(&format!("{line}\n"), line);
    }

    pub fn end_input(&mut self) {
        self.press(CTRL_D, "(Ctrl-D: end of input)");
    }

    /// The run as a terminal would have shown it; a long one loses its middle.
    pub fn transcript(&self) -> String {
        let mut lines: Vec<String> =
            self.transcript.lines().map(|line| line.chars().take(300).collect()).collect();
        if lines.len() > 120 {
            let cut = format!("({} lines left out)", lines.len() - 60);
            lines.splice(30..lines.len() - 30, [cut]);
        }
        lines.join("\n").trim().to_owned()
    }

    fn press(&mut self, keys: &str, shown: &str) {
        if self.reply.state == State::Waiting {
            // If the program is gone, listening finds that out.
            let _ = self.pty.write_all(keys.as_bytes());
            self.transcript += &format!("{}\n", text::printable(shown));
            self.listen(Some(keys.trim_end()));
        }
    }

    fn listen(&mut self, typed: Option<&str>) {
        let mut output = Vec::new();
        let mut state = self.wait(&mut output);
        self.drain(&mut output);
        let shown = readable(&output);
        let mut text = match (typed, shown.split_once('\n')) {
            (Some(typed), Some((echo, rest))) if echo.trim_end().ends_with(typed) => rest,
            _ => &shown,
        };
        self.transcript += text;
        // A crash report quotes source code, which must not pass for the program's words.
        if let (State::Exited | State::Crashed, Some(start)) = (state, words::crash_report(text)) {
            (text, state) = (&text[..start], State::Crashed);
        }
        self.prompts.insert(words::shape(words::last_line(text)));
        self.reply = Reply { text: text.to_owned(), state };
    }

    fn wait(&mut self, output: &mut Vec<u8>) -> State {
        let start = Instant::now();
        let (mut last_output, mut polls) = (start, 0);
        loop {
            // Looking ever less often costs a slow program a sixteenth more at most.
            let pause = start.elapsed() / 16;
            thread::sleep(pause.clamp(Duration::from_micros(20), Duration::from_millis(5)));
            if self.drain(output) {
                (last_output, polls) = (Instant::now(), 0);
            }
            if output.len() > MOST_OUTPUT {
                return State::Flooded;
            }
            if let Ok(Some(status)) = self.child.try_wait() {
                return if status.signal().is_some() { State::Crashed } else { State::Exited };
            }
            let activity = self.activity();
            polls = if activity == Activity::Polling { polls + 1 } else { 0 };
            // One look can fall between two threads handing over work.
            if activity == Activity::Reading
                || polls > 3
                || activity == Activity::Unknown
                    && last_output.elapsed() > self.silence_needed(output)
                    && !self.drain(output)
            {
                return State::Waiting;
            }
            if start.elapsed() > self.settings.patience || CANCELLED.load(Ordering::Relaxed) {
                return State::Hung;
            }
        }
    }

    fn activity(&self) -> Activity {
        #[cfg(target_os = "linux")]
        if !self.settings.by_silence {
            return super::idle::activity(self.child.id(), &self.terminal);
        }
        Activity::Unknown
    }

    /// The more the output ends like a prompt, the sooner silence means waiting.
    fn silence_needed(&self, output: &[u8]) -> Duration {
        let text = readable(output);
        let line = words::last_line(&text);
        let is_open = !text.ends_with('\n') && !line.is_empty();
        let asks = line.ends_with([':', '?', '>', ')', ']']);
        let is_known =
            line.contains(char::is_alphabetic) && self.prompts.contains(&words::shape(line));
        Duration::from_millis(match (is_known, asks, is_open) {
            (true, true, _) => 5,
            (true, false, _) | (false, true, true) => 100,
            (false, true, false) | (false, false, true) => 600,
            (false, false, false) => 2500,
        })
    }

    /// Takes what has been printed so far, and tells whether there was any.
    fn drain(&mut self, output: &mut Vec<u8>) -> bool {
        let before = output.len();
        // The usual "error" is that no more has come yet.
        let _ = (&self.pty).take(MOST_OUTPUT as u64).read_to_end(output);
        output.len() > before
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.wait();
    }
}

fn command(program: &Program, scratch: &Scratch) -> Command {
    // These would lead the program back to the teacher's own files.
    let leads_home = |name: &str| name.starts_with("XDG_") || name.starts_with("GUESS_");
    let mut command = Command::new(&program.runner).args(&program.args);
    for (name, _) in env::vars_os().filter(|(name, _)| leads_home(&name.to_string_lossy())) {
        command = command.env_remove(name);
    }
    if let (None, Some(home)) = (env::var_os("PYTHONUSERBASE"), env::home_dir()) {
        // Packages from `pip install --user` must still be found.
        command = command.env("PYTHONUSERBASE", home.join(".local"));
    }
    command
        .current_dir(scratch.work())
        .env("PWD", scratch.work())
        .env("HOME", scratch.home())
        .env("TERM", "xterm")
}

/// Output as plain lines: no escapes, and no other control characters.
fn readable(output: &[u8]) -> String {
    let text = String::from_utf8_lossy(output);
    let text = anstream::adapter::strip_str(&text).to_string().replace('\t', " ");
    text.replace(|c| c != '\n' && text::is_control(c), "")
}
