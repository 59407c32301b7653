//! The page that is handed back to a student. It reads like a teacher's review: the mark, the
//! requirements, what works, what to mend, and then the code. It shows no fault that was overruled.

use maud::{Markup, html};

use super::code::{Ink, changes, coloured, link, plain, quote, source, transcript};
use super::style::standalone;
use crate::assignment::Points;
use crate::check::report::{Item, Listing, Verdict, excerpt};
use crate::marks::digest::digest;
use crate::marks::mark::{Marked, Part};
use crate::text::count;
use crate::text::page::totals;

pub fn feedback(marked: Marked) -> String {
    review(marked, coloured, None) + &seal(marked)
}

/// With the mark on a platform's scale too, if that is given after the platform's name.
pub fn feedback_with(marked: Marked, scaled: Option<(&str, String)>) -> String {
    scaled.map_or_else(|| feedback(marked), |scaled| review(marked, coloured, Some(scaled)))
}

/// Whether `page` still says what [`feedback`] would. Colouring takes nearly all of a page's time,
/// so asking is much quicker than making it again.
pub fn is_current(page: &str, marked: Marked) -> bool {
    page.ends_with(&seal(marked))
}

/// Stands for all of the page but its colours.
fn seal(marked: Marked) -> String {
    format!("<!-- {} -->", digest(&review(marked, plain, None)))
}

fn review(marked: Marked, ink: Ink, scaled: Option<(&str, String)>) -> String {
    standalone(marked.name(), "", content(marked, ink, scaled))
}

pub fn content(marked: Marked, ink: Ink, scaled: Option<(&str, String)>) -> Markup {
    let report = marked.report;
    let mark = if marked.final_total().is_some() { "Mark" } else { "Mark so far" };
    let mut figures = vec![(mark, marked.score())];
    if marked.undecided() > Points::ZERO {
        figures.push(("Still to be decided", count(marked.undecided(), "point")));
    }
    figures.extend(scaled);
    let faults = report.checks.iter().filter(|item| item.is_fault());
    let overruled = Vec::from_iter(faults.filter(|it| !marked.is_fault(it)).map(|it| &it.seen));
    // What kept a check from being tested may be the very fault that was overruled.
    let untested = "This could not be tested.";
    let reason = |item: &Item| match item.verdict {
        Verdict::Unknown if overruled.is_empty() => format!("{untested} {}", item.seen),
        Verdict::Unknown => untested.to_owned(),
        _ => "The checker found no fault here, but your teacher did.".to_owned(),
    };
    let mend = report.by_cause(|item| marked.is_fault(item) && item.counts());
    let sections = [
        ("Points that your teacher did not give", marked.items(Marked::is_withheld)),
        ("For your teacher to decide", marked.items(Marked::is_open)),
    ];
    let is_missed =
        |item: &Item| item.applies && item.is_absent && marked.verdict_of(item) == Verdict::Unknown;
    let is_advice = |item: &Item| marked.is_fault(item) && !item.counts() || is_missed(item);
    let advice = report.by_cause(|item| is_advice(item) && !overruled.contains(&&item.seen));
    let is_met =
        |item: &Item| item.verdict == Verdict::Pass && marked.verdict_of(item) == Verdict::Pass;
    let works = report.by_cause(|item| is_met(item) && item.counts()).concat();
    html! {
        p.lead {
            "Feedback on your guessing game"
            @if !marked.report.file.is_empty() { ", " code { (marked.report.file) } }
            "."
            @if marked.student.late == Some(true) { " It was handed in late." }
        }
        (totals(figures))
        @if !marked.report.note.is_empty() { p.notice { (marked.report.note) } }
        @if !marked.comment().is_empty() {
            h2 { "From your teacher" }
            div.hint { @for line in marked.comment().lines() { p.typed dir="auto" { (line) } } }
        }
        (requirements(marked))
        @if !works.is_empty() {
            h2 { "What works" }
            ul.works { @for item in works { li { strong { (item.id.title()) ". " } (item.detail()) } } }
        }
        @if !mend.is_empty() { h2 { "What to mend" } }
        @for items in mend { (cause(&items, &items[0].seen, &report.code)) }
        @if marked.fix().is_some() {
            h2 { "A mended copy" }
            p { "Your teacher changed a copy of your program, so that the rest could be tested." }
            (changes(marked))
        }
        @for (heading, items) in sections.iter().filter(|(_, items)| !items.is_empty()) {
            h2 { (heading) }
            @for items in items.chunk_by(|one, next| reason(one) == reason(next)) {
                (cause(items, &reason(items[0]), &report.code))
            }
        }
        @if !advice.is_empty() {
            h2 { "If you want to go further" }
            ul.facts { @for item in advice.iter().map(|items| items[0]) { li data-check=[(!item.counts()).then_some(item.id)] data-verdict=[(!item.counts()).then_some(item.verdict.name())] {
                        strong { (item.id.title()) ". " } (item.detail())
                        @if let Some(place) = &item.place { " See " (link(place, &report.code)) "." }
            } } }
        }
        (source(marked, "Your code: ", ink))
    }
}

