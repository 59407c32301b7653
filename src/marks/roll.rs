//! Which submission is which student's, from one download to the next.

use std::collections::HashSet;

use super::error::Error;
use super::findings::Entry;
use crate::check::build::{Label, Student};

/// A platform's id outweighs a name, which can change.
pub fn is_same(one: &Student, other: &Student) -> bool {
    if one.titled.is_some() || other.titled.is_some() {
        return one.titled == other.titled;
    }
    let has_the_id = (&one.platform, &one.id) == (&other.platform, &other.id);
    let is_elsewhere =
        one.section.as_ref().zip(other.section.as_ref()).is_some_and(|(a, b)| a != b);
    let has_the_name = one.own_name() == other.own_name() && !is_elsewhere;
    has_the_id && (!one.id.is_empty() || has_the_name)
}

/// Gives a `label` the name that it must have beside the `old` entries. Its own is the one `before`.
pub fn rename(label: &mut Label, before: Option<&Entry>, old: &[Entry]) {
    let is_taken = || old.iter().any(|it| it.report.label.student.name == label.student.name);
    match (before.map(|entry| &entry.report.label), &label.student.section) {
        // A smaller download may show no section, or split Blackboard's title in another place.
        (Some(Label { program, student, .. }), _)
            if student.titled.is_some() || student.section.is_some() =>
        {
            (label.program, label.student) = (program.clone(), student.clone());
        }
        (None, Some(section)) if is_taken() => {
            label.program = format!("{section}/{}", label.student.name);
            label.student.name.clone_from(&label.program);
        }
        _ => {}
    }
}

/// The slug of each of the `given` students, who come with the digests of their files. It is that
/// of their `old` entry, or else a new one.
pub fn slugs(given: &[(&Student, &str)], old: &[Entry]) -> Result<Vec<String>, Error> {
    let mut taken = HashSet::from_iter(old.iter().map(|entry| entry.handed.slug.clone()));
    let mut claimed = HashSet::new();
    let mut slug = |&(student, digest): &(&Student, &str)| {
        let theirs =
            Vec::from_iter(old.iter().filter(|it| is_same(&it.report.label.student, student)));
        let namesakes = given.iter().filter(|(other, _)| is_same(other, student)).count();
        // Only their files can tell namesakes apart.
        let is_sure =
            |entry: &&&Entry| entry.handed.digest == digest || (theirs.len(), namesakes) == (1, 1);
        match theirs.iter().filter(is_sure).find(|entry| claimed.insert(&entry.handed.slug)) {
            Some(entry) => Ok(entry.handed.slug.clone()),
            None if theirs.is_empty() => Ok(new_slug(student, &mut taken)),
            None => Err(Error::Refused(format!(
                "more than one student is called {}, so it is unclear whose work has changed; nothing was run",
                student.name
            ))),
        }
    };
    given.iter().map(&mut slug).collect()
}

/// A name that is safe in a link, and its own on any system.
fn new_slug(student: &Student, taken: &mut HashSet<String>) -> String {
    let whole = format!("{:.40} {:.20}", student.name, student.id).to_lowercase();
    let words = whole.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.map(str::to_owned).reduce(|all, word| all + "-" + &word);
    let stem = stem.unwrap_or_else(|| "student".to_owned());
    let mut slugs = [stem.clone()].into_iter().chain((2..).map(|copy| format!("{stem}-{copy}")));
    slugs.find(|slug| taken.insert(slug.clone())).unwrap_or_default()
}
