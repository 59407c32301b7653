//! Code that a student has pasted into a platform's text box.

use std::path::Path;
use std::{fs, io};

use super::listing::File;
use crate::check::Piece;
use crate::check::build::Source;
use crate::text::pattern;

/// How Moodle and Canvas end the name of the page that holds the text.
const PAGE: &str = r"(^|_)onlinetext\.html$|_\w+_text\.html$";

/// What the platform puts around the text.
const FRAME: &str = r"(?is)<head\b.*?</head>|<h1\b.*?</h1>";
/// White space in front of such a tag is only the page's own layout.
const LINE_END: &str = r"(?i)<br\b[^>]*>\r?\n?|\s*</?(p|div|pre|li|body)\b[^>]*>";

/// If `file` is such a page and holds a program, its source becomes a text file at `to`.
pub fn unwrap(file: &mut File, to: &Path) -> io::Result<()> {
    if !pattern(PAGE).is_match(&file.piece.name()) || file.size > 1 << 20 {
        return Ok(());
    }
    let Ok(page) = fs::read_to_string(&file.piece.from) else { return Ok(()) };
    fs::write(to, text(&page))?;
    file.source = Source::read(&Piece { to: "pasted.txt".into(), from: to.to_owned() });
    Ok(())
}

fn text(page: &str) -> String {
    let lines =
        pattern(LINE_END).replace_all(&pattern(FRAME).replace_all(page, ""), "\n").into_owned();
    let text = pattern("<[^>]*>").replace_all(&lines, "").into_owned();
    html_escape::decode_html_entities(&text).replace('\u{a0}', " ").trim().to_owned() + "\n"
}
