//! A student's source in colour, and the other evidence for a fault.

use maud::{Markup, html};
use similar::TextDiff;

use crate::check::report::{Item, Listing, Place};
use crate::marks::mark::Marked;
use crate::submission::{LANGUAGES, STRING};
use crate::text::pattern;

/// No more of a file is shown.
const MOST_LINES: usize = 2000;

const KEYWORD: &str = "if|elif|else|while|for|do|done|then|fi|in|break|continue|return|and|or|not|\
    try|except|catch|finally|match|switch|case|loop|def|fn|func|function|class|import|from|use|\
    let|const|var|int|void|char|bool|public|static|new";

/// A way to show a file's lines: [`coloured`] or [`plain`].
pub type Ink = fn(&Listing) -> Vec<Markup>;

/// Each file after a heading that starts with `lead`, with the lines of its faults marked.
pub fn source(marked: Marked, lead: &str, ink: Ink) -> Markup {
    let faults = marked.items(Marked::is_fault).into_iter();
    let faults = Vec::from_iter(faults.filter_map(|it| Some((it.place.as_ref()?, it.id.title()))));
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

/// What the teacher changed in the copy that was checked.
pub fn changes(marked: Marked) -> Markup {
    let copies = marked.fix().into_iter().flat_map(|fix| &fix.code);
    let pairs = marked.found.code.iter().zip(copies).filter(|(old, new)| old.text != new.text);
    html! { @for (old, new) in pairs {
        @let text = TextDiff::from_lines(&old.text, &new.text).unified_diff().context_radius(2).missing_newline_hint(false).to_string();
        p { "The change to " code { (old.file) } ":" }
        (quote(Listing { text, ..old.clone() }.lines().map(|(_, it)| (it.clone(), it.starts_with(['+', '-']))).collect()))
    } }
}

pub fn plain(listing: &Listing) -> Vec<Markup> {
    listing.lines().take(MOST_LINES).map(|(_, line)| html! { (line) }).collect()
}

pub fn coloured(listing: &Listing) -> Vec<Markup> {
    let language = LANGUAGES.iter().find(|it| it.extensions.contains(&&*listing.kind));
    let comment = language.map_or("//.*", |language| language.comment);
    let tokens = format!(
        r"(?<comment>{comment})|(?<string>{STRING}|\b\d+\b)|(?<keyword>\b(?:{KEYWORD})\b)|\w+|(?s:.)"
    );
    let text = Vec::from_iter(listing.lines().take(MOST_LINES).map(|(_, line)| line)).join("\n");
    let mut lines = vec![html! {}];
    for token in pattern(&tokens).captures_iter(&text) {
        let class =
            ["comment", "string", "keyword"].into_iter().find(|it| token.name(it).is_some());
        // A comment may go on over several lines.
        for (place, part) in token[0].split('\n').enumerate() {
            lines.extend((place > 0).then(|| html! {}));
            let part =
                html! { @if let Some(class) = class { span.(class) { (part) } } @else { (part) } };
            lines.last_mut().into_iter().for_each(|line| line.0 += &part.0);
        }
    }
    lines
}
