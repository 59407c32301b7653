//! Moodle's grading worksheet. Its headings are in the teacher's language, so a column is known by
//! its place and by what it holds. The columns are these, and those in brackets may be missing:
//!
//! Identifier, (name, address), status, (group), grade, maximum, whether it can be changed, time of
//! the submission, (pasted text), time of the grade, (comment).

use super::sheet::{Layout, Link, Person, Platform, Sheet, number};
use crate::marks::mark::Marked;
use crate::marks::pages;
use crate::text::trim;

const MOODLE: Platform = Platform {
    name: "Moodle",
    takes_more_than_max: false,
    is_a_group: |_| false,
    feedback,
    steps: [
        "in the assignment's submissions, choose \"Upload grading worksheet\". This must come first, or Moodle skips rows",
        "then choose \"Upload multiple feedback files in a zip\"",
    ],
};

/// The columns that every worksheet has after the grade.
const AFTER_THE_GRADE: usize = 4;

/// `None` if it is no worksheet.
pub fn layout(
    sheet: &Sheet,
    class: &[Marked],
    wanted: Option<&str>,
) -> Option<Result<Layout, String>> {
    let ids: Vec<&str> = sheet.column(0).map(id).collect::<Option<_>>()?;
    let grades = Vec::from_iter(
        (2..sheet.headings.len().saturating_sub(AFTER_THE_GRADE))
            .filter(|&grade| max(sheet, grade).is_some()),
    );
    let layout = |grade: usize| {
        let is_a_team =
            |cell: &str| class.iter().any(|it| as_in_a_zip(cell) == as_in_a_zip(it.name()));
        let group = (2..grade).rfind(|&column| sheet.column(column).any(is_a_team));
        let status = group.unwrap_or(grade) - 1;
        // Under blind marking, the identifier is all the name there is.
        let name = if status == 1 { 0 } else { 1 };
        let person = |(row, (cells, id)): (usize, (&Vec<String>, &&str))| Person {
            row,
            name: trim(&cells[name]).to_owned(),
            link: match group {
                Some(group) => Link::Group(trim(&cells[group]).to_owned()),
                None => Link::Id { id: (*id).to_owned(), names: cells[..=name].to_vec() },
            },
        };
        let last = sheet.headings.len() - 1;
        Layout {
            platform: &MOODLE,
            people: sheet.rows.iter().zip(&ids).enumerate().map(person).collect(),
            grade,
            comment: (last > grade + AFTER_THE_GRADE && !sheet.column(last).all(is_a_time))
                .then_some(last),
            // A grade that is locked is skipped.
            statuses: [status]
                .into_iter()
                .chain(
                    Some(grade + 2).filter(|&at| sheet.column(at).min() != sheet.column(at).max()),
                )
                .collect(),
            max: max(sheet, grade).unwrap_or_default(),
        }
    };
    (!grades.is_empty()).then(|| sheet.choose(&grades, wanted).map(layout))
}

/// The 24 of "Participant 24".
fn id(identifier: &str) -> Option<&str> {
    let words = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(&identifier[words.len()..]).filter(|id| !id.is_empty() && !words.is_empty())
}

/// If `grade` is the column of the grades, the next one has their maximum in every row.
fn max(sheet: &Sheet, grade: usize) -> Option<f64> {
    let max = number(sheet.column(grade + 1).next()?).filter(|&max| max > 0.0)?;
    let holds_grades = sheet.column(grade).all(|cell| cell.is_empty() || number(cell).is_some());
    (holds_grades && sheet.column(grade + 1).all(|cell| number(cell) == Some(max))).then_some(max)
}

fn is_a_time(cell: &str) -> bool {
    cell == "-" || cell.chars().count() < 60 && cell.matches(char::is_numeric).count() >= 6
}

/// A group's name, as Moodle writes it in the name of a file.
pub fn as_in_a_zip(name: &str) -> String {
    let kept =
        name.replace(['&', '<', '>', '"', '`', '|', '\'', ':', '\\', '/'], "").replace('_', " ");
    Vec::from_iter(kept.split_whitespace()).join(" ")
}

fn feedback(marked: Marked) -> Option<(String, String)> {
    let id = Some(&marked.student.id).filter(|id| !id.is_empty())?;
    let name = format!("{}_{id}_assignsubmission_file_feedback.html", as_in_a_zip(marked.name()));
    Some((name, pages::feedback(marked)))
}

/// Moodle takes a comment for HTML, and a spreadsheet may take it for a formula.
pub fn comment(text: &str) -> String {
    let html = html_escape::encode_text(text).replace('\n', "<br>");
    match html.chars().next().filter(|first| "=+-@".contains(*first)) {
        Some(first) => format!("&#{};{}", u32::from(first), &html[1..]),
        None => html,
    }
}
