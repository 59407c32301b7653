//! The first page, and the way from one student to the next.

use maud::{Markup, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::marks::{Marked, Status, pages};
use crate::results::Results;
use crate::web::base::framed;

const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');

pub fn encoded(text: &str) -> String {
    utf8_percent_encode(text, UNSAFE).to_string()
}

pub fn address(marked: Marked) -> String {
    format!("/student/{}", encoded(&marked.handed.slug))
}

pub fn place(class: &[Marked], marked: Marked) -> usize {
    class.iter().position(|it| it.handed.slug == marked.handed.slug).unwrap_or_default()
}

/// The next student who is not done. After the last one, the search goes on from the first.
pub fn next_after<'a>(class: &[Marked<'a>], last: Option<Marked>) -> Option<Marked<'a>> {
    let (before, after) = class.split_at(last.map_or(0, |last| place(class, last) + 1));
    after.iter().chain(before).copied().find(|marked| marked.status() != Status::Done)
}

/// What has just been `saved`.
pub fn receipt(saved: Option<Marked>) -> Markup {
    html! { @if let Some(marked) = saved { p.receipt role="status" {
        @if marked.decision.is_some() { "Saved: " } @else { "Taken back: " }
        a href=(address(marked)) { bdi { (marked.name()) } } ", " (marked.score())
        @if marked.final_total().is_none() { " so far" } "."
    } } }
}

pub fn page(results: &Results, saved: Option<Marked>) -> Markup {
    let class = results.class();
    let content = html! {
        h1 { "The class at a glance" }
        (receipt(saved))
        @for notice in results.notices() { p.notice { (notice) } }
        @match next_after(&class, None) {
            Some(first) => p { a.button href=(address(first)) autofocus { "Start with " bdi { (first.name()) } } },
            None => p.hint {
                "Everyone is done. Download the platform's grading worksheet or gradebook, and run "
                code { "guess export " (results.path.display()) " SHEET" } "."
            },
        }
        (pages::class(&class, address))
    };
    framed("The class at a glance", "class", html! {}, content)
}
