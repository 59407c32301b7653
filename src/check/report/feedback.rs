//! The page that is handed back to a student. It reads like a teacher's review: the mark, the
//! requirements, what works, what to mend, and then the code.

use maud::{Markup, html};

use super::checklist::Report;
use super::clue::Place;
use super::code::{MOST_LINES, coloured, excerpt};
use super::item::{Item, Verdict};
use super::page::{page, totals};
use crate::check::build::Source;
use crate::check::points::Points;
use crate::text::{count, printable};

/// Further files are shown only if a fault points at them.
const MOST_FILES: usize = 8;

pub fn feedback(report: &Report, by_hand: &[String]) -> String {
    let (label, mark) = (&report.label, report.mark);
    let mut figures = vec![("Mark", format!("{} of {}", mark.points, mark.max))];
    if mark.pending > Points::ZERO {
        figures.push(("Still to be decided", count(mark.pending, "point")));
    }
    let counts = |item: &Item| item.required || item.worth > Points::ZERO;
    let sections = [
        ("What to mend", report.by_cause(|item| item.is_fault() && counts(item))),
        ("For your teacher to decide", report.by_cause(Item::is_open)),
    ];
    let is_missed = |item: &Item| item.applies && item.is_absent && !item.required;
    let advice = report.by_cause(|item| item.is_fault() && !counts(item) || is_missed(item));
    let works = report.by_cause(|item| item.verdict == Verdict::Pass && counts(item)).concat();
    let content = html! {
        p.lead {
            "Feedback on your guessing game"
            @if !label.file.is_empty() { ", " code { (label.file) } }
            "."
            @if label.student.late == Some(true) { " It was handed in late." }
        }
        (totals(&figures))
        @if !label.note.is_empty() { p.notice { (label.note) } }
        (requirements(report, by_hand, counts))
        @if !works.is_empty() {
            h2 { "What works" }
            ul.works { @for item in works { li { strong { (item.id.title()) ". " } (item.detail) } } }
        }
        @for (heading, causes) in sections.iter().filter(|(_, causes)| !causes.is_empty()) {
            h2 { (heading) }
            @for items in causes { (cause(items, &report.code)) }
        }
        @if !advice.is_empty() {
            h2 { "If you want to go further" }
            ul.facts { @for item in advice.iter().map(|items| items[0]) { li {
                strong { (item.id.title()) ". " } (item.detail)
                @if let Some(place) = &item.place { " See " (link(place)) "." }
            } } }
        }
        (code(report))
    };
    page(&label.student.name, false, content)
}

fn requirements(report: &Report, by_hand: &[String], counts: fn(&Item) -> bool) -> Markup {
    let mut items = Vec::from_iter(report.checks.iter().filter(|item| counts(item)));
    items.sort_by_key(|item| item.id.reading_order());
    let state = |item: &Item| match item.verdict {
        Verdict::Pass => ("done", "✓ Done"),
        Verdict::Fail | Verdict::Warn => ("mend", "✗ To mend"),
        Verdict::Unknown if item.is_absent => ("facts", "Not there"),
        Verdict::Unknown => ("facts", "To be decided"),
    };
    let about_loops = by_hand.iter().position(|thing| thing.to_lowercase().contains("loop"));
    html! {
        h2 { "The requirements" }
        div.card { table.requirements { tbody {
            @for item in items { tr {
                th scope="row" { (item.id.title()) }
                td.(state(item).0) { (state(item).1) }
                td { (item.earned()) " of " (item.worth) }
            } }
            @for (place, thing) in by_hand.iter().enumerate() { tr {
                th scope="row" {
                    (thing)
                    @if let Some(advice) = report.pasted_rounds.as_ref().filter(|_| about_loops == Some(place)) { p.hint { (advice) } }
                }
                td.facts colspan="2" { "Marked by hand" }
            } }
        } } }
        @if let Some(advice) = report.pasted_rounds.as_ref().filter(|_| about_loops.is_none()) { p.hint { (advice) } }
    }
}

/// One thing that was seen, and the checks that it decides.
fn cause(items: &[&Item], code: &[Source]) -> Markup {
    let (item, worth) = (items[0], items.iter().map(|item| item.worth).sum::<Points>());
    let seen = item.detail.strip_suffix(&item.advice).unwrap_or(&item.detail);
    html! {
        section.card.fault[item.is_fault()] {
            div.heading {
                h3 { (Vec::from_iter(items.iter().map(|item| item.id.title())).join(" · ")) }
                @if worth > Points::ZERO { span.facts { (count(worth, "point")) } }
            }
            p { (seen) }
            (quote(item.transcript.0.iter().map(|line| (line.text.clone(), line.is_telling)).collect()))
            @if let Some(place) = &item.place {
                p { (place.role) " " (link(place)) ":" }
                (quote(excerpt(place, code)))
            }
            @if !item.advice.is_empty() { p.hint { strong { "Try this: " } (item.advice) } }
        }
    }
}

/// Each line comes with whether it is a telling one.
fn quote(lines: Vec<(String, bool)>) -> Markup {
    html! {
        @if !lines.is_empty() {
            pre { @for (text, is_telling) in lines { @if is_telling { mark { (text) } } @else { (text) } "\n" } }
        }
    }
}

fn link(place: &Place) -> Markup {
    html! { a href={ "#file" (place.source) "-line" (place.line) } { (place.name()) } }
}

fn code(report: &Report) -> Markup {
    let faults = |file: usize, line: Option<usize>| {
        let is_there =
            move |place: &Place| place.source == file && line.is_none_or(|it| it == place.line);
        report.checks.iter().filter(move |item| item.place.as_ref().is_some_and(is_there))
    };
    let files = report.code.iter().enumerate();
    html! {
        @for (file, source) in files.filter(|&(file, _)| file < MOST_FILES || faults(file, None).count() > 0) {
            h2 { "Your code: " code { (printable(&source.file.to.to_string_lossy())) } }
            ol.card.source { @for (number, line) in (1..).zip(coloured(source)) {
                @let titles = Vec::from_iter(faults(file, Some(number)).map(|item| item.id.title()));
                li.marked[!titles.is_empty()] id=[(!titles.is_empty()).then(|| format!("file{file}-line{number}"))] {
                    code { (line) }
                    @if !titles.is_empty() { span.tag { "← " (titles.join(" · ")) } }
                }
            } }
            @if source.text.lines().count() > MOST_LINES { p.facts { "The rest of the file is not shown." } }
        }
    }
}
