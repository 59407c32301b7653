//! Which row of a sheet is which submission's. Where that is in doubt, there is no match.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use super::layout::{Layout, Person};
use super::moodle::as_in_a_zip;
use super::remark::Remark;
use crate::marks::Marked;

/// For each of the `layout`'s people, the place of their submission in the class.
pub fn matches(layout: &Layout, class: &[Marked]) -> Vec<Result<usize, Remark>> {
    let students = class.iter().map(|marked| &marked.student).enumerate();
    let students = students.filter(|(_, it)| it.platform.as_deref() == Some(layout.platform.name));
    let students = Vec::from_iter(students.map(|(place, it)| (place, it, as_in_a_zip(&it.name))));
    let groups = BTreeSet::from_iter(layout.people.iter().filter_map(|it| it.group.as_deref()));
    let groups = Vec::from_iter(groups.into_iter().map(as_in_a_zip));
    let one = |person: &Person| {
        let group = person.group.as_deref().map(as_in_a_zip);
        let fitting = students.iter().filter(|(_, student, as_a_group)| {
            group.as_ref().map_or(student.id == person.id, |group| group == as_a_group)
        });
        let is_borne_out = |name: &str| match &group {
            Some(group) => groups.iter().filter(|other| *other == group).count() == 1,
            None => layout.platform.has_lasting_ids || is_mostly_in(name, &person.name),
        };
        match Vec::from_iter(fitting)[..] {
            [] => Err(Remark::NoSubmission),
            [(place, student, _)] if is_borne_out(&student.name) => Ok(*place),
            _ => Err(Remark::Unclear),
        }
    };
    layout.people.iter().map(one).collect()
}

/// Whether most of a student's `name` is in that of a file, which has lost the spaces, the signs
/// and perhaps the accents, and may have a group's name in front.
pub fn is_mostly_in(in_a_file: &str, name: &str) -> bool {
    let letters =
        |text: &str| String::from_iter(text.nfkd().filter(|c| c.is_alphabetic())).to_lowercase();
    let (whole, words) = (letters(in_a_file), name.split([' ', ',', '-']).map(letters));
    let found = String::from_iter(words.filter(|word| whole.contains(word)));
    3 * found.len() >= 2 * letters(name).len()
}