/// How a check stands: a class for its style, and the words.
pub fn state(marked: Marked, item: &Item) -> (&'static str, &'static str) {
    match marked.verdict_of(item) {
        Verdict::Pass => ("done", "✓ Done"),
        Verdict::Unknown if item.is_absent => ("facts", "Not there"),
        Verdict::Unknown if marked.is_open(item) => ("facts", "To be decided"),
        Verdict::Unknown => ("facts", "Not checked"),
        _ if marked.earned(item) > Points::ZERO => ("mend", "Partly"),
        _ if !item.is_fault() => ("mend", "Not given"),
        _ => ("mend", "✗ To mend"),
    }
}

pub fn pasted_rounds(marked: Marked) -> Option<String> {
    Some(format!("Uses a loop? {}", marked.report.pasted_rounds.as_ref()?))
}

fn requirements(marked: Marked) -> Markup {
    html! {
        h2 { "The requirements" }
        div.card { table.requirements {
            @for part in marked.parts() { tbody { (rows(marked, &part)) } }
            tbody {
                @for thing in &marked.assignment.by_hand {
                    tr { th scope="row" { (thing) } td.facts colspan="2" { @if marked.decision.is_some() { "Left to your teacher" } @else { "Not checked" } } }
                }
                @if let Some(adjustment) = marked.adjustment() {
                    tr { th scope="row" colspan="2" { bdi { (adjustment.reason) } } td { (adjustment.change()) } }
                }
                tr.category { th scope="row" colspan="2" { "Total" } td { (marked.score()) } }
            }
        } }
        @if let Some(advice) = pasted_rounds(marked) { p.hint { (advice) } }
    }
}

fn rows(marked: Marked, part: &Part) -> Markup {
    html! {
        @if let Some(category) = part.category {
            tr.category {
                th scope="row" { (category.name) @if category.bonus { " (bonus)" } }
                td.facts { @if part.earned.is_none() { "To be decided" } @else if part.is_given { "From your teacher" } }
                td { @if let Some(earned) = part.earned { (earned) " " } "of " (category.points) }
            }
        }
        @for item in &part.items {
            @let (class, words) = state(marked, item);
            tr.within[part.category.is_some()] data-check=(item.id) data-verdict=(marked.verdict_of(item).name()) {
                th scope="row" { (item.id.title()) }
                td.(class) { (words) }
                td { @if !part.is_given { (marked.earned(item)) " of " (item.worth) } }
            }
        }
    }
}

/// One thing that was seen, and the checks that it decides.
fn cause(items: &[&Item], seen: &str, code: &[Listing]) -> Markup {
    let item = items[0];
    html! {
        section.card.fault[item.is_fault()] {
            h3 { (Vec::from_iter(items.iter().map(|item| item.id.title())).join(" · ")) }
            p { (seen) }
            @if seen.ends_with(&item.seen) { (transcript(item)) }
            @if let Some(place) = &item.place {
                p { (place.role) " " (link(place, code)) ":" }
                (quote(excerpt(place, code)))
            }
            @if !item.advice.is_empty() { p.hint { strong { "Try this: " } (item.advice) } }
        }
    }
}
