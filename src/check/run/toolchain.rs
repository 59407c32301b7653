//! Where each of the teacher's tools lives.
//!
//! What is on the `PATH` is often a version manager's stand-in, which is slow and needs the
//! teacher's home. So a tool is asked once, and then started directly.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, io};

use parking_lot::Mutex;

use super::children;
use crate::text::{pattern, printable};

/// The tools of these names, whom to ask instead of the tool itself, and the arguments. The
/// answer's first path is the tool or its home, and any others hold its libraries.
const QUESTIONS: [(&str, Option<&str>, &[&str]); 6] = [
    (r"python[\d.]*", None, &["-c", PYTHON]),
    ("node", None, &["-p", "process.execPath"]),
    ("java", None, &["-XshowSettings:properties", "-version"]),
    ("javac", None, &["-J-XshowSettings:properties", "-version"]),
    ("rustc|cargo", Some("rustc"), &["--print", "sysroot"]),
    ("go", None, &["env", "GOROOT"]),
];
const PYTHON: &str = "import sys; base = getattr(sys, 'base_prefix', sys.prefix) + '/lib'; \
                      print('\\n'.join([sys.executable, base] + sys.path))";
const PATH_IN_AN_ANSWER: &str = r"(?m)^(?: *java\.home = )?(/.*?)(?:/jre)?$";

/// The tools that a script or a command may start by name.
const KNOWN: &str = r"\b(python[\d.]*|node|javac?|rustc|cargo|go|gcc|cc|g\+\+)(?:\s|$)";

/// What belongs to the tools in a folder that has a `bin`. The rest may be the teacher's own.
const PARTS: &str = "bin lib* include share/terminfo share/zoneinfo *-linux-* pyvenv.cfg";

#[derive(Clone, Debug)]
pub struct Tool {
    pub path: PathBuf,
    /// What it must be able to read.
    pub needs: Vec<PathBuf>,
}

/// The names of the tools that `text` may start.
pub fn named_in(text: &str) -> Vec<OsString> {
    pattern(KNOWN).captures_iter(text).map(|found| found[1].into()).collect()
}

/// An error is a sentence. A tool that is given by its path may be a student's, and is not asked.
pub fn find(name: &OsStr) -> Result<Tool, String> {
    static FOUND: LazyLock<Mutex<HashMap<OsString, Result<Tool, String>>>> =
        LazyLock::new(Mutex::default);
    let look = || {
        let shown = printable(&name.to_string_lossy());
        let needs = |which: String| format!("The program needs {shown}, which {which}");
        let path = on_the_path(name).ok_or_else(|| needs("is not installed.".to_owned()))?;
        ask(&shown, path).map_err(|why| needs(format!("does not work here: {why}")))
    };
    FOUND.lock().entry(name.to_owned()).or_insert_with(look).clone()
}

fn on_the_path(name: &OsStr) -> Option<PathBuf> {
    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let mut paths = folders.iter().map(|folder| folder.join(name)).chain([name.into()]);
    paths.find(|path| path.is_absolute() && path.is_file())
}

fn ask(name: &str, found: PathBuf) -> io::Result<Tool> {
    let is_for = |names: &str| pattern(&format!("^(?:{names})$")).is_match(name);
    let Some((_, other, args)) = QUESTIONS.iter().find(|(names, ..)| is_for(names)) else {
        return Ok(Tool::at(found, Vec::new()));
    };
    let asked = other.and_then(|other| on_the_path(other.as_ref())).unwrap_or(found.clone());
    // In a student's folder, a tool would obey the student's settings.
    let said = children::output(Command::new(asked).args(*args).current_dir("/"))?;
    let text = String::from_utf8_lossy(&[said.stdout, said.stderr].join(&b'\n')).into_owned();
    if !said.status.success() {
        let first = text.trim().lines().next().unwrap_or_default();
        return Err(io::Error::other(printable(first)));
    }
    let answers = pattern(PATH_IN_AN_ANSWER);
    let paths = Vec::from_iter(answers.captures_iter(&text).map(|it| PathBuf::from(&it[1])));
    let own = paths.first().into_iter().flat_map(|it| [it.clone(), it.join("bin").join(name)]);
    Ok(Tool::at(own.into_iter().find(|path| path.is_file()).unwrap_or(found), paths))
}

impl Tool {
    /// A virtual environment's Python is a link, and needs the parts at both of its ends.
    fn at(path: PathBuf, mut needs: Vec<PathBuf>) -> Self {
        for end in [path.clone()].into_iter().chain(fs::canonicalize(&path)) {
            needs.extend(parts_around(&end));
            needs.push(end);
        }
        Self { path, needs }
    }
}

fn parts_around(tool: &Path) -> Vec<PathBuf> {
    let prefix = tool.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
    let prefix = prefix.filter(|prefix| Some(*prefix) != env::home_dir().as_deref());
    let Some(prefix) = prefix.map(|it| glob::Pattern::escape(&it.to_string_lossy())) else {
        return Vec::new();
    };
    let parts = PARTS.split(' ').flat_map(|part| glob::glob(&format!("{prefix}/{part}")));
    // In a student's virtual environment, a link could lead anywhere.
    parts.flatten().flatten().filter(|part| !part.is_symlink()).collect()
}
