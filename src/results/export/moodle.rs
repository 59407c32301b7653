//! Moodle's grading worksheet. Its headings are in the teacher's language, so a column is known by
//! its place and by what it holds. The columns are these, and those in brackets may be missing:
//!
//! Identifier, (name, address), status, (three dates), (group), (marker), grade, maximum, (state of
//! the workflow), whether it can be changed, time of the submission, (pasted text), time of the
//! grade, (comment), (outcomes).

use super::layout::{File, Layout, Person, Platform, Reading};
use super::sheet::{Sheet, number};
use crate::marks::Marked;
use crate::text::trim;

const MOODLE: Platform = Platform {
    name: "Moodle",
    takes_more_than_max: false,
    has_lasting_ids: false,
    feedback,
    steps: [
        "in the assignment's submissions, choose \"Upload grading worksheet\" first, and tick \"Allow updating records that have been modified more recently in Moodle than in the spreadsheet\"",
        "then choose \"Upload multiple feedback files in a zip\"",
    ],
};

const BY_GROUP: &str =
    "Only the groups' names tie this sheet to the results. Be sure that it is this class's.";
const WORKFLOW: &str =
    "The assignment has a marking workflow, so students see nothing until you release it.";

pub fn layout(sheet: &Sheet, class: &[Marked], wanted: Option<&str>) -> Reading {
    let is_for_grades = |&column: &usize| {
        sheet.mostly(column, is_a_grade) && sheet.mostly(column + 1, |it| number(it) > Some(0.0))
    };
    // Every worksheet has four columns after the grade.
    let grades = Vec::from_iter((2..sheet.headings.len().saturating_sub(4)).filter(is_for_grades));
    let is_one = sheet.mostly(0, |cell| id(cell).is_some()) && !grades.is_empty();
    is_one.then(|| sheet.choose(&grades, wanted).and_then(|grade| around(sheet, class, grade)))
}

/// The layout around the column of the grades.
fn around(sheet: &Sheet, class: &[Marked], grade: usize) -> Result<Layout, String> {
    let max = sheet.column(grade + 1).find_map(number).unwrap_or_default();
    sheet.verify(0, |cell| id(cell).is_some(), "which is no participant's number")?;
    sheet.verify(grade, is_a_grade, "which is no grade")?;
    sheet.verify(grade + 1, |cell| number(cell) == Some(max), "unlike the first row")?;
    let is_a_name = |cell: &str| class.iter().any(|it| as_in_a_zip(cell) == as_in_a_zip(it.name()));
    // Under blind marking, the identifier is all the name there is.
    let is_blind =
        grade == 2 || sheet.column(0).any(|it| is_a_name(it.trim_end_matches(char::is_numeric)));
    let name = usize::from(!is_blind);
    let address = (name..grade).rfind(|&column| sheet.column(column).any(|it| it.contains('@')));
    let is_in_words =
        |&column: &usize| sheet.column(column).all(|it| it.contains(char::is_alphabetic));
    let status = (address.unwrap_or(name) + 1..grade).find(is_in_words).unwrap_or(grade - 1);
    let group = (status + 1..grade).find(|&column| sheet.column(column).any(is_a_name));
    let mut times = (grade + 3..sheet.headings.len()).filter(|&it| sheet.column(it).all(is_a_time));
    let (lock, graded) = (times.next().unwrap_or(grade + 3) - 1, times.next());
    let last = graded.unwrap_or(sheet.headings.len() - 1);
    let comment = Some(last + 1).filter(|&column| is_for_comments(sheet, column));
    let person = |(row, cells): (usize, &Vec<String>)| Person {
        row,
        id: id(trim(&cells[0])).unwrap_or_default().to_owned(),
        name: trim(&cells[name]).to_owned(),
        group: group.map(|group| trim(&cells[group]).to_owned()),
    };
    // A grade that is locked is skipped.
    let locks = Some(lock).filter(|&it| sheet.column(it).min() != sheet.column(it).max());
    let cautions = [group.map(|_| BY_GROUP), (lock > grade + 2).then_some(WORKFLOW)];
    Ok(Layout {
        platform: &MOODLE,
        people: sheet.rows.iter().enumerate().map(person).collect(),
        grade,
        comment,
        statuses: [status].into_iter().chain(locks).collect(),
        max,
        columns: (0..=comment.unwrap_or(last)).collect(),
        leading: Vec::new(),
        cautions: cautions.into_iter().flatten().collect(),
    })
}

/// The last column may be that of the outcomes, whose names begin every cell.
fn is_for_comments(sheet: &Sheet, column: usize) -> bool {
    let first_word = |cell: &str| cell.split_whitespace().next().map(str::to_owned);
    let Some(heading) = sheet.headings.get(column) else { return false };
    let mut words = sheet.column(column).map(first_word);
    let begin_alike =
        words.next().flatten().is_some_and(|first| words.all(|it| it.as_ref() == Some(&first)));
    let is_the_last = column + 1 == sheet.headings.len();
    heading == "Feedback comments" || heading != "Outcomes" && !(is_the_last && begin_alike)
}

fn is_a_grade(cell: &str) -> bool {
    cell.is_empty() || number(cell).is_some()
}

/// The 24 of "Participant 24".
fn id(identifier: &str) -> Option<&str> {
    let words = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(&identifier[words.len()..]).filter(|id| !id.is_empty() && !words.is_empty())
}

fn is_a_time(cell: &str) -> bool {
    cell == "-" || cell.chars().count() < 60 && cell.matches(char::is_numeric).count() >= 6
}

/// A group's name, as Moodle writes it in the name of a file.
pub fn as_in_a_zip(name: &str) -> String {
    let dropped = ['&', '"', '`', '|', '\'', ':', '\\', '/'];
    let kept = html_escape::encode_text(name).replace(dropped, "").replace('_', " ");
    Vec::from_iter(kept.split_whitespace()).join(" ")
}

fn feedback(marked: Marked, page: String) -> Option<File> {
    let id = Some(&marked.student.id).filter(|id| !id.is_empty())?;
    let name = format!("{}_{id}_assignsubmission_file_feedback.html", as_in_a_zip(marked.name()));
    Some((name, page.into()))
}

/// Moodle takes a comment for HTML, and a spreadsheet may take it for a formula.
pub fn comment(text: &str) -> String {
    let html = html_escape::encode_text(text).replace('\n', "<br>");
    let html = html.replace("  ", "&nbsp;&nbsp;");
    match html.chars().next().filter(|first| "=+-@".contains(*first)) {
        Some(first) => format!("&#{};{}", u32::from(first), &html[1..]),
        None => html,
    }
}
