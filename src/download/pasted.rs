//! Code that a student has pasted into a platform's text box.

use std::path::Path;
use std::{fs, io};

use super::listing::File;
use crate::submission::{Piece, Source};
use crate::text::{html, pattern};

/// How Moodle and Canvas end the path of the page that holds the text. Moodle translates its name.
const PAGE: &str =
    r"_assignsubmission_onlinetext_?/?[^/]*\.html$|(^|/)onlinetext\.html$|_\w+_text\.html$";

/// Canvas puts this heading above the text.
const HEADING: &str = r"(?is)<h1\b.*?</h1>";

/// If `file` is such a page and holds a program, its source becomes a text file at `to`.
pub fn unwrap(file: &mut File, to: &Path) -> io::Result<()> {
    if !pattern(PAGE).is_match(&file.piece.to.to_string_lossy()) || file.size > 1 << 20 {
        return Ok(());
    }
    let Ok(page) = fs::read_to_string(&file.piece.from) else { return Ok(()) };
    fs::write(to, html::text(&pattern(HEADING).replace_all(&page, "")))?;
    file.source = Source::read(&Piece { to: "pasted.txt".into(), from: to.to_owned() });
    Ok(())
}
