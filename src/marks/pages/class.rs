//! The teacher's page of a class.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};

use super::feedback::pasted_rounds;
use super::style::standalone;
use crate::assignment::{Check, Points};
use crate::check::report::Item;
use crate::marks::mark::{Marked, Status};
use crate::text::count;
use crate::text::page::totals;

const MOST_FAULTS: usize = 6;

/// `address` gives that of a student's page.
pub fn index(all: &[Marked], address: impl Fn(Marked) -> String) -> String {
    let lead = html! { p.lead { "To decide what is open, run " code { "guess mark" } " on this folder." } };
    standalone("The class at a glance", "class", html! { (lead) (class(all, address)) })
}

pub fn class(all: &[Marked], address: impl Fn(Marked) -> String) -> Markup {
    let link = |marked: Marked| html! { a href=(address(marked)) { bdi { (marked.name()) } } };
    let students = Vec::from_iter(all.iter().map(|&marked| (marked, marked.status())));
    let mut needed = Vec::from_iter(students.iter().filter(|(_, status)| *status != Status::Done));
    needed.sort_by_key(|(marked, status)| (*status, marked.for_checks().pending == Points::ZERO));
    let sum: Points = all.iter().map(|marked| marked.total()).sum();
    let mean = sum.number() / all.len().max(1) as f64;
    let out_of = all.first().map_or(Points::ZERO, |marked| marked.out_of());
    html! {
        (totals([
            ("Done", format!("{} of {}", all.len() - needed.len(), all.len())),
            ("Need you", needed.len().to_string()),
            (if needed.is_empty() { "Mean mark" } else { "Mean mark so far" }, format!("{mean:.1} of {out_of}")),
        ]))
        @if !needed.is_empty() {
            h2 { "Look at these first" }
            dl.card.open { @for &(marked, _) in needed { dt { (link(marked)) } dd { (why_needed(marked)) } } }
        }
        @if let unranged @ 1.. = all.iter().filter(|it| it.report.lacks_a_range()).count() {
            p.hint {
                "No range could be read from " (count(unranged, "program")) ", so a secret that is off by one "
                "would go unseen. Check the class again with " code { "--min" } " and " code { "--max" } "."
            }
        }
        (commonest_faults(all))
        @let twins = identical(all);
        @if !twins.is_empty() {
            h2 { "The same code" }
            ul.card.same { @for group in twins { li {
                @for (place, marked) in group.into_iter().enumerate() { @if place > 0 { ", " } (link(marked)) }
            } } }
        }
        h2 { "Everyone" }
        div.card { table {
            thead { tr { th { "Student" } th { "Mark" } th { "Pending" } th { "To mend" } } }
            tbody { @for (marked, status) in students { tr {
                td { (link(marked)) @if marked.student.late == Some(true) { " " span.facts { "late" } } }
                td { (marked.total()) }
                td { @match status {
                    Status::Changed => "look again",
                    Status::Undecided if marked.undecided() == Points::ZERO => "to decide",
                    Status::Undecided => (marked.undecided()),
                    Status::Noted | Status::Done => {}
                } }
                td { (Vec::from_iter(faults(marked).concat().iter().map(|item| item.id.title())).join(" · ")) }
            } } }
        } }
    }
}

/// What the teacher should know before deciding, apart from the findings.
pub fn notices(marked: Marked) -> Vec<String> {
    let changed = "The submission or the assignment has changed since you decided. Look again.";
    let changed = (marked.status() == Status::Changed).then(|| changed.to_owned());
    let note = Some(marked.report.note.clone()).filter(|note| !note.is_empty());
    let replaced = "This work has replaced other work that was checked before.";
    let is_unseen = marked.is_resubmitted() && marked.decision.is_none();
    let replaced = is_unseen.then(|| replaced.to_owned());
    let cost = " Decide what that costs: take points off with an adjustment, or save as it is.";
    let pasted = pasted_rounds(marked).map(|it| it + marked.decision.map_or(cost, |_| ""));
    [changed, replaced, note, pasted].into_iter().flatten().collect()
}

/// Why a mark cannot be taken as it stands.
fn why_needed(marked: Marked) -> String {
    let mut why = notices(marked);
    if marked.report.checks.iter().any(|item| marked.is_open(item)) {
        let is_broken = |item: &Item| item.id == Check::Runs && marked.is_fault(item);
        let causes = marked.report.by_cause(|item| marked.is_open(item) || is_broken(item));
        why.extend(causes.first().map(|it| format!("{} {}", it[0].detail(), it[0].remedy)));
    }
    if let unmarked @ 1.. = marked.unmarked().count() {
        why.push(format!("{} to give by hand.", count(unmarked, "mark")));
    }
    why.join(" ")
}

fn faults<'a>(marked: Marked<'a>) -> Vec<Vec<&'a Item>> {
    marked.report.by_cause(|item| item.required && marked.is_fault(item))
}

/// The groups of students whose source files hold the same text.
fn identical<'a>(all: &[Marked<'a>]) -> Vec<Vec<Marked<'a>>> {
    let mut groups = BTreeMap::<_, Vec<Marked>>::new();
    all.iter().for_each(|&marked| groups.entry(marked.code()).or_default().push(marked));
    groups.retain(|code, group| !code.is_empty() && group.len() > 1);
    groups.into_values().collect()
}

fn commonest_faults(all: &[Marked]) -> Markup {
    let mut kinds = BTreeMap::<_, Vec<&Item>>::new();
    for item in all.iter().flat_map(|&marked| faults(marked).concat()) {
        kinds.entry(item.id).or_default().push(item);
    }
    let mut kinds = Vec::from_iter(kinds.into_values());
    kinds.sort_by_key(|items| Reverse(items.len()));
    html! {
        @if !kinds.is_empty() {
            h2 { "The commonest faults" }
            ol.card.faults { @for items in kinds.iter().take(MOST_FAULTS) { li {
                div.heading { strong { (items[0].id.title()) } span { (count(items.len(), "student")) } }
                meter max=(all.len()) value=(items.len()) aria-hidden="true" {}
                p.facts { @if items.len() > 1 { "For example: " } (items[0].detail()) }
            } } }
        }
    }
}
