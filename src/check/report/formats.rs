//! Reports for other programs to read.

use serde_json::{Value, json};

use super::checklist::Report;
use super::code::excerpt;
use super::item::{Item, Verdict, name};
use crate::check::id::Check;
use crate::text::sheet;

/// The checks whose columns stand before the notes. Later ones follow, so that no column moves.
const BEFORE_THE_NOTES: usize = 12;

pub fn json(reports: &[Report]) -> Value {
    let check = |item: &Item| {
        json!({
            "id": item.id,
            "verdict": item.verdict,
            "required": item.required,
            "applies": item.applies,
            "detail": item.detail,
            "remedy": item.remedy,
            "transcript": item.transcript.to_string(),
            "where": place(item),
            "worth": item.worth,
        })
    };
    let program = |report: &Report| {
        let (mut all, mark) = (json!(report.label), report.mark());
        for (key, value) in [
            ("verdict", json!(report.verdict)),
            ("points", json!(mark.points)),
            ("pending", json!(mark.pending)),
            ("max", json!(mark.max)),
            ("launches", json!(report.launches)),
            ("pasted_rounds", json!(report.pasted_rounds)),
            ("checks", report.checks.iter().map(check).collect()),
        ] {
            all[key] = value;
        }
        all
    };
    json!({ "programs": Value::from_iter(reports.iter().map(program)) })
}

fn place(item: &Item) -> Option<Value> {
    item.place.as_ref().map(|place| json!({ "file": place.file, "line": place.line }))
}

/// A row for each program and a column for each check.
pub fn csv(reports: &[Report]) -> String {
    let line = |first: [String; 2], mut checks: Vec<String>, notes: String| {
        checks.insert(BEFORE_THE_NOTES, notes);
        row(first.into_iter().chain(checks)) + "\n"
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
        line([report.label.program.clone(), name(report.verdict)], verdicts, notes.join(" "))
    });
    header + &rows.collect::<String>()
}

fn row(cells: impl Iterator<Item = String>) -> String {
    sheet::join(&Vec::from_iter(cells.map(sheet::guard)), b',')
}

/// Gradescope's `results.json`. It knows only passed and failed, and takes 0 of 0 for passed,
/// so each test has a status, and its name holds the real verdict. A check that does not apply
/// is left out, since one hidden test would hide the total.
pub fn gradescope(report: &Report) -> Value {
    let test = |item: &Item| {
        let code = item.place.as_ref().map(|place| {
            let line = |(text, is_it)| format!("\n{} {text}", if is_it { ">" } else { " " });
            let lines = String::from_iter(excerpt(place, &report.code).into_iter().map(line));
            format!("{} {}:{lines}", place.role, place.name())
        });
        json!({
            "name": format!("{}: {}", name(item.id), name(item.verdict)),
            "score": item.earned(),
            "max_score": item.worth,
            "status": if item.verdict == Verdict::Pass { "passed" } else { "failed" },
            "output": format!("{}\n\n{}\n\n{}", item.detail, item.transcript, code.unwrap_or_default()).trim_end(),
            "output_format": "text",
            "visibility": "visible",
            "extra_data": { "where": place(item) },
        })
    };
    let (Report { label, verdict, checks, .. }, mark) = (report, report.mark());
    let runs = report.item(Check::Runs).filter(|runs| runs.verdict != Verdict::Pass);
    let pending = format!("Points still to be decided by your teacher: {}.", mark.pending);
    let output = [
        Some(format!("{}: {}", label.program, name(verdict))),
        Some(label.note.clone()).filter(|note| !note.is_empty()),
        runs.map(|runs| runs.detail.clone()),
        report.pasted_rounds.clone(),
        checks.iter().any(Item::is_open).then_some(pending),
    ];
    json!({
        "score": mark.points,
        "output": Vec::from_iter(output.into_iter().flatten()).join("\n"),
        "output_format": "text",
        "tests": checks.iter().filter(|item| item.applies).map(test).collect::<Vec<_>>(),
    })
}
