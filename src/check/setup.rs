//! What a program finds beside it. That is made as like the student's own computer as can be.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::dice;
use super::excuse::Excuse;
use crate::submission::names::{extension, original};
use crate::submission::{Found, Piece};
use crate::text::encoding::decode;
use crate::text::pattern;

/// Code that wants a file which is not on every computer, the file's name, and a stand-in for it.
const STAND_INS: [(&str, &str, &str); 6] = [
    (r"(?i)\bwindows\.h", "windows.h", include_str!("stand-ins/windows.h")),
    (r"(?i)\bconio\.h", "conio.h", include_str!("stand-ins/conio.h")),
    ("<iostream>", "iostream", include_str!("stand-ins/iostream.hpp")),
    (r"\bwinsound\b", "winsound.py", include_str!("stand-ins/winsound.py")),
    (r#"(?m)^import .*from ["']"#, "package.json", r#"{"type": "module"}"#),
    ("uniform_int_distribution|random_device|mt19937|random_engine", "random", dice::FOR_CPP),
];

/// How programs read their arguments.
const ARGUMENTS: &str =
    r"(sys|process)\.argv|parse_args|env::args|\barg[vs]\[\w|\bargs\.length|\bargc *[<>=!]|\$#";

/// A file by its whole path, which may be one on the student's own machine.
const FOREIGN_PATH: &str = r#"["'](/Users/|/home/|[A-Za-z]:[/\\]+\w\w+[/\\])"#;
/// What confinement may refuse: a path out of the folder, the network, or a setting.
const OUTSIDE: &str = r#"["'<](/(tmp|var|root|etc|opt|mnt|media|srv|proc|run)/|\.\./)|(?i:socket)|urllib|import requests|java\.net|\bfetch\(|\bgetenv\("#;

/// Code that may work where it was written, the error that it gives here, and the true cause.
const FROM_ELSEWHERE: [(&str, &str, &str); 4] = [
    (
        r"\bopen *\(|read_text",
        "UnicodeDecodeError",
        "A file that the code reads is not saved as UTF-8.",
    ),
    (
        r"\b(document|window)\.",
        "(document|window) is not defined",
        "The code is written for a web page.",
    ),
    (
        r"(?m)^\s*(public )?void main *\(.*\)\s*(\{|throws|$)|static void main *\(\)|\bIO\.(print|read)",
        r"\.java:\d+: error|Main method",
        "The code is written for Java 25, and this computer's Java may be older.",
    ),
    (
        r"(?i)\b(windows|conio)\.h",
        "undeclared|not declared|undefined reference|unknown type|not name a type|implicit",
        "The code is written for Windows, and may need more of it than the checker can stand in for.",
    ),
];

pub struct Setup {
    pub files: Vec<Piece>,
    /// The folder among those in which the game starts.
    pub start: PathBuf,
    pub has_dice: bool,
    pub excuses: Vec<Excuse>,
}

impl Setup {
    /// New files are written in `made`.
    pub fn of(found: &Found, is_confined: bool, made: &Path) -> io::Result<Self> {
        let game = &found.game;
        // A project starts above its `src`, and anything else beside the game.
        let folder = game.file.to.parent().unwrap_or("".as_ref());
        let start: PathBuf = folder.iter().take_while(|part| *part != "src").collect();
        let all = [found.others(), vec![game]].concat();
        let code = Vec::from_iter(all.iter().map(|source| &*source.code)).join("\n");
        let names = |what| pattern(what).is_match(&code);
        let foreign = FROM_ELSEWHERE.iter().filter(|(sign, ..)| names(sign));
        let says = foreign.map(|&(_, error, why)| Excuse::Says(error.into(), why.into()));
        let mut excuses = Vec::from_iter(says);
        let looks_outside = names(FOREIGN_PATH) || is_confined && names(OUTSIDE);
        excuses.extend(looks_outside.then_some(Excuse::LooksOutside));
        excuses.extend(pattern(ARGUMENTS).is_match(&game.code).then_some(Excuse::ReadsArguments));
        let files = for_a_run(found, &code, &start, made)?;
        Ok(Self { files, start, has_dice: all.iter().any(|source| source.is_steered()), excuses })
    }
}

/// Of two files for one place, the first counts.
fn for_a_run(found: &Found, code: &str, start: &Path, made: &Path) -> io::Result<Vec<Piece>> {
    let (game, mut files) = (&found.game, found.files.to_vec());
    let kinds = [game.language.extensions, game.language.also_imports].concat();
    for (place, file) in files.iter_mut().enumerate() {
        let is_a_helper = *file != game.file && kinds.contains(&&*extension(file));
        if let Some(bytes) = is_a_helper.then(|| fs::read(&file.from).ok()).flatten() {
            file.from = made.join(format!("helper-{place}"));
            fs::write(&file.from, as_utf8(&decode(&bytes)))?;
        }
    }
    for (_, name, text) in STAND_INS.iter().filter(|(sign, ..)| pattern(sign).is_match(code)) {
        fs::write(made.join(name), text)?;
        files.push(Piece { from: made.join(name), to: start.join(name) });
    }
    let strings = Vec::from_iter(code.split(['"', '\'', '`', '<', '>', '/', '\\']));
    let other_names = files.iter().filter(|file| **file != game.file).flat_map(|file| {
        // A helper that was uploaded twice is imported by its first name. And on Windows and
        // macOS, capitals do not matter.
        let name = original(&file.name()).0.to_string();
        let alike = strings.iter().filter(|it| it.eq_ignore_ascii_case(&name));
        let names = Vec::from_iter(alike.map(|it| it.to_string()));
        let named = |name| Piece { to: file.to.with_file_name(name), from: file.from.clone() };
        names.into_iter().chain([name]).map(named)
    });
    Ok([files.clone(), other_names.collect()].concat())
}

/// Source is written afresh, since few tools read every way of saving text. A line that declares
/// the old way must go.
pub fn as_utf8(text: &str) -> String {
    pattern(r"\A(.*\n)?#.*coding[:=].*").replace(text, "$1").into_owned()
}
