//! What the name of a file says about it.

use std::path::Path;

use super::piece::Piece;
use crate::text::pattern;

/// What a second upload, a browser or Notepad adds to a file's name. A longer number after a dash
/// may be a student's.
const ADDITIONS: &str = r"^(.+?)(?: ?\((\d+)\))?(?:-(\d\d?))?(\.\w+)(?:(?:-(\d+))?\.txt)?$";

/// Files that are read, and never run.
const DOCUMENTS: &str = "docx doc pdf odt rtf pages html";
const DATA: &str =
    "txt md csv json toml yml mp4 mov lock xlsx dat png jpg jpeg gif svg drawio class h";

/// The words for what comes with a game, and is not the game.
const ACCESSORIES: &str = "test tests extra bonus optional reverse computer old backup draft \
                               readme license flowchart screenshot docs report rubric";

/// Whether `word` is among the `words`, which have spaces between them.
pub fn is_listed(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// The name that a file had on the student's computer, and which upload of it this is.
pub fn original(name: &str) -> (String, u32) {
    let Some(parts) = pattern(ADDITIONS).captures(name) else { return (name.to_owned(), 0) };
    let numbers = [2, 3, 5].into_iter().filter_map(|group| parts.get(group)?.as_str().parse().ok());
    (format!("{}{}", &parts[1], &parts[4]), numbers.max().unwrap_or(0))
}

/// The kind of a file, in lower case: `py` for `Game.PY` and for `game.py.txt`.
pub fn extension(file: &Piece) -> String {
    let name = original(&file.name()).0.to_lowercase();
    name.rsplit_once('.').map_or_else(String::new, |(_, extension)| extension.to_owned())
}

pub fn stem(file: &Piece) -> String {
    let name = original(&file.name()).0;
    Path::new(&name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether `file` is the one that the assignment names, perhaps renamed on its way.
pub fn is_named(file: &Piece, wanted: Option<&str>) -> bool {
    let path = file.to.with_file_name(original(&file.name()).0).to_string_lossy().to_lowercase();
    wanted.is_some_and(|it| format!("/{path}").ends_with(&format!("/{}", it.to_lowercase())))
}

/// Whether a name or a path says that it comes with a game, and is not the game.
pub fn is_accessory(path: &str) -> bool {
    path.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| is_listed(word, ACCESSORIES))
}

/// The same by its first word alone. In `ada_guess_the_computer.py`, that is a student's name.
pub fn is_an_extra(name: &str) -> bool {
    name.split(|c: char| !c.is_alphabetic()).next().is_some_and(is_accessory)
}

pub fn is_document(file: &Piece) -> bool {
    is_listed(&extension(file), DOCUMENTS)
}

/// Whether `file` is surely no program, not even in a language that the checker lacks.
pub fn is_paperwork(file: &Piece) -> bool {
    let extension = extension(file);
    is_document(file) || extension.is_empty() || is_listed(&extension, DATA)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn additions_to_a_name_are_taken_off() {
        for (name, upload) in [
            ("guess.py", 0),
            ("guess-2.py", 2),
            ("guess (1).py", 1),
            ("guess (1)-1.py", 1),
            ("guess.py.txt", 0),
            ("guess.py-3.txt", 3),
        ] {
            assert_eq!(original(name), ("guess.py".to_owned(), upload), "{name}");
        }
        assert_eq!(original("scores-1.txt").0, "scores.txt");
    }
}
