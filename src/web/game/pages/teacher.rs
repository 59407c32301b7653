//! The teacher's page: rounds and names.

use std::collections::BTreeSet;

use axum::response::Response;
use maud::{Markup, html};

use super::class::pictures;
use super::form::{Mistake, Setup, made_for};
use super::frame::{Section, View, frame, headline};
use crate::engine::Level;
use crate::scores::{Hidden, Name};
use crate::text::count;
use crate::web::base::pane;
use crate::web::game::lesson::Lesson;

/// `pane` is the address at which later `news` will be.
pub fn page(
    lesson: &Lesson,
    (news, pane): (&[String], &str),
    setup: &Setup,
    mistake: Option<&Mistake>,
    names: &BTreeSet<Name>,
    hidden: &Hidden,
) -> Markup {
    let levels = Level::ALL.iter().copied().filter(|&level| level != Level::Adaptive);
    let content = html! {
        h1 { "Run a lesson" }
        @for line in news { p.notice role="alert" { (line) } }
        p.lead { "Put " a href="/class" target="_blank" { "the class page" } " on the projector." }
        iframe src=(pane) title="The round and the score file, as they are now" {}
        @if let Some(round) = lesson.round() {
            form.card method="post" action="/teacher/end" {
                h2 { "Round " (round.number) " is on" }
                (headline(round.choice))
                (made_for(Some(round)))
                button { "End the round" }
            }
        }
        h2 { "Round " (lesson.rounds().len() + 1) }
        form method="post" action="/teacher/start" {
            (made_for(lesson.round()))
            (setup.rules(levels, mistake))
            button.quiet[lesson.round().is_some()] { "Start the round" }
            @if let Some(round) = lesson.round() { span.facts { " This ends round " (round.number) "." } }
        }
        (pictures(lesson, View::default()))
        h2 { "Names" }
        p.facts {
            "A hidden name leaves every page, and its player is asked for another. No score is changed. "
            a href="/teacher" { "Look for new names" }
        }
        (buttons("/teacher/hide", "Hide", names.iter()))
        form method="post" action="/teacher/hide" {
            label for="other" { "Another name" }
            div.row { input #other name="name" required maxlength=(Name::LONGEST) dir="auto"; button.quiet { "Hide it" } }
        }
        // Folded, since this page may be projected too.
        @if hidden.names().next().is_some() {
            details {
                summary { (count(hidden.names().count(), "hidden name")) }
                (buttons("/teacher/show", "Show", hidden.names()))
            }
        }
    };
    frame(Section::Teacher, mistake.map_or("Run a lesson", |mistake| &mistake.why), content)
}

pub fn news(progress: Option<String>, troubles: &[String], are_known: bool) -> Response {
    let content = html! {
        @for trouble in troubles.iter().filter(|_| !are_known) { p.notice role="alert" { (trouble) } }
        @if let Some(progress) = progress { p { strong { (progress) } " have finished." } }
        @if troubles.is_empty() { p.facts { "Every finished game is saved." } }
    };
    pane(content, true)
}

fn buttons<'a>(action: &str, verb: &str, names: impl Iterator<Item = &'a Name>) -> Markup {
    html! {
        form.row.facts.names method="post" action=(action) {
            @for name in names { button.quiet name="name" value=(name) { (verb) " " bdi { (name) } } }
        }
    }
}
