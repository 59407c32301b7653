//! A student's source, as the reports show it.

use std::sync::LazyLock;

use maud::{Markup, html};
use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, ScopeStack, SyntaxSet};

use super::clue::Place;
use crate::check::build::Source;
use crate::text::printable;

/// No more of a file is shown, and no more of a line.
pub const MOST_LINES: usize = 2000;
const LONGEST_LINE: usize = 400;

/// The lines that are shown on each side of a fault's.
const NEIGHBOURS: usize = 2;

/// The start of a kind of token's name, and the class that colours it. The innermost counts.
const COLOURS: [(&str, &str); 6] = [
    ("comment", "comment"),
    ("string", "string"),
    ("constant", "string"),
    ("keyword.control", "keyword"),
    ("keyword.operator.logical", "keyword"),
    ("storage", "keyword"),
];

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_nonewlines);

/// Each line with its number, safe to show.
pub fn lines(source: &Source) -> impl Iterator<Item = (usize, String)> {
    let shown =
        |line: &str| printable(&line.replace('\t', "    ")).chars().take(LONGEST_LINE).collect();
    (1..).zip(source.text.lines().map(shown))
}

/// The line at `place` among its neighbours, each with whether it is that line.
pub fn excerpt(place: &Place, code: &[Source]) -> Vec<(String, bool)> {
    let near =
        lines(&code[place.source]).filter(|(number, _)| number.abs_diff(place.line) <= NEIGHBOURS);
    let width = (place.line + NEIGHBOURS).to_string().len();
    let shown = |(number, text)| {
        (format!("{number:width$} | {text}").trim_end().to_owned(), number == place.line)
    };
    near.map(shown).collect()
}

/// The first lines of `source` in colour. What the parser cannot follow stays plain.
pub fn coloured(source: &Source) -> Vec<Markup> {
    let syntax = source.kind().and_then(|kind| SYNTAXES.find_syntax_by_extension(kind));
    let mut parser = ParseState::new(syntax.unwrap_or_else(|| SYNTAXES.find_syntax_plain_text()));
    let mut scopes = ScopeStack::new();
    let line = |(_, line): (usize, String)| {
        let changes = parser.parse_line(&line, &SYNTAXES).unwrap_or_default();
        html! { @for (text, change) in ScopeRegionIterator::new(&changes, &line) {
            @match scopes.apply(change).ok().and_then(|()| colour(&scopes)).filter(|_| !text.is_empty()) {
                Some(class) => span.(class) { (text) },
                None => (text),
            }
        } }
    };
    lines(source).take(MOST_LINES).map(line).collect()
}

fn colour(scopes: &ScopeStack) -> Option<&'static str> {
    let mut names = scopes.as_slice().iter().rev().map(|scope| scope.build_string());
    names.find_map(|name| Some(COLOURS.iter().find(|(start, _)| name.starts_with(start))?.1))
}
