//! A student's source in colour, and the other evidence for a fault.

use std::sync::LazyLock;

use maud::{Markup, html};
use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, ScopeStack, SyntaxSet};

use crate::check::report::{Item, Listing, Place};
use crate::marks::mark::Marked;

/// No more of a file is shown.
const MOST_LINES: usize = 2000;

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

/// A way to show a file's lines: [`coloured`] or [`plain`].
pub type Ink = fn(&Listing) -> Vec<Markup>;

/// Each file after a heading that starts with `lead`, with the lines of its faults marked.
pub fn source(marked: Marked, lead: &str, ink: Ink) -> Markup {
    let faults = marked.report.checks.iter().filter(|item| marked.is_fault(item));
    let faults =
        Vec::from_iter(faults.filter_map(|item| Some((item.place.as_ref()?, item.id.title()))));
    html! {
        @for (file, listing) in marked.report.code.iter().enumerate() {
            h2 { (lead) code { (listing.file) } }
            ol.card.source { @for (number, line) in (1..).zip(ink(listing)) {
                @let here = faults.iter().filter(|(place, _)| place.line == number && place.file == listing.file);
                @let titles = Vec::from_iter(here.map(|&(_, title)| title));
                li.marked[!titles.is_empty()] id=[(!titles.is_empty()).then(|| anchor(file, number))] { pre {
                    code { (line) }
                    @if !titles.is_empty() { " " span.tag { "← " (titles.join(" · ")) } }
                } }
            } }
            @if listing.text.lines().count() > MOST_LINES { p.facts { "The rest of the file is not shown." } }
        }
    }
}

fn anchor(file: usize, line: usize) -> String {
    format!("file{file}-line{line}")
}

pub fn link(place: &Place, code: &[Listing]) -> Markup {
    let file = code.iter().position(|listing| listing.file == place.file).unwrap_or_default();
    html! { a href={ "#" (anchor(file, place.line)) } { (place.name()) } }
}

pub fn transcript(item: &Item) -> Markup {
    quote(item.transcript.0.iter().map(|line| (line.text.clone(), line.is_telling)).collect())
}

/// Each line comes with whether it is a telling one.
pub fn quote(lines: Vec<(String, bool)>) -> Markup {
    html! {
        @if !lines.is_empty() {
            pre { @for (text, is_telling) in lines { @if is_telling { mark { (text) } } @else { (text) } "\n" } }
        }
    }
}

pub fn plain(listing: &Listing) -> Vec<Markup> {
    listing.lines().take(MOST_LINES).map(|(_, line)| html! { (line) }).collect()
}

/// What the parser cannot follow stays plain.
pub fn coloured(listing: &Listing) -> Vec<Markup> {
    let syntax = SYNTAXES.find_syntax_by_extension(&listing.kind);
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
    listing.lines().take(MOST_LINES).map(line).collect()
}

fn colour(scopes: &ScopeStack) -> Option<&'static str> {
    let mut names = scopes.as_slice().iter().rev().map(|scope| scope.build_string());
    names.find_map(|name| Some(COLOURS.iter().find(|(start, _)| name.starts_with(start))?.1))
}
