//! A Python program as a subject, in a page.
//!
//! A page cannot make Python wait for a line. So for each line the program is run again from its
//! start, with the same dice, until it asks for one more. `page/replay.py` does that. It reads each
//! request from standard output, and its answer comes on standard input.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::dice::{Dice, FOR_PYTHON};
use super::excuse::{Deed, Excuse, saved};
use super::recording::{File, Input, State};
use super::report::Report;
use super::setup::{Setup, as_utf8};
use super::subject::{FLOOD_SAMPLE, MOST_OUTPUT, Reply, Session, Subject, readable};
use super::trial;
use crate::assignment::Assignment;
use crate::submission::{Found, run_name};

/// As long as the command allows, unless it is told otherwise.
const TIME_ALLOWED: Duration = Duration::from_secs(120);
const TIME_TO_SPARE: Duration = Duration::from_secs(10);
const LACKS: &str =
    "new thread|support processes|UnsupportedOperation|I/O error|NotImplementedError";

struct Python {
    setup: Setup,
    began: Instant,
    /// In milliseconds. No time is really spent on it.
    slept: AtomicU64,
}

/// New files are written in `made`.
pub fn check(found: &Found, assignment: &Assignment, made: &Path) -> io::Result<Report> {
    let mut setup = Setup::of(found, true, made)?;
    let why = "The program needs a thread, another program or a real terminal, which a page lacks.";
    setup.excuses.splice(..0, [Excuse::Says(LACKS.into(), why.into()), Excuse::Confined]);
    let game = found.game.file.to.with_file_name(run_name(&found.game));
    let others = setup.files.iter().map(|file| Ok((&file.to, fs::read(&file.from)?)));
    let mut files = io::Result::<Vec<_>>::from_iter(others.rev())?;
    files.push((&game, as_utf8(&found.game.text).into()));
    let () = ask(json!({ "install": [files, game, FOR_PYTHON, MOST_OUTPUT, FLOOD_SAMPLE] }))?;
    let python = Python { setup, began: Instant::now(), slept: AtomicU64::new(0) };
    Ok(trial::check(&python, assignment).0.of_work(found, assignment))
}

fn ask<T: DeserializeOwned>(request: Value) -> io::Result<T> {
    io::Write::write_all(&mut io::stdout(), format!("{request}\n").as_bytes())?;
    Ok(serde_json::from_str(&io::stdin().lines().next().transpose()?.unwrap_or_default())?)
}

impl Python {
    fn slept(&self) -> Duration {
        Duration::from_millis(self.slept.load(Ordering::Relaxed))
    }
}

impl Subject for Python {
    fn session(&self, dice: Dice) -> Box<dyn Session + '_> {
        Box::new(Visit { python: self, dice, launches: 0, lines: Vec::new(), was_refused: false })
    }

    fn now(&self) -> Duration {
        self.slept() + if self.setup.has_dice { Duration::ZERO } else { self.began.elapsed() }
    }

    fn sleep(&self, time: Duration) {
        self.slept.fetch_add(time.as_millis() as u64, Ordering::Relaxed);
    }

    fn has_time(&self) -> bool {
        self.began.elapsed() < TIME_ALLOWED
    }

    fn has_time_to_spare(&self) -> bool {
        self.began.elapsed() < TIME_TO_SPARE
    }

    fn width(&self) -> usize {
        1
    }
}

struct Visit<'a> {
    python: &'a Python,
    dice: Dice,
    launches: usize,
    /// Since the launch. `None` is the end of input.
    lines: Vec<Option<String>>,
    was_refused: bool,
}

impl Visit<'_> {
    fn replay(&mut self, input: &Input) -> io::Result<Reply> {
        if *input == Input::Launch {
            let clock = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default() + self.python.slept();
            let (dice, is_first) = (self.dice.setting(self.launches), self.launches == 0);
            let () = ask(json!({ "launch": [dice, clock.as_secs_f64(), is_first] }))?;
            (self.launches, self.lines) = (self.launches + 1, Vec::new());
        } else {
            self.lines.push(input.line());
        }
        let (output, state): (String, _) = ask(json!({ "replay": [self.lines] }))?;
        Ok(Reply { output: readable(output.as_bytes()), state })
    }
}

impl Session for Visit<'_> {
    fn send(&mut self, input: &Input) -> Reply {
        let reply = self.replay(input).unwrap_or_else(|error| {
            let state = State::Prevented(format!("Python gave no answer: {error}."));
            Reply { output: String::new(), state }
        });
        self.was_refused |= Deed::shown_in(&reply.output).is_some();
        let Setup { excuses, start, .. } = &self.python.setup;
        let excuse = excuses.iter().find_map(|it| it.applies(input, &reply, start));
        Reply { state: excuse.map_or(reply.state, State::Prevented), ..reply }
    }

    fn files(&self) -> Option<Vec<File>> {
        let written: Vec<(String, Vec<u8>)> = ask(json!({ "written": [] })).ok()?;
        let files = written.iter().map(|(name, bytes)| File::new(name, bytes));
        saved(files.collect(), self.was_refused, &self.python.setup.excuses)
    }
}
