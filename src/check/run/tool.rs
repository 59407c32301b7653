//! Runs a compiler or another tool to its end.

use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::children::is_cancelled;
use super::confine::BUILD;
use super::program::{Launch, Program};
use super::scratch::Scratch;
use super::terminal::ending;
use crate::check::recording::Input;
use crate::check::subject::Reply;

const MOST_OUTPUT: u64 = 4 << 20;

pub struct Outcome {
    pub has_succeeded: bool,
    /// Both streams together.
    pub output: String,
    /// Why a failure may not be the student's fault.
    pub excuse: Option<String>,
}

/// An error is a sentence about something that is no fault of the student's.
pub fn run(tool: &Program, scratch: &Scratch, time_allowed: Duration) -> Result<Outcome, String> {
    let launcher = tool.launcher()?;
    let attempt = || -> io::Result<Option<Outcome>> {
        let log = tempfile::NamedTempFile::new_in(scratch.temp())?;
        let reader = log.reopen()?;
        let spawn = |(words, folder, environment): Launch| {
            let mut command = Command::new(&words[0]);
            command.args(&words[1..]).current_dir(folder).env_clear().envs(environment);
            command.stdout(log.as_file().try_clone()?).stderr(log.as_file().try_clone()?);
            // Errors are recognised by their English words.
            command.env("LC_ALL", "C.UTF-8").stdin(Stdio::null()).process_group(0).spawn()
        };
        let mut started = launcher.start(scratch, BUILD, &[], spawn)?;
        let began = Instant::now();
        while began.elapsed() < time_allowed && !is_cancelled() {
            if let Some(status) = started.family.0.try_wait()? {
                let mut bytes = Vec::new();
                reader.take(MOST_OUTPUT).read_to_end(&mut bytes)?;
                let output = scratch.hide_in(&String::from_utf8_lossy(&bytes));
                let reply = Reply { output: output.clone(), state: ending(status) };
                let excuse = started.excuse(&Input::Launch, &reply);
                return Ok(Some(Outcome { has_succeeded: status.success(), output, excuse }));
            }
            thread::sleep(Duration::from_millis(5));
        }
        Ok(None)
    };
    let outcome = attempt().map_err(|error| format!("The build could not be started: {error}."))?;
    outcome.ok_or_else(|| format!("The build took more than {} seconds.", time_allowed.as_secs()))
}
