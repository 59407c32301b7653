//! The checker's reports, for people. This is where `check` meets `terminal`.

use std::io::{self, Write};

use super::formats::Checked;
use crate::assignment::{Assignment, Points};
use crate::check::report::{Item, Transcript, Verdict, excerpt};
use crate::marks::{Handed, Marked};
use crate::terminal::Console;
use crate::terminal::look::{BAD, FAINT, GOOD, Look, NOTICE, STRONG};
use crate::terminal::table::{Align, table};

pub fn show(console: &Console, reports: &[Checked], assignment: &Assignment) -> io::Result<()> {
    for (index, report) in reports.iter().enumerate() {
        if index > 0 {
            console.say("")?;
        }
        checklist(console, report, Some(assignment).filter(|_| reports.len() == 1))?;
    }
    if reports.len() > 1 {
        let handed = Handed::default();
        let marked = |&(student, report)| Marked::new(student, &handed, report, assignment);
        console.say(format_args!(
            "\n{}",
            summary(console.look, &Vec::from_iter(reports.iter().map(marked)))
        ))?;
    }
    Ok(())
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

/// A program that is checked alone is told its `assignment`. In a class, only what needs
/// attention is listed.
fn checklist(
    console: &Console,
    &(student, report): &Checked,
    assignment: Option<&Assignment>,
) -> io::Result<()> {
    let look = console.look;
    let program = look.paint(STRONG, &student.program);
    console.say(format_args!("{program}: {}", verdict(look, report.verdict())))?;
    if let Some(Assignment { name, .. }) = assignment {
        let others = format!("--assignment chooses another ({})", Assignment::built_in());
        console.tell(FAINT, format_args!("Checked as the assignment \"{name}\"; {others}."))?;
    }
    if !report.note.is_empty() {
        console.tell(NOTICE, &report.note)?;
    }
    let is_listed =
        |item: &Item| if assignment.is_some() { item.applies } else { item.needs_attention() };
    let (causes, advice): (Vec<_>, Vec<_>) = report
        .by_cause(is_listed)
        .into_iter()
        .partition(|cause| cause.iter().any(|item| item.required));
    rows(console, &causes)?;
    for cause in &causes {
        transcript(console, &names(cause), &cause[0].transcript)?;
        if let Some(place) = &cause[0].place {
            console.say(format_args!("\n  {} {}:", place.role, place.name()))?;
            excerpt(place, &report.code)
                .iter()
                .try_for_each(|(text, is_it)| quote(look, text, *is_it, ' '))?;
        }
    }
    if let Some(advice) = &report.pasted_rounds {
        console.tell(NOTICE, format_args!("\nUses a loop? {advice}"))?;
    }
    if !advice.is_empty() {
        console.tell(FAINT, "\nBeyond what is required:")?;
        rows(console, &advice)?;
    }
    let causes = [causes, advice].concat();
    let mut remedies: Vec<&str> = causes.iter().map(|cause| cause[0].remedy.as_str()).collect();
    remedies.retain(|remedy| !remedy.is_empty());
    remedies.sort_unstable();
    remedies.dedup();
    if !remedies.is_empty() {
        console.say(format_args!(
            "\n{} {}",
            look.paint(FAINT, "For whoever runs the checker:"),
            remedies.join(" ")
        ))?;
    }
    Ok(())
}

fn transcript(console: &Console, checks: &str, transcript: &Transcript) -> io::Result<()> {
    if !transcript.0.is_empty() {
        console.say(format_args!("\n  Transcript for {checks}:"))?;
    }
    transcript.0.iter().try_for_each(|line| quote(console.look, &line.text, line.is_telling, '|'))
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
    let rows = Vec::from_iter(causes.iter().map(row));
    if rows.is_empty() {
        Ok(())
    } else {
        console.say(table(console.look, &[Align::Left; 3], &rows))
    }
}

fn names(items: &[&Item]) -> String {
    items.iter().map(|item| item.id.to_string()).collect::<Vec<_>>().join(", ")
}

pub fn summary(look: Look, class: &[Marked]) -> String {
    let heading = ["Program", "Verdict", "Mark", "Not passed"].map(|text| look.paint(FAINT, text));
    let rows = class.iter().map(|marked| {
        let mut others = marked
            .report
            .by_cause(|item| item.required && marked.verdict_of(item) != Verdict::Pass)
            .concat();
        // Without a game, nothing else could be checked.
        if marked.total() == Points::ZERO {
            others.truncate(1);
        }
        [
            marked.student.program.clone(),
            verdict(look, marked.verdict()),
            marked.score(),
            names(&others),
        ]
    });
    table(look, &[Align::Left; 4], &std::iter::once(heading).chain(rows).collect::<Vec<_>>())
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
