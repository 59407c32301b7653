//! A program that is ready to run, and how to start it.

use std::ffi::{OsStr, OsString};
use std::path::{self, Component, Path, PathBuf};
use std::process::Child;
use std::{env, fs, io};

use super::children::Family;
use super::confine::{self, Caps};
use super::scratch::{Piece, Scratch};
use crate::text::printable;

/// The folders that hold installed tools, which are run where they are.
const TOOL_FOLDERS: [&str; 4] = ["bin", "sbin", "shims", "libexec"];

/// The commands that run a program as another user.
const USER_CHANGERS: [&str; 4] = ["runuser", "setpriv", "su", "sudo"];

/// Where tools look for their own files, which a scratch home must not hide.
const TOOL_HOMES: [(&str, &str); 5] = [
    ("PYTHONUSERBASE", ".local"),
    ("PYENV_ROOT", ".pyenv"),
    ("ASDF_DATA_DIR", ".asdf"),
    ("RUSTUP_HOME", ".rustup"),
    ("CARGO_HOME", ".cargo"),
];

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub runner: OsString,
    pub args: Vec<OsString>,
    /// What each run gets a copy of. Of two for one place, the first counts.
    pub files: Vec<Piece>,
    /// The folder among those in which it starts.
    pub start: PathBuf,
    pub is_confined: bool,
    /// Whether it is known to draw in a way that the checker's dice steer.
    pub has_dice: bool,
    /// Words that show that an ending may not be its own fault, each with the reason.
    pub excuses: Vec<(String, String)>,
}

impl Program {
    /// Stands among the last words of a program that was killed, reported an error, or ended at once.
    pub const FAILED: &str = "\0";

    /// Stands among those of a program that ended before it asked anything.
    pub const UNASKED: &str = "\u{1}";

    /// A command, as it would run in the current folder, but on copies of the files it names.
    pub fn command(runner: &OsStr, args: &[OsString]) -> Self {
        let here = absolute(".".as_ref());
        let mut files = Piece::all_in(&here, "".as_ref());
        let mut copied = |word: &OsStr| -> OsString {
            let path = Path::new(word);
            if !matches!(path.components().next(), Some(Component::RootDir | Component::ParentDir))
            {
                return word.into();
            }
            let whole = absolute(path);
            let (Some(folder), Some(name)) = (whole.parent(), whole.file_name()) else {
                return whole.into();
            };
            if !whole.is_file() || TOOL_FOLDERS.iter().any(|tools| folder.ends_with(tools)) {
                return whole.into();
            }
            let place = match folder.strip_prefix(&here).ok().filter(|_| path.is_absolute()) {
                Some(inside) => Path::new(".").join(inside),
                None => Path::new(".elsewhere").join(folder.file_name().unwrap_or_default()),
            };
            files.insert(0, Piece { from: whole.clone(), to: place.join(name) });
            files.extend(Piece::all_in(folder, &place));
            place.join(name).into()
        };
        let (runner, args) = (copied(runner), args.iter().map(|arg| copied(arg)).collect());
        Self { runner, args, files, ..Self::default() }
    }

    /// Starts it in `scratch`. `spawn` gets the command's words, its folder and its environment.
    /// If it is confined, it can write only to `scratch` and the `devices`.
    pub(super) fn start(
        &self,
        scratch: &Scratch,
        caps: Caps,
        devices: &[PathBuf],
        spawn: impl FnOnce(&[OsString], PathBuf, Environment) -> io::Result<Child> + Send,
    ) -> io::Result<Family> {
        let folder = PathBuf::from_iter(scratch.work().join(&self.start).components());
        if USER_CHANGERS.iter().any(|name| Path::new(&self.runner).ends_with(name)) {
            scratch.open_to_all();
        }
        let environment = environment(scratch, &folder);
        let words = [&self.runner].into_iter().chain(&self.args).cloned();
        if !self.is_confined {
            return Family::start(|| spawn(&Vec::from_iter(words), folder, environment));
        }
        // The shell that sets the caps would make this look like the program's own failure.
        let mut places = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        places.push(folder.clone());
        if !places.iter().any(|place| place.join(&self.runner).is_file()) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let words = Vec::from_iter(caps.shell().into_iter().chain(words));
        let writable = [&[scratch.root().into(), "/dev/null".into()], devices].concat();
        Family::start(|| confine::within(&writable, || spawn(&words, folder, environment)))
    }

    /// Why it may not be to blame for ending with these words.
    pub fn excuse(&self, last_words: &str) -> Option<String> {
        let own = || self.excuses.iter().find(|(sign, _)| last_words.contains(sign));
        let confined = confine::reason(last_words).filter(|_| self.is_confined);
        confined.or_else(|| own().map(|(_, reason)| reason.clone()))
    }

    pub(super) fn why_not_started(&self, error: &io::Error) -> String {
        let runner = printable(&self.runner.to_string_lossy());
        match error.kind() {
            io::ErrorKind::NotFound => {
                format!("The program needs {runner}, which is not installed.")
            }
            _ => format!("The program could not be started: {error}."),
        }
    }
}

pub(super) type Environment = Vec<(OsString, OsString)>;

/// The checker's own environment, with every way to the teacher's files led into `scratch`.
fn environment(scratch: &Scratch, folder: &Path) -> Environment {
    let homes = env::home_dir().into_iter().flat_map(|home| {
        TOOL_HOMES.map(|(name, place)| (name.into(), home.join(place).into_os_string()))
    });
    let inherited = env::vars_os().filter(|(name, _)| {
        !["XDG_", "GUESS_"].iter().any(|start| name.to_string_lossy().starts_with(start))
    });
    // Java ignores HOME. The other options make it start sooner, and fit under the caps.
    let java = format!(
        "-Duser.home=\"{}\" -Djava.io.tmpdir=\"{}\" -Xmx512m -XX:-UsePerfData \
         -XX:+UseSerialGC -XX:TieredStopAtLevel=1",
        scratch.home().display(),
        scratch.temp().display()
    );
    let own: [(&str, OsString); 5] = [
        ("PWD", folder.into()),
        ("HOME", scratch.home().into()),
        ("TMPDIR", scratch.temp().into()),
        ("JAVA_TOOL_OPTIONS", java.into()),
        ("TERM", "xterm".into()),
    ];
    homes.chain(inherited).chain(own.map(|(name, value)| (name.into(), value))).collect()
}

/// Without `..`, but with the last part's own name, in case that is a link.
pub fn absolute(path: &Path) -> PathBuf {
    let whole = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let plain = match (whole.parent(), whole.file_name()) {
        (Some(folder), Some(name)) => fs::canonicalize(folder).map(|folder| folder.join(name)),
        _ => fs::canonicalize(&whole),
    };
    plain.unwrap_or(whole)
}
