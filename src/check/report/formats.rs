//! Reports for other programs to read.

use serde_json::{Value, json};

use super::{Item, Report, Verdict, name};
use crate::check::id::Check;
use crate::text::sheet;

/// The checks whose columns stand before the notes. Later ones follow, so that no column moves.
const BEFORE_THE_NOTES: usize = 12;

/// A row for each program and a column for each check.
pub fn csv(reports: &[Report]) -> String {
    let line = |first: [String; 2], mut checks: Vec<String>, notes: String| {
        checks.insert(BEFORE_THE_NOTES, notes);
        let cells: Vec<String> = first.into_iter().chain(checks).map(sheet::guard).collect();
        sheet::join(&cells, b',') + "\n"
    };
    let header = line(
        ["program", "verdict"].map(String::from),
        Check::all().map(name).collect(),
        "notes".into(),
    );
    let rows = reports.iter().map(|report| {
        let causes = report.by_cause(Item::needs_attention);
        let notes = causes.iter().flat_map(|cause| [&cause[0].detail, &cause[0].remedy]);
        let notes: Vec<&str> = notes.map(String::as_str).filter(|note| !note.is_empty()).collect();
        let verdicts = report.checks.iter().map(|item| name(item.verdict)).collect();
        line([report.program.clone(), name(report.verdict)], verdicts, notes.join(" "))
    });
    header + &rows.collect::<String>()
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
