//! The checker's reports, for people. This is where `check` meets `terminal`.

use std::io::{self, Write};
use std::path::Path;

use crate::check::report::{Item, Report, Transcript, Verdict, name, results};
use crate::terminal::Console;
use crate::terminal::look::{BAD, FAINT, GOOD, Look, NOTICE, STRONG};
use crate::terminal::table::{Align, table};
use crate::text::printable;

pub fn show(console: &Console, reports: &[Report]) -> io::Result<()> {
    for (index, report) in reports.iter().enumerate() {
        if index > 0 {
            console.say("")?;
        }
        checklist(console, report, reports.len() == 1)?;
    }
    if reports.len() > 1 {
        console.say(format_args!("\n{}", summary(console.look, reports)))?;
    }
    Ok(())
}

/// The summary alone, and where the rest is.
pub fn show_written(console: &Console, reports: &[Report], folder: &Path) -> io::Result<()> {
    let place = |name: &str| printable(&folder.join(name).to_string_lossy());
    let files = [
        [
            place(results::CLASS_PAGE),
            "Open this first: who needs you, and the commonest faults".into(),
        ],
        [place(results::MARKS), "The marks, for a spreadsheet".into()],
        [place(results::FEEDBACK), "A page to hand back to each student".into()],
    ];
    let files = table(console.look, &[Align::Left; 2], &files);
    console.say(format_args!("{}\n", summary(console.look, reports)))?;
    let doubts =
        Vec::from_iter(reports.iter().map(|it| &it.label).filter(|it| !it.note.is_empty()));
    for label in &doubts {
        console.tell(NOTICE, format_args!("{}: {}", label.program, label.note))?;
    }
    console.say(format_args!("{}{files}", if doubts.is_empty() { "" } else { "\n" }))
}

/// In a class, only what needs attention is listed.
fn checklist(console: &Console, report: &Report, in_full: bool) -> io::Result<()> {
    let look = console.look;
    console.say(format_args!(
        "{}: {}",
        look.paint(STRONG, &report.label.program),
        verdict(look, report.verdict)
    ))?;
    if !report.label.note.is_empty() {
        console.tell(NOTICE, &report.label.note)?;
    }
    let causes =
        report.by_cause(|item| if in_full { item.applies } else { item.needs_attention() });
    let row = |cause: &Vec<&Item>| {
        let item = cause[0];
        let advice = if item.required { "" } else { " (advice)" };
        let checks = name(item.id) + &look.paint(FAINT, advice);
        let also = match &cause[1..] {
            [] => String::new(),
            others => format!(" The same goes for {}.", names(others)),
        };
        [verdict(look, item.verdict), checks, format!("{}{also}", item.detail)]
    };
    if !causes.is_empty() {
        console.say(table(look, &[Align::Left; 3], &causes.iter().map(row).collect::<Vec<_>>()))?;
    }
    for cause in causes.iter().filter(|cause| in_full || cause.iter().any(|item| item.required)) {
        transcript(console, &names(cause), &cause[0].transcript)?;
    }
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
    // Not wrapped, since it is evidence.
    transcript.0.iter().try_for_each(|line| match line.is_telling {
        true => writeln!(io::stdout(), "  > {}", console.look.paint(NOTICE, &line.text)),
        false => writeln!(io::stdout(), "  | {}", line.text),
    })
}

fn names(items: &[&Item]) -> String {
    items.iter().map(|item| name(item.id)).collect::<Vec<_>>().join(", ")
}

fn summary(look: Look, reports: &[Report]) -> String {
    let heading = ["Program", "Verdict", "Mark", "Not passed"].map(|text| look.paint(FAINT, text));
    let rows = reports.iter().map(|report| {
        let others =
            report.by_cause(|item| item.required && item.verdict != Verdict::Pass).concat();
        // Without a game, nothing else could be checked.
        let others = if report.mark.points.number() == 0.0 {
            &others[..others.len().min(1)]
        } else {
            &others
        };
        let score = format!("{} of {}", report.mark.points, report.mark.max);
        [report.label.program.clone(), verdict(look, report.verdict), score, names(others)]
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
    look.paint(style, name(verdict))
}
