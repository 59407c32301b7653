//! Reports for other programs to read.

use serde_json::{Value, json};

use crate::assignment::Check;
use crate::check::report::{Item, Report, Verdict, excerpt};
use crate::marks::Marked;
use crate::text::sheet;

pub fn json(class: &[Marked]) -> Value {
    let check = |item: &Item| {
        json!({
            "id": item.id.to_string(),
            "verdict": item.verdict.name(),
            "required": item.required,
            "applies": item.applies,
            "detail": item.detail(),
            "remedy": item.remedy,
            "transcript": item.transcript.to_string(),
            "where": place(item),
            "worth": item.worth,
        })
    };
    let program = |Marked { student, report, .. }: &Marked| {
        let tally = report.tally();
        let mut all = json!({
            "program": student.program,
            "student": student.name,
            "id": student.id,
            "late": student.late,
            "platform": student.platform,
            "attachment": student.attachment,
            "is_group": student.is_group,
            "file": report.file,
            "note": report.note,
            "verdict": report.verdict().name(),
            "points": tally.points,
            "pending": tally.pending,
            "max": tally.max,
            "launches": report.launches,
            "pasted_rounds": report.pasted_rounds,
            "checks": Value::from_iter(report.checks.iter().map(check)),
        });
        for (key, value) in [("titled", &student.titled), ("section", &student.section)] {
            value.iter().for_each(|value| all[key] = json!(value));
        }
        all
    };
    json!({ "programs": Value::from_iter(class.iter().map(program)) })
}

fn place(item: &Item) -> Option<Value> {
    item.place.as_ref().map(|place| json!({ "file": place.file, "line": place.line }))
}

/// A row for each program and a column for each check.
pub fn csv(class: &[Marked]) -> String {
    let line = |program: &str, verdict: &str, checks: Vec<String>, notes: &str| {
        let cells = [program, verdict].map(str::to_owned).into_iter().chain(checks);
        sheet::join(&Vec::from_iter(cells.chain([notes.to_owned()]).map(sheet::guard)), b',') + "\n"
    };
    let ids = class.iter().take(1).flat_map(|marked| &marked.report.checks);
    let header = line("program", "verdict", ids.map(|item| item.id.to_string()).collect(), "notes");
    let rows = class.iter().map(|Marked { student, report, .. }| {
        let causes = report.by_cause(Item::needs_attention);
        let notes = causes.iter().flat_map(|cause| [cause[0].detail(), cause[0].remedy.clone()]);
        let notes = Vec::from_iter(notes.filter(|note| !note.is_empty())).join(" ");
        let verdicts = report.checks.iter().map(|item| item.verdict.name().to_owned()).collect();
        line(&student.program, report.verdict().name(), verdicts, &notes)
    });
    header + &rows.collect::<String>()
}

/// Gradescope's `results.json`. It knows only passed and failed, and takes 0 of 0 for passed,
/// so each test has a status, and its name holds the real verdict. A check that does not apply
/// is left out, since one hidden test would hide the total.
pub fn gradescope(&Marked { student, report, .. }: &Marked) -> Value {
    let test = |item: &Item| {
        let code = item.place.as_ref().map(|place| {
            let line = |(text, is_it)| format!("\n{} {text}", if is_it { ">" } else { " " });
            let lines = String::from_iter(excerpt(place, &report.code).into_iter().map(line));
            format!("{} {}:{lines}", place.role, place.name())
        });
        json!({
            "name": format!("{}: {}", item.id, item.verdict.name()),
            "score": item.earned(),
            "max_score": item.worth,
            "status": if item.verdict == Verdict::Pass { "passed" } else { "failed" },
            "output": format!("{}\n\n{}\n\n{}", item.detail(), item.transcript, code.unwrap_or_default()).trim_end(),
            "output_format": "text",
            "visibility": "visible",
            "extra_data": { "where": place(item) },
        })
    };
    let (Report { note, checks, .. }, tally) = (report, report.tally());
    let runs = report.item(Check::Runs).filter(|runs| runs.verdict != Verdict::Pass);
    let pending = format!("Points still to be decided by your teacher: {}.", tally.pending);
    let output = [
        Some(format!("{}: {}", student.program, report.verdict().name())),
        Some(note.clone()).filter(|note| !note.is_empty()),
        runs.map(|runs| runs.detail()),
        report.pasted_rounds.clone(),
        checks.iter().any(Item::is_open).then_some(pending),
    ];
    json!({
        "score": tally.points,
        "output": Vec::from_iter(output.into_iter().flatten()).join("\n"),
        "output_format": "text",
        "tests": checks.iter().filter(|item| item.applies).map(test).collect::<Vec<_>>(),
    })
}
