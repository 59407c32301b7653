//! The checker's reports, for people. This is where `check` meets `terminal`.

use std::io::{self, Write};

use crate::check::report::{Item, Report, Verdict, name};
use crate::terminal::Console;
use crate::terminal::look::{BAD, FAINT, GOOD, Look, NOTICE, STRONG};
use crate::terminal::table::{Align, table};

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

/// In a class, only what needs attention is listed.
fn checklist(console: &Console, report: &Report, in_full: bool) -> io::Result<()> {
    let look = console.look;
    console.say(format_args!(
        "{}: {}",
        look.paint(STRONG, &report.program),
        verdict(look, report.verdict)
    ))?;
    let mut items: Vec<&Item> =
        report.checks.iter().filter(|item| in_full || item.needs_attention()).collect();
    // A program that cannot be played has one reason for every check.
    items.dedup_by(|a, b| a.detail == b.detail && a.transcript == b.transcript);
    let row = |item: &&Item| {
        let advice = if item.required { "" } else { " (advice)" };
        [
            verdict(look, item.verdict),
            name(item.id) + &look.paint(FAINT, advice),
            item.detail.clone(),
        ]
    };
    if !items.is_empty() {
        console.say(table(look, &[Align::Left; 3], &items.iter().map(row).collect::<Vec<_>>()))?;
    }
    for item in
        items.iter().filter(|item| !item.transcript.is_empty() && (in_full || item.required))
    {
        console.say(format_args!("\n  Transcript for {}:", name(item.id)))?;
        // Not wrapped, since it is evidence.
        item.transcript.lines().try_for_each(|line| writeln!(io::stdout(), "  | {line}"))?;
    }
    Ok(())
}

fn summary(look: Look, reports: &[Report]) -> String {
    let heading =
        ["Program", "Verdict", "Passed", "Not passed"].map(|text| look.paint(FAINT, text));
    let rows = reports.iter().map(|report| {
        let required = report.checks.iter().filter(|item| item.required);
        let (passed, others): (Vec<_>, Vec<_>) =
            required.partition(|item| item.verdict == Verdict::Pass);
        let others: Vec<String> = others.iter().map(|item| name(item.id)).collect();
        let score = format!("{} of {}", passed.len(), passed.len() + others.len());
        [report.program.clone(), verdict(look, report.verdict), score, others.join(", ")]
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
