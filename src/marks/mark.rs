//! One student's mark: a pure function of the findings, the rubric and the decision.

use super::decision::{Adjustment, Decision, Fix};
use super::digest::{basis, digest};
use super::handed::Handed;
use crate::assignment::{Assignment, Category, Points};
use crate::check::report::{Item, Report, Tally, Verdict};
use crate::submission::Student;

/// One student's work, and what the checker found in it.
#[derive(Clone)]
pub struct Row {
    pub student: Student,
    pub handed: Handed,
    pub report: Report,
}

#[derive(Clone, Copy)]
pub struct Marked<'a> {
    pub student: &'a Student,
    pub handed: &'a Handed,
    /// What the checker found in the work, and the same with what a fix has settled.
    pub found: &'a Report,
    pub report: &'a Report,
    pub assignment: &'a Assignment,
    pub decision: Option<&'a Decision>,
    /// Whether points that the teacher gave for checks were for other work or other verdicts.
    pub is_outdated: bool,
}

/// A category of the rubric, or the checks that are in none.
pub struct Part<'a> {
    pub category: Option<&'a Category>,
    pub items: Vec<&'a Item>,
    /// `None` until a category with no checks has been marked.
    pub earned: Option<Points>,
    /// Whether the teacher gave those points to the category as a whole.
    pub is_given: bool,
}

/// The most urgent comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The submission or its findings have changed since the decision.
    Changed,
    Undecided,
    /// The mark is complete, but there is a note that the teacher has not seen.
    Noted,
    Done,
}

/// How many of a `class` need the teacher no more.
pub fn done(class: &[Marked]) -> usize {
    class.iter().filter(|marked| marked.status() == Status::Done).count()
}

impl<'a> Marked<'a> {
    /// Before the teacher has decided anything.
    pub fn new(row: &'a Row, assignment: &'a Assignment) -> Self {
        let Row { student, handed, report: found } = row;
        let (decision, is_outdated) = (None, false);
        Self { student, handed, found, report: found, assignment, decision, is_outdated }
    }

    pub fn with(self, decision: Option<&'a Decision>) -> Self {
        let changed = decision.filter(|it| self.has_changed_since(it));
        let is_outdated = changed.is_some_and(|it| it.ruled != Some(self.ruled(it)));
        let fix = decision.filter(|_| changed.is_none()).and_then(|it| it.fix.as_ref());
        Self { report: fix.map_or(self.found, |fix| &fix.report), decision, is_outdated, ..self }
    }

    fn has_changed_since(self, decision: &Decision) -> bool {
        let is_stale = |fix: &Fix| fix.rules != digest(&self.assignment.rules());
        decision.about != self.basis() || decision.fix.as_ref().is_some_and(is_stale)
    }

    /// Stands for the work, and for the verdicts that a `decision` rules on.
    pub fn ruled(self, decision: &Decision) -> String {
        let verdict = |&check| self.found.item(check).map(|item| item.verdict.name());
        digest(&(&self.handed.digest, Vec::from_iter(decision.checks.keys().map(verdict))))
    }

