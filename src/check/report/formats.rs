//! Reports for other programs to read.

use serde_json::{Value, json};

use super::checklist::Report;
use super::code::excerpt;
use super::item::{Item, Verdict, name};
use crate::check::assignment::{Assignment, Standing};
use crate::check::id::Check;
use crate::text::{printable, sheet};

/// The checks whose columns stand before the notes. Later ones follow, so that no column moves.
const BEFORE_THE_NOTES: usize = 12;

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

/// The sheet that a teacher finishes. Excel needs its first character to read it as UTF-8.
pub fn marks(reports: &[Report], assignment: &Assignment) -> String {
    let mut checks = Vec::from_iter(Check::all());
    checks.retain(|&check| assignment.standing(check) != Standing::Skipped);
    checks.sort_by_key(|&check| (assignment.standing(check), check.reading_order()));
    let first = ["student", "id", "late", "points", "pending", "max", "verdict", "file"];
    let header = first.map(String::from).into_iter().chain(checks.iter().map(name));
    let header = row(header.chain(assignment.by_hand.iter().map(|thing| printable(thing))));
    let rows = reports.iter().map(|Report { label, mark, verdict, checks: items, .. }| {
        let late = label.student.late.map_or("", |late| if late { "yes" } else { "no" });
        let who = [
            sheet::guard_name(label.student.name.clone()),
            label.student.id.clone(),
            late.to_owned(),
        ];
        let points = [mark.points, mark.pending, mark.max].map(|points| points.to_string());
        let verdicts = checks.iter().map(|&check| match &items[check as usize] {
            item if !item.applies => String::new(),
            item if item.is_absent && !item.required => "absent".to_owned(),
            item => name(item.verdict),
        });
        let cells =
            who.into_iter().chain(points).chain([name(verdict), sheet::guard(label.file.clone())]);
        let by_hand = assignment.by_hand.iter().map(|_| String::new());
        sheet::join(&Vec::from_iter(cells.chain(verdicts).chain(by_hand)), b',')
    });
    [format!("\u{feff}{header}")].into_iter().chain(rows).map(|row| row + "\r\n").collect()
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
            "extra_data": { "where": item.place },
        })
    };
    let Report { label, mark, verdict, checks, .. } = report;
    let runs = Some(&checks[Check::Runs as usize]).filter(|runs| runs.verdict != Verdict::Pass);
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
