//! A student's source, as the reports show it.

use super::clue::Place;
use crate::submission::Source;
use crate::text::printable;

/// No more of a line is shown.
const LONGEST_LINE: usize = 400;
/// The lines that are shown on each side of a fault's.
const NEIGHBOURS: usize = 2;

/// One source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub file: String,
    /// The usual extension of its language.
    pub kind: String,
    pub text: String,
}

impl Listing {
    pub fn of(source: Source) -> Self {
        let kind = source.kind().unwrap_or_default().to_owned();
        Self { file: source.name(), kind, text: source.text }
    }

    /// Each line with its number, safe to show.
    pub fn lines(&self) -> impl Iterator<Item = (usize, String)> {
        let shown = self.text.lines().map(|line| printable(&line.replace('\t', "    ")));
        (1..).zip(shown.map(|line| line.chars().take(LONGEST_LINE).collect()))
    }
}

/// The line at `place` among its neighbours, each with whether it is that line.
pub fn excerpt(place: &Place, code: &[Listing]) -> Vec<(String, bool)> {
    let lines = code.iter().find(|one| one.file == place.file).into_iter().flat_map(Listing::lines);
    let near = lines.filter(|(number, _)| number.abs_diff(place.line) <= NEIGHBOURS);
    let width = place.line.saturating_add(NEIGHBOURS).to_string().len();
    let shown = |(number, text)| {
        (format!("{number:width$} | {text}").trim_end().to_owned(), number == place.line)
    };
    near.map(shown).collect()
}
