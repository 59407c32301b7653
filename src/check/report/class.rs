//! The teacher's page of a marked class.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};

use super::checklist::Report;
use super::item::{Item, Verdict};
use super::page::{page, totals};
use crate::check::id::Check;
use crate::check::points::Points;
use crate::text::count;

/// `links` holds the address of each student's page.
pub fn class(reports: &[Report], links: &[String]) -> String {
    let students = Vec::from_iter(reports.iter().zip(links));
    let link = |report: &Report, link: &str| html! { a href=(link) { bdi { (report.label.student.name) } } };
    let open = students.iter().filter_map(|&(report, to)| Some((report, to, for_a_human(report)?)));
    let mut open = Vec::from_iter(open);
    open.sort_by_key(|(report, ..)| report.verdict != Verdict::Unknown);
    let passed = reports.iter().filter(|report| report.verdict == Verdict::Pass).count();
    let mean = reports.iter().map(|report| report.mark.points).sum::<Points>().number()
        / reports.len() as f64;
    let max = reports.first().map_or(Points::ZERO, |report| report.mark.max);
    page(
        "The class at a glance",
        true,
        html! {
            (totals(&[
                ("Students", reports.len().to_string()),
                ("Passed every check", passed.to_string()),
                ("Need you", open.len().to_string()),
                ("Mean mark so far", format!("{mean:.1} of {max}")),
            ]))
            @if !open.is_empty() {
                h2 { "Look at these first" }
                dl.card.open { @for (report, to, why) in &open { dt { (link(report, to)) } dd { (why) } } }
            }
            (commonest_faults(reports))
            h2 { "Everyone" }
            div.card { table {
                thead { tr { th { "Student" } th { "Mark" } th { "Pending" } th { "To mend" } } }
                tbody { @for (report, to) in students { tr {
                    td {
                        (link(report, to))
                        @if report.label.student.late == Some(true) { " " span.facts { "late" } }
                    }
                    td { (report.mark.points) }
                    td { @if report.mark.pending > Points::ZERO { (report.mark.pending) } }
                    td {
                        @let faults = report.by_cause(|item| item.verdict == Verdict::Fail).concat();
                        (Vec::from_iter(faults.iter().map(|item| item.id.title())).join(" · "))
                    }
                } } }
            } }
        },
    )
}

/// Why a mark cannot be taken as it stands.
fn for_a_human(report: &Report) -> Option<String> {
    let is_broken = |item: &Item| item.id == Check::Runs && item.verdict == Verdict::Fail;
    let causes = report.by_cause(|item| item.is_open() || is_broken(item));
    let first = causes.first().filter(|_| report.checks.iter().any(Item::is_open));
    let pasted = report.pasted_rounds.as_ref().map(|advice| format!("Uses a loop? {advice}"));
    let words = first.iter().flat_map(|items| [&items[0].detail, &items[0].remedy]);
    let words = words.chain([&report.label.note]).chain(&pasted).filter(|text| !text.is_empty());
    Some(Vec::from_iter(words.map(String::as_str)).join(" ")).filter(|why| !why.is_empty())
}

/// Faults are of one kind if they have the same check and the same advice.
fn commonest_faults(reports: &[Report]) -> Markup {
    let mut kinds = BTreeMap::<_, Vec<&Item>>::new();
    let causes = reports.iter().flat_map(|one| one.by_cause(|item| item.verdict == Verdict::Fail));
    for item in causes.map(|items| items[0]) {
        kinds.entry((item.id, &item.advice)).or_default().push(item);
    }
    let mut kinds = Vec::from_iter(kinds.into_values());
    kinds.sort_by_key(|items| Reverse(items.len()));
    html! {
        @if !kinds.is_empty() {
            h2 { "The commonest faults" }
            ol.card.faults { @for items in kinds { li {
                div.heading { strong { (items[0].id.title()) } span { (count(items.len(), "student")) } }
                div.bar { div style={ "width:" (100 * items.len() / reports.len()) "%" } {} }
                p.facts { @if items.len() > 1 { "For example: " } (items[0].detail) }
            } } }
        }
    }
}
