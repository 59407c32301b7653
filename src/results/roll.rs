//! Which work is which student's, from one download to the next.
//!
//! Work never changes its owner, and never goes back in time. Where that is in doubt, the teacher
//! is asked.

use std::collections::HashSet;

use crate::marks::Row;
use crate::submission::Student;

/// What the teacher has said about students, each of whom is given by name or by slug.
#[derive(Clone, Default)]
pub struct Answers {
    /// The work that has arrived replaces theirs.
    pub same: Vec<String>,
    /// It is that of somebody else of their name.
    pub namesake: Vec<String>,
    /// It is to be left out.
    pub keep: Vec<String>,
    pub remove: Vec<String>,
}

/// A student, and the digest of the work that has arrived from them.
pub type Arrival<'a> = (&'a Student, &'a str);

#[derive(Clone, Copy)]
pub enum Whose<'a> {
    Newcomer,
    Known(&'a Row),
    /// The results have later work of theirs.
    Outdated,
}

/// One arrival, and all that bears on whose it is.
struct Case<'a, 'old> {
    student: &'a Student,
    digest: &'a str,
    /// The rows that may be this student's, and that no other arrival has taken.
    theirs: Vec<&'old Row>,
    given: &'a [Arrival<'a>],
    answers: &'a Answers,
}

/// An error is a question.
pub fn identify<'a>(
    given: &[Arrival],
    old: &'a [Row],
    answers: &Answers,
) -> Result<Vec<Whose<'a>>, String> {
    let mut found = Vec::from_iter(given.iter().map(|&(student, _)| {
        let is_later = |other: &Student| is_before(student, other) && student.may_be(other);
        given.iter().any(|(other, _)| is_later(other)).then_some(Whose::Outdated)
    }));
    let mut free = Vec::from_iter(old);
    // The surest ways come first, so that a namesake cannot take another's row.
    for way in [by_its_files, by_the_answers, by_id_or_place] {
        let open = given.iter().zip(&mut found).filter(|(_, whose)| whose.is_none());
        for (&(student, digest), whose) in open {
            let theirs = free.iter().copied().filter(|row| may_have(row, student, given)).collect();
            *whose = way(&Case { student, digest, theirs, given, answers });
            if let Some(Whose::Known(taken)) = whose {
                free.retain(|row| row.handed.slug != taken.handed.slug);
            }
        }
    }
    let open = given.iter().zip(&found).filter(|(_, whose)| whose.is_none());
    let open = Vec::from_iter(open.map(|(arrival, _)| arrival.0));
    Option::from_iter(found).ok_or_else(|| question(&open, &free, given))
}

fn by_its_files<'a>(case: &Case<'_, 'a>) -> Option<Whose<'a>> {
    let Case { student, digest, theirs, .. } = case;
    let same = theirs.iter().filter(|it| it.handed.digest == *digest && it.student.may_be(student));
    same.max_by_key(|row| row.student.origin == student.origin).map(|row| Whose::Known(row))
}

fn by_the_answers<'a>(case: &Case<'_, 'a>) -> Option<Whose<'a>> {
    let Case { student, theirs, answers, .. } = case;
    let among = |names: &[String]| theirs.iter().find(|row| is_among(row, names));
    let is_another = answers.namesake.iter().any(|it| slugged(it) == slugged(student.own_name()));
    let is_known_here = theirs.iter().any(|row| is_surely(&row.student, student));
    let same = among(&answers.same).map(|row| Whose::Known(row));
    same.or(among(&answers.keep).map(|_| Whose::Outdated))
        .or((is_another && !is_known_here).then_some(Whose::Newcomer))
}

fn by_id_or_place<'a>(case: &Case<'_, 'a>) -> Option<Whose<'a>> {
    let Case { student, digest, theirs, given, .. } = case;
    let is_them = |other: &Student| is_surely(other, student);
    let rivals = given.iter().filter(|(other, _)| is_them(other) && !is_before(other, student));
    // Without times, a platform's download is known to be old only if it was seen before.
    let was_seen = |row: &Row| row.handed.earlier.iter().any(|it| it == digest);
    match Vec::from_iter(theirs.iter().filter(|row| is_them(&row.student)))[..] {
        _ if theirs.is_empty() => Some(Whose::Newcomer),
        [row] if rivals.count() == 1 => match (student.attempt, row.student.attempt) {
            (Some(new), Some(old)) if new < old => Some(Whose::Outdated),
            (Some(_), Some(_)) => Some(Whose::Known(row)),
            _ if student.platform.is_some() && was_seen(row) => Some(Whose::Outdated),
            (None, None) => Some(Whose::Known(row)),
            _ => None,
        },
        _ => None,
    }
}

/// A group's work comes under the id of whichever member handed it in, but keeps its name.
fn may_have(row: &Row, student: &Student, given: &[Arrival]) -> bool {
    let has_the_name = row.student.name == student.name && student.attachment.is_some();
    row.student.may_be(student) || has_the_name && !given.iter().any(|it| row.student.may_be(it.0))
}

/// Only a group's name keeps its digits and underscores.
fn is_surely(one: &Student, other: &Student) -> bool {
    let is_a_group = other.attachment.is_some() && !other.name.chars().all(char::is_alphabetic);
    one.origin == other.origin && (one.may_be(other) || is_a_group && one.name == other.name)
}

fn is_before(one: &Student, other: &Student) -> bool {
    one.attempt.zip(other.attempt).is_some_and(|(one, other)| one < other)
}

fn question(open: &[&Student], free: &[&Row], given: &[Arrival]) -> String {
    let mut text = "it is unclear whose work has arrived, so nothing was run. Run the same command again, with one answer for each:".to_owned();
    let from = |it: &Student| it.origin.as_ref().map_or(String::new(), |it| format!(" from {it}"));
    for student in open {
        text += &format!("\n{}{}", student.name, from(student));
        for row in free.iter().filter(|row| may_have(row, student, given)) {
            let (slug, name, place) = (&row.handed.slug, &row.student.name, from(&row.student));
            text += &format!("\n  --same {slug}  if it replaces the work of {name}{place}");
            text += &format!("\n  --keep {slug}  if it is to be left out");
        }
        if !free.iter().any(|row| !student.id.is_empty() && row.student.may_be(student)) {
            let name = slugged(student.own_name());
            text += &format!("\n  --namesake {name}  if it is another student's");
        }
    }
    text
}

/// Whether one of the `names` is that of this `row`.
pub fn is_among(row: &Row, names: &[String]) -> bool {
    names.iter().any(|name| slugged(name) == row.handed.slug || *name == row.student.name)
}

/// A name that is safe in a link, and its own on any system.
pub fn new_slug(student: &Student, taken: &mut HashSet<String>) -> String {
    let stem = slug_of(student);
    let mut slugs = [stem.clone()].into_iter().chain((2..).map(|copy| format!("{stem}-{copy}")));
    slugs.find(|slug| taken.insert(slug.clone())).unwrap_or_default()
}

pub fn slug_of(student: &Student) -> String {
    slugged(&format!("{:.40} {:.20}", student.name, student.id))
}

fn slugged(text: &str) -> String {
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_owned).reduce(|all, word| all + "-" + &word).unwrap_or("student".to_owned())
}
