//! A program to check, and how to start it.

use std::ffi::{OsStr, OsString};
use std::path::{self, Component, Path, PathBuf};
use std::{env, io};

use pty_process::blocking::Command;

use super::scratch::Scratch;
use crate::text::printable;

const RUNNERS: [(&str, &str); 4] =
    [("py", "python3"), ("js", "node"), ("sh", "sh"), ("java", "java")];

#[derive(Clone, Debug)]
pub struct Program {
    /// What reports call it.
    pub name: String,
    pub runner: OsString,
    pub args: Vec<OsString>,
    /// The folder that each run gets a copy of.
    pub folder: PathBuf,
}

impl Program {
    /// A source file with a known extension, or an executable.
    pub fn file(path: &Path) -> Self {
        let whole = absolute(path);
        let extension = path.extension().unwrap_or_default();
        let runner = RUNNERS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
        let copy = Path::new(".").join(path.file_name().unwrap_or_default());
        let (runner, args) = match runner {
            Some((_, "sh")) if wants_bash(path) => ("bash".into(), vec![copy.into()]),
            Some((_, runner)) => (runner.into(), vec![copy.into()]),
            None => (whole.clone().into(), Vec::new()),
        };
        Self {
            name: printable(&path.to_string_lossy()),
            runner,
            args,
            folder: whole.parent().unwrap_or(&whole).to_owned(),
        }
    }

    /// A command, as it would run in the current folder.
    pub fn command(runner: &OsStr, args: &[OsString]) -> Self {
        let words = std::iter::once(runner).chain(args.iter().map(OsString::as_os_str));
        // The copy of this folder has no parent to speak of.
        let settled = |arg: &OsString| match Path::new(arg).components().next() {
            Some(Component::ParentDir) => absolute(arg.as_ref()).into(),
            _ => arg.clone(),
        };
        let is_path = runner.as_encoded_bytes().contains(&b'/');
        Self {
            name: printable(&words.collect::<Vec<_>>().join(" ".as_ref()).to_string_lossy()),
            runner: if is_path { absolute(runner.as_ref()).into() } else { runner.into() },
            args: args.iter().map(settled).collect(),
            folder: absolute(".".as_ref()),
        }
    }

    pub(super) fn command_in(&self, scratch: &Scratch) -> Command {
        // These would lead the program back to the teacher's own files.
        let leads_home = |name: &str| name.starts_with("XDG_") || name.starts_with("GUESS_");
        let mut command = Command::new(&self.runner).args(&self.args);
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

    pub(super) fn why_not_started(&self, error: Option<io::Error>) -> String {
        let runner = printable(&self.runner.to_string_lossy());
        match error {
            Some(error) if error.kind() == io::ErrorKind::NotFound => {
                format!("The program needs {runner}, which is not installed.")
            }
            Some(error) => format!("The program could not be started: {error}."),
            None => "The program was not started.".to_owned(),
        }
    }
}

fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// Beginners' scripts use `$RANDOM` and `[[`, often without saying that they need bash.
fn wants_bash(script: &Path) -> bool {
    let text = std::fs::read(script).unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    ["bash", "RANDOM", "[[", "read -p"].iter().any(|sign| text.contains(sign))
}
