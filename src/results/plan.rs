//! What a check does with each row of the results. It only plans, and touches no file.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::roll::{Answers, Whose, identify, is_among, new_slug};
use crate::check::report::{Report, Verdict};
use crate::marks::{Handed, Row, Surveyed};
use crate::submission::{Handing, Piece, Student, Work};
use crate::text::quoted;

/// The reports that still hold, by the slug and the digest of what was handed in.
pub type Known = HashMap<(String, String), Report>;

pub enum Step {
    Keep(Report),
    Check(Work),
    /// From the files in the results.
    CheckAgain,
}

pub struct Planned {
    pub student: Student,
    pub handed: Handed,
    /// The files that have arrived, in the order of the `handed` ones.
    pub arrived: Vec<Piece>,
    pub step: Step,
}

/// Whose rows change, by name.
#[derive(Default)]
pub struct News {
    pub added: Vec<String>,
    pub changed: Vec<String>,
    /// The results have later work of theirs than has arrived.
    pub outdated: Vec<String>,
    /// Nothing has arrived from them.
    pub absent: Vec<String>,
    pub removed: Vec<String>,
}

/// An error is a whole message.
pub fn plan(
    old: &[Row],
    given: Vec<(Student, Surveyed)>,
    mut known: Known,
    answers: &Answers,
) -> Result<(Vec<Planned>, News), String> {
    let is_there = |name: &&String| old.iter().any(|row| is_among(row, &[(*name).clone()]));
    if let Some(name) = answers.remove.iter().find(|name| !is_there(name)) {
        return Err(format!("nobody in the results is called {}", quoted(name)));
    }
    let arrivals = Vec::from_iter(given.iter().map(|(student, it)| (student, &*it.digest)));
    let whose = identify(&arrivals, old, answers)?;
    let mut slugs = HashSet::from_iter(old.iter().map(|row| row.handed.slug.clone()));
    let (mut rows, mut news) = (Vec::new(), News::default());
    for ((student, surveyed), whose) in given.into_iter().zip(whose) {
        let (student, handed) = match whose {
            Whose::Outdated => {
                news.outdated.push(student.name);
                continue;
            }
            Whose::Known(row) if is_among(row, &answers.remove) => continue,
            Whose::Known(Row { student: before, handed, .. }) => {
                let is_changed = handed.digest != surveyed.digest;
                news.changed.extend(is_changed.then(|| student.name.clone()));
                let handed = Handed::of(&surveyed, handed.slug.clone(), Some(handed));
                (as_before(student, before, is_changed), handed)
            }
            Whose::Newcomer => {
                let student = set_apart(student, old);
                news.added.push(student.name.clone());
                let slug = new_slug(&student, &mut slugs);
                (student, Handed::of(&surveyed, slug, None))
            }
        };
        let report = known.remove(&key(&handed)).filter(|it| stands_for(it, &surveyed.work));
        let step = report.map_or(Step::Check(surveyed.work), Step::Keep);
        rows.push(Planned { student, handed, arrived: surveyed.own, step });
    }
    let arrived = HashSet::<_>::from_iter(rows.iter().map(|row| row.handed.slug.clone()));
    for row in old.iter().filter(|it| !arrived.contains(&it.handed.slug)) {
        let (student, handed) = (row.student.clone(), row.handed.clone());
        if is_among(row, &answers.remove) {
            news.removed.push(handed.slug);
            continue;
        }
        news.absent.extend((!news.outdated.contains(&student.name)).then(|| student.name.clone()));
        let step = known.remove(&key(&handed)).map_or(Step::CheckAgain, Step::Keep);
        rows.push(Planned { student, handed, arrived: Vec::new(), step });
    }
    Ok((rows, news))
}

pub fn key(handed: &Handed) -> (String, String) {
    (handed.slug.clone(), handed.digest.clone())
}

/// A command may have changed unseen, and a tool that was missing may be there now.
fn stands_for(report: &Report, work: &Work) -> bool {
    let was_not_run = report.launches == 0 && report.verdict() == Verdict::Unknown;
    !was_not_run && !matches!(work.handing, Handing::Command(_))
}

/// A smaller download may show no section, or split a platform's title in another place. And the
/// same files in another folder may be a namesake's copy, so they do not move the student there.
fn as_before(new: Student, before: &Student, is_changed: bool) -> Student {
    let origin = before.origin.clone().filter(|_| !is_changed).or(new.origin.clone());
    let attempt = if is_changed { new.attempt } else { new.attempt.max(before.attempt) };
    let is_named_better = before.titled.is_some() || before.section.is_some();
    Student { origin, attempt, ..if is_named_better { before.clone() } else { new } }
}

/// A newcomer whose name is taken goes by their folder too.
fn set_apart(student: Student, old: &[Row]) -> Student {
    let folder = student.origin.as_ref().and_then(|it| Path::new(it).file_stem()?.to_str());
    match folder.filter(|_| old.iter().any(|row| row.student.name == student.name)) {
        Some(folder) => Student { section: Some(folder.to_owned()), ..student.clone() }
            .renamed(&format!("{folder}/{}", student.name)),
        None => student,
    }
}
