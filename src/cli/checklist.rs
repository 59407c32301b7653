//! The checker's reports, for people. This is where `check` meets `terminal`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use crate::assignment::{Assignment, Points};
use crate::check::report::{Item, Listing, Verdict, excerpt};
use crate::marks::Marked;
use crate::terminal::Console;
use crate::terminal::look::{BAD, FAINT, GOOD, Look, NOTICE, STRONG};
use crate::terminal::table::{Align, table};

pub fn show(console: &Console, class: &[Marked]) -> io::Result<()> {
    if let [marked] = class {
        return checklist(console, marked, true);
    }
    for marked in class {
        checklist(console, marked, false)?;
        console.say("")?;
    }
    console.say(summary(console.look, class))
}

pub fn explain(console: &Console, assignment: &Assignment) -> io::Result<()> {
    console.say(format_args!("{} is marked out of {}.", assignment.name, assignment.out_of()))?;
    for (heading, lines) in assignment.explanation() {
        console.tell(STRONG, format_args!("\n{heading}:"))?;
        let rows = Vec::from_iter(lines.into_iter().map(|line| ["-".to_owned(), line]));
        console.say(table(console.look, &[Align::Left; 2], &rows))?;
    }
    Ok(())
}

/// A program that is checked alone is told its assignment. In a class, only what needs attention
/// is listed.
fn checklist(console: &Console, marked: &Marked, is_alone: bool) -> io::Result<()> {
    let Marked { student, report, assignment, .. } = marked;
    let look = console.look;
    let program = look.paint(STRONG, &student.program);
    console.say(format_args!("{program}: {}", verdict(look, report.verdict())))?;
    if is_alone {
        let name = &assignment.name;
        let others = format!("--assignment chooses another ({})", Assignment::built_in());
        console.tell(FAINT, format_args!("Checked as the assignment \"{name}\"; {others}."))?;
    }
    if !report.note.is_empty() {
        console.tell(NOTICE, &report.note)?;
    }
    let listed = report.by_cause(|it| if is_alone { it.applies } else { it.needs_attention() });
    let is_required = |cause: &Vec<&Item>| cause.iter().any(|item| item.required);
    let (causes, advice): (Vec<_>, Vec<_>) = listed.into_iter().partition(is_required);
    rows(console, &causes)?;
    causes.iter().try_for_each(|cause| evidence(console, cause, &report.code))?;
    if let Some(advice) = &report.pasted_rounds {
        console.tell(NOTICE, format_args!("\nUses a loop? {advice}"))?;
    }
    if !advice.is_empty() {
        console.tell(FAINT, "\nBeyond what is required:")?;
        rows(console, &advice)?;
    }
    let remedies = causes.iter().chain(&advice).map(|cause| cause[0].remedy.as_str());
    let remedies = BTreeSet::from_iter(remedies.filter(|remedy| !remedy.is_empty()));
    if !remedies.is_empty() {
        let lead = look.paint(FAINT, "For whoever runs the checker:");
        console.say(format_args!("\n{lead} {}", Vec::from_iter(remedies).join(" ")))?;
    }
    Ok(())
}

fn evidence(console: &Console, cause: &[&Item], code: &[Listing]) -> io::Result<()> {
    let (look, Item { transcript, place, .. }) = (console.look, cause[0]);
    if !transcript.0.is_empty() {
        console.say(format_args!("\n  Transcript for {}:", names(cause)))?;
    }
    transcript.0.iter().try_for_each(|line| quote(look, &line.text, line.is_telling, '|'))?;
    let Some(place) = place else { return Ok(()) };
    console.say(format_args!("\n  {} {}:", place.role, place.name()))?;
    excerpt(place, code).iter().try_for_each(|(text, is_it)| quote(look, text, *is_it, ' '))
}

/// Not wrapped, since it is evidence.
fn quote(look: Look, text: &str, is_telling: bool, margin: char) -> io::Result<()> {
    match is_telling {
        true => writeln!(io::stdout(), "  > {}", look.paint(NOTICE, text)),
        false => writeln!(io::stdout(), "  {margin} {text}"),
    }
}

fn rows(console: &Console, causes: &[Vec<&Item>]) -> io::Result<()> {
    let row = |cause: &Vec<&Item>| {
        let item = cause[0];
        let advice = if item.required { "" } else { " (advice)" };
        let also = match (&cause[1..], &item.place) {
            ([], Some(place)) if !item.required => format!(" See {}.", place.name()),
            ([], _) => String::new(),
            (others, _) => format!(" The same goes for {}.", names(others)),
        };
        let check = item.id.to_string() + &console.look.paint(FAINT, advice);
        [verdict(console.look, item.verdict), check, format!("{}{also}", item.detail())]
    };
    match &Vec::from_iter(causes.iter().map(row))[..] {
        [] => Ok(()),
        rows => console.say(table(console.look, &[Align::Left; 3], rows)),
    }
}

fn names(items: &[&Item]) -> String {
    items.iter().map(|item| item.id.to_string()).collect::<Vec<_>>().join(", ")
}

pub fn summary(look: Look, class: &[Marked]) -> String {
    let headings = ["Program", "Verdict", "Mark", "Not passed"];
    let mut rows = vec![headings.map(|text| look.paint(FAINT, text))];
    for marked in class {
        let is_unmet = |item: &Item| item.required && marked.verdict_of(item) != Verdict::Pass;
        let mut others = marked.report.by_cause(is_unmet).concat();
        // Without a game, nothing else could be checked.
        if marked.total() == Points::ZERO {
            others.truncate(1);
        }
        let program = marked.student.program.clone();
        rows.push([program, verdict(look, marked.verdict()), marked.score(), names(&others)]);
    }
    table(look, &[Align::Left; 4], &rows)
}

fn verdict(look: Look, verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Pass => GOOD,
        Verdict::Warn => NOTICE,
        Verdict::Unknown => FAINT,
        Verdict::Fail => BAD,
    };
    look.paint(style, verdict.name())
}
