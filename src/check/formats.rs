//! Reports for other programs to read.

use serde_json::{Value, json};

use super::report::{Check, Item, Report, Verdict, name};
use crate::text::sheet;

/// A row for each program and a column for each check.
pub fn csv(reports: &[Report]) -> String {
    let header = ["program", "verdict"].map(str::to_owned).into_iter();
    let header = header.chain(Check::ALL.map(name)).chain(["notes".to_owned()]);
    let rows = reports.iter().map(|report| {
        let trouble = report.checks.iter().filter(|item| item.needs_attention());
        let mut notes: Vec<&str> = trouble.map(|item| item.detail.as_str()).collect();
        notes.dedup();
        let mut row = vec![report.program.clone(), name(report.verdict)];
        row.extend(report.checks.iter().map(|item| name(item.verdict)));
        row.push(notes.join(" "));
        row.into_iter().map(sheet::guard).collect()
    });
    let lines = std::iter::once(header.collect()).chain(rows);
    lines.map(|cells: Vec<String>| sheet::join(&cells, b',') + "\n").collect()
}

/// Gradescope's `results.json`. A required check is worth a point, unless it is
/// unknown: that is for the teacher to decide, and must not show as failed.
pub fn gradescope(report: &Report) -> Value {
    let counts = |item: &Item| item.required && item.verdict != Verdict::Unknown;
    let points = |item: &Item| u32::from(counts(item) && item.verdict == Verdict::Pass);
    let test = |item: &Item| {
        let mut test = json!({
            "name": format!("{}: {}", name(item.id), name(item.verdict)),
            "score": points(item),
            "max_score": u32::from(counts(item)),
            "output": format!("{}\n\n{}", item.detail, item.transcript).trim_end(),
            "output_format": "text",
            "visibility": "visible",
        });
        match item.verdict {
            Verdict::Pass => test["status"] = json!("passed"),
            Verdict::Fail => test["status"] = json!("failed"),
            Verdict::Warn | Verdict::Unknown => {}
        }
        test
    };
    json!({
        "score": report.checks.iter().map(points).sum::<u32>(),
        "output": format!("{}: {}", report.program, name(report.verdict)),
        "output_format": "text",
        "tests": report.checks.iter().map(test).collect::<Vec<_>>(),
    })
}
