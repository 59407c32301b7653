//! Canvas's gradebook, which has a column for each assignment of the course.

use super::sheet::{Layout, Link, Person, Platform, Sheet, number};
use crate::marks::mark::Marked;
use crate::marks::pages;
use crate::text::{pattern, quoted, trim};

const CANVAS: Platform = Platform {
    name: "Canvas",
    takes_more_than_max: true,
    // Only a group's name keeps its underscores and digits.
    is_a_group: |name| !name.chars().all(char::is_alphabetic),
    feedback,
    steps: [
        "in Grades, choose \"Import\"",
        "on the assignment's page, choose \"Re-Upload Submissions\"",
    ],
};

/// `None` if it is no gradebook.
pub fn layout(sheet: &Sheet, wanted: Option<&str>) -> Option<Result<Layout, String>> {
    let ids =
        sheet.headings.iter().position(|heading| trim(heading) == "ID").filter(|&at| at > 0)?;
    let is_an_assignment =
        |&column: &usize| pattern(r" \(\d+\)$").is_match(trim(&sheet.headings[column]));
    let assignments = Vec::from_iter((0..sheet.headings.len()).filter(is_an_assignment));
    let person = |(row, id): (usize, &str)| {
        let name = trim(&sheet.rows[row][..ids].join(" ")).to_owned();
        Person { row, link: Link::Id { id: id.to_owned(), names: vec![name.clone()] }, name }
    };
    let layout = |grade: usize| {
        // The rows above the students have no id. Only "Points Possible" has a number.
        let mut leading = sheet.rows.iter().take_while(|cells| trim(&cells[ids]).is_empty());
        let max = leading.find_map(|cells| number(&cells[grade])).filter(|&max| max > 0.0);
        let max = max.ok_or_else(|| {
            format!(
                "{} has no \"Points Possible\" to scale the marks to",
                quoted(&sheet.headings[grade])
            )
        })?;
        let people =
            sheet.column(ids).enumerate().filter(|(_, id)| !id.is_empty()).map(person).collect();
        Ok(Layout { platform: &CANVAS, people, grade, comment: None, statuses: Vec::new(), max })
    };
    (!assignments.is_empty()).then(|| sheet.choose(&assignments, wanted).and_then(layout))
}

/// Canvas takes the first two numbers in the name for the ids. It shows the file under the name of
/// the student's own, so a page would not open as one.
fn feedback(marked: Marked) -> Option<(String, String)> {
    let student = &marked.student;
    let letters = String::from_iter(student.name.matches(char::is_alphabetic));
    let name = format!("{letters}_{}_{}_feedback.txt", student.id, student.attachment.as_ref()?);
    Some((name, pages::as_text(marked)))
}
