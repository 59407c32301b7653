//! `marks.csv`.

use crate::assignment::{Assignment, Check, Points, Standing};
use crate::check::report::Verdict;
use crate::marks::mark::Marked;
use crate::text::printable;
use crate::text::sheet::{guard, guard_name, join};

const FIRST: [&str; 8] = ["student", "id", "late", "points", "pending", "max", "verdict", "file"];

/// Excel needs its first character to read it as UTF-8.
pub fn marks(class: &[Marked], assignment: &Assignment) -> String {
    let mut checks = Vec::from_iter(assignment.checks());
    checks.retain(|&check| assignment.standing(check) != Standing::Skipped);
    checks.sort_by_key(|&check| assignment.standing(check));
    let categories = assignment.rubric.categories().iter().map(|category| &category.name);
    let mut header = Vec::from(FIRST.map(String::from));
    header.extend(checks.iter().map(|check| guard(check.to_string())));
    header.extend(assignment.by_hand.iter().chain(categories).map(|it| guard(printable(it))));
    header.extend(["total", "out_of"].map(String::from));
    let rows = [header].into_iter().chain(class.iter().map(|&marked| row(marked, &checks)));
    "\u{feff}".to_owned() + &String::from_iter(rows.map(|cells| join(&cells, b',') + "\r\n"))
}

fn row(marked: Marked, checks: &[Check]) -> Vec<String> {
    let tally = marked.for_checks();
    let number = |points: Option<Points>| points.map(|it| it.to_string()).unwrap_or_default();
    let verdict = |&check: &Check| match marked.report.item(check).filter(|item| item.applies) {
        None => String::new(),
        Some(item) => match marked.verdict_of(item) {
            Verdict::Unknown if item.is_absent => "absent".to_owned(),
            verdict => verdict.name().to_owned(),
        },
    };
    let late = marked.student.late.map_or("", |late| if late { "yes" } else { "no" });
    let name = guard_name(marked.name().to_owned());
    let mut cells = vec![name, guard(marked.student.id.clone()), late.to_owned()];
    cells.extend([tally.points, tally.pending, tally.max].map(|points| points.to_string()));
    cells.extend([marked.verdict().name().to_owned(), guard(marked.report.file.clone())]);
    cells.extend(checks.iter().map(verdict));
    cells.extend(marked.assignment.by_hand.iter().map(|_| String::new()));
    let categories = marked.parts().into_iter().filter(|part| part.category.is_some());
    cells.extend(categories.map(|part| number(part.earned)));
    cells.extend([marked.final_total(), Some(marked.out_of())].map(number));
    cells
}