    /// The teacher's mended copy, if it counts.
    pub fn fix(self) -> Option<&'a Fix> {
        self.decision?.fix.as_ref().filter(|_| self.status() != Status::Changed)
    }

    pub fn name(self) -> &'a str {
        &self.student.name
    }

    /// Stands for all that a decision rests on.
    pub fn basis(self) -> String {
        basis(&self.handed.digest, &self.found.checks, self.assignment.rubric.categories())
    }

    /// The basis, and then the decision, so that a form can say which it showed.
    pub fn version(self) -> String {
        self.basis() + &digest(&format!("{:?}", self.decision))
    }

    /// The points that the teacher gave to a check.
    pub fn ruling(self, item: &Item) -> Option<Points> {
        let points = self.decision.filter(|_| !self.is_outdated)?.checks.get(&item.id)?;
        Some(item.worth.min(*points))
    }

    pub fn given(self, category: &Category) -> Option<Points> {
        let holds = !self.is_outdated || category.checks.is_empty();
        Some(category.points.min(*self.decision.filter(|_| holds)?.categories.get(&category.name)?))
    }

    pub fn adjustment(self) -> Option<&'a Adjustment> {
        self.decision?.adjustment.as_ref()
    }

    pub fn comment(self) -> &'a str {
        self.decision.map_or("", |decision| &decision.comment)
    }

    /// A category that has all of its points overrules the checks in it.
    pub fn verdict_of(self, item: &Item) -> Verdict {
        let category = self.assignment.rubric.category_of(item.id);
        match self.ruling(item) {
            _ if category.is_some_and(|it| self.given(it) == Some(it.points)) => Verdict::Pass,
            None => item.verdict,
            Some(points) if points == item.worth => Verdict::Pass,
            Some(_) if item.required => Verdict::Fail,
            Some(_) => Verdict::Warn,
        }
    }

    /// The worst among the required checks.
    pub fn verdict(self) -> Verdict {
        let required = self.report.checks.iter().filter(|item| item.required);
        required.map(|item| self.verdict_of(item)).max().unwrap_or(Verdict::Pass)
    }

    pub fn earned(self, item: &Item) -> Points {
        self.ruling(item).unwrap_or(item.earned())
    }

    /// Whether the checker found a fault, and it stands.
    pub fn is_fault(self, item: &Item) -> bool {
        item.is_fault() && self.verdict_of(item) != Verdict::Pass
    }

    /// Whether points are lost here by the teacher's decision, and not by a fault.
    pub fn is_withheld(self, item: &Item) -> bool {
        let is_lost = item.worth > Points::ZERO && self.verdict_of(item) != Verdict::Pass;
        is_lost && !item.is_fault() && !item.is_absent && !self.is_open(item)
    }

    pub fn is_open(self, item: &Item) -> bool {
        let category = self.assignment.rubric.category_of(item.id);
        let given = self.ruling(item).or(category.and_then(|it| self.given(it)));
        // A check that is worth nothing only waits for the teacher to have seen it.
        let is_settled = given.is_some() || item.worth == Points::ZERO && self.decision.is_some();
        item.is_open() && !is_settled
    }

    /// The checks of which this is true.
    pub fn items(self, is_wanted: fn(Self, &Item) -> bool) -> Vec<&'a Item> {
        self.report.checks.iter().filter(|item| is_wanted(self, item)).collect()
    }

    /// Every check that counts is in one of them.
    pub fn parts(self) -> Vec<Part<'a>> {
        let rubric = &self.assignment.rubric;
        let part = |category: Option<&'a Category>| {
            let is_in_it = |item: &&Item| match category {
                Some(category) => category.checks.contains(&item.id),
                None => item.counts() && rubric.category_of(item.id).is_none(),
            };
            let items = Vec::from_iter(self.report.checks.iter().filter(is_in_it));
            let given = category.and_then(|category| self.given(category));
            let sum = items.iter().map(|item| self.earned(item)).reduce(|all, one| all + one);
            Part { category, items, earned: given.or(sum), is_given: given.is_some() }
        };
        let rest = Some(part(None)).filter(|rest| !rest.items.is_empty());
        rubric.categories().iter().map(Some).map(part).chain(rest).collect()
    }

    /// The categories that are still to be marked by hand.
    pub fn unmarked(self) -> impl Iterator<Item = &'a Category> {
        let categories = self.assignment.rubric.categories().iter();
        categories.filter(move |it| it.checks.is_empty() && self.given(it).is_none())
    }

    /// For the checks alone.
    pub fn for_checks(self) -> Tally {
        let checked = self.parts().into_iter().filter(|part| !part.items.is_empty());
        Tally {
            points: checked.filter_map(|part| part.earned).sum(),
            pending: self.items(Self::is_open).iter().map(|item| item.worth).sum(),
            max: self.report.tally().max,
        }
    }

    /// The points that the teacher may still give.
    pub fn undecided(self) -> Points {
        self.for_checks().pending + self.unmarked().map(|category| category.points).sum()
    }

    /// All the points so far.
    pub fn total(self) -> Points {
        let sum = self.parts().iter().filter_map(|part| part.earned).sum();
        self.adjustment().map_or(sum, |adjustment| adjustment.applied_to(sum))
    }

    pub fn out_of(self) -> Points {
        self.assignment.out_of()
    }

    /// Such as "9 of 10".
    pub fn score(self) -> String {
        format!("{} of {}", self.total(), self.out_of())
    }

    /// The total, once nothing about it is left to decide.
    pub fn final_total(self) -> Option<Points> {
        (self.status() >= Status::Noted).then(|| self.total())
    }

    pub fn status(self) -> Status {
        let Report { note, pasted_rounds, checks, .. } = self.report;
        let has_a_note = !note.is_empty() || self.is_resubmitted();
        match self.decision {
            Some(decision) if self.has_changed_since(decision) => Status::Changed,
            _ if self.undecided() > Points::ZERO => Status::Undecided,
            None if pasted_rounds.is_some() => Status::Undecided,
            None if has_a_note || checks.iter().any(Item::is_open) => Status::Noted,
            _ => Status::Done,
        }
    }

    pub fn is_resubmitted(self) -> bool {
        !self.handed.earlier.is_empty()
    }

    /// The source without the files' names; empty if there is none to compare.
    pub fn code(self) -> Vec<&'a str> {
        let texts = self.report.code.iter().map(|listing| listing.text.as_str());
        texts.filter(|text| !text.trim().is_empty()).collect()
    }
}
