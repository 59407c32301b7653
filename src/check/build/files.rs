//! What a program finds beside it. That is made as like the student's own computer as can be.

use std::path::Path;
use std::{fs, io};

use crate::check::run::dice;
use crate::submission::names::{extension, original};
use crate::submission::{Piece, Source};
use crate::text::encoding::decode;
use crate::text::pattern;

/// Code that wants a file which is not on every computer, the file's name, and a stand-in for it.
const STAND_INS: [(&str, &str, &str); 6] = [
    (r"(?i)\bwindows\.h", "windows.h", include_str!("stand-ins/windows.h")),
    (r"(?i)\bconio\.h", "conio.h", include_str!("stand-ins/conio.h")),
    ("<iostream>", "iostream", include_str!("stand-ins/iostream.hpp")),
    (r"\bwinsound\b", "winsound.py", include_str!("stand-ins/winsound.py")),
    (r#"(?m)^import .*from ["']"#, "package.json", r#"{"type": "module"}"#),
    ("uniform_int_distribution", "random", dice::FOR_CPP),
];

/// The `files` of a `game` that has this `code`, and starts in the folder `start`. New ones are
/// written in `made`. Of two for one place, the first counts.
pub fn for_a_run(
    files: &[Piece],
    game: &Source,
    code: &str,
    start: &Path,
    made: &Path,
) -> io::Result<Vec<Piece>> {
    let mut files = files.to_vec();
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
