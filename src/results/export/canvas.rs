//! Canvas's gradebook, which has a column for each assignment of the course.

use super::layout::{File, Layout, Person, Platform, Reading, zipped};
use super::sheet::{Sheet, number};
use crate::marks::Marked;
use crate::submission::names::is_listed;
use crate::text::{html, pattern, quoted, trim};

const CANVAS: Platform = Platform {
    name: "Canvas",
    takes_more_than_max: true,
    has_lasting_ids: true,
    feedback,
    steps: [
        "in Grades, choose \"Import\"",
        "on the assignment's page, choose \"Re-Upload Submissions\"",
    ],
};

/// The headings after `ID` that say who a student is. Canvas posts every other cell that it is sent.
const IDENTITY: &str = "^(SIS .*|Integration ID|Root Account|Section)$";

/// The kinds of file that cannot hold a page of feedback.
const NO_FEEDBACK: &str = "gz tgz rar 7z ipynb pdf docx png jpg";

pub fn layout(sheet: &Sheet, wanted: Option<&str>) -> Reading {
    let headed = |text| {
        let fits = |&column: &usize| pattern(text).is_match(trim(&sheet.headings[column]));
        Vec::from_iter((0..sheet.headings.len()).filter(fits))
    };
    let (ids, assignments) = (headed("^ID$").into_iter().find(|&at| at > 0)?, headed(r" \(\d+\)$"));
    let person = |(row, id): (usize, &str)| {
        let name = trim(&sheet.rows[row][..ids].join(" ")).to_owned();
        (!id.is_empty()).then(|| Person { row, id: id.to_owned(), name, group: None })
    };
    let layout = |grade: usize| {
        let is_in_points = |cell: &str| !cell.to_lowercase().ends_with("complete");
        let why_not = "and a Complete/Incomplete assignment takes no points";
        sheet.verify(grade, is_in_points, why_not)?;
        // The rows above the students have no id. Only "Points Possible" has a number.
        let mut leading = 0..sheet.column(ids).take_while(|id| id.is_empty()).count();
        let max = |row: usize| Some((row, number(&sheet.rows[row][grade]).filter(|&it| it > 0.0)?));
        let heading = quoted(&sheet.headings[grade]);
        let no_max = format!("{heading} has no \"Points Possible\" to scale the marks to");
        let (row, max) = leading.find_map(max).ok_or(no_max)?;
        Ok(Layout {
            platform: &CANVAS,
            people: sheet.column(ids).enumerate().filter_map(person).collect(),
            grade,
            comment: None,
            statuses: Vec::new(),
            max,
            columns: (0..=ids).chain(headed(IDENTITY)).chain([grade]).collect(),
            leading: vec![row],
            cautions: Vec::new(),
        })
    };
    (!assignments.is_empty()).then(|| sheet.choose(&assignments, wanted).and_then(layout))
}

/// Canvas takes the first two numbers in the name for the ids. It shows the file under the name of
/// the student's own, so the file must be of that kind.
fn feedback(marked: Marked, page: String) -> Option<File> {
    let student = marked.student;
    let (kind, content) = match student.attachment_kind.as_deref() {
        Some("zip") => ("zip", zipped([("feedback.html".to_owned(), page.into())]).ok()?),
        Some(kind) if is_listed(kind, NO_FEEDBACK) => return None,
        _ => ("txt", html::text(&page.replace("<h2>", "<h2><br>")).into()),
    };
    let (letters, id) = (String::from_iter(student.name.matches(char::is_alphabetic)), &student.id);
    Some((format!("{letters}_{id}_{}_feedback.{kind}", student.attachment.as_ref()?), content))
}
