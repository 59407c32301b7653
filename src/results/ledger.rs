//! Which decision is about which student.
//!
//! A decision goes by who the student is, so its file can be put beside a fresh check of the class.

use std::collections::{BTreeMap, HashMap};

use super::error::Error;
use super::roll::slug_of;
use crate::assignment::{Assignment, Category, Rubric};
use crate::marks::{Decision, Filed, Marked, Row};
use crate::text::quoted;

#[derive(Clone, Default)]
pub struct Ledger {
    /// By each student's slug.
    pub placed: BTreeMap<String, Decision>,
    /// They are kept, since their students may come yet.
    pub unplaced: Vec<Filed>,
}

impl Ledger {
    /// `basis` gives what a decision about a row's present work would rest on.
    pub fn new(filed: Vec<Filed>, rows: &[Row], basis: impl Fn(&Row) -> String) -> Self {
        let by_slug = HashMap::<_, _>::from_iter(rows.iter().map(|row| (&row.handed.slug, row)));
        let named =
            |one: &Filed| by_slug.get(&one.key).copied().filter(|row| has_the_name(one, row));
        let possible =
            |one: &Filed| Vec::from_iter(rows.iter().filter(|row| may_be_about(one, row)));
        let has_the_work = |one: &Filed, row: &Row| one.decision.about == basis(row);
        let mut ledger = Self { placed: BTreeMap::new(), unplaced: filed };
        // The surest ways come first.
        ledger.place(|one| Vec::from_iter(named(one).filter(|row| has_the_work(one, row))));
        ledger.place(|one| possible(one).into_iter().filter(|it| has_the_work(one, it)).collect());
        ledger.place(|one| Vec::from_iter(named(one)));
        ledger.place(possible);
        ledger
    }

    /// Places each decision that `fits` just one row, if that row has none.
    fn place<'a>(&mut self, fits: impl Fn(&Filed) -> Vec<&'a Row>) {
        self.unplaced.retain(|one| match fits(one)[..] {
            [Row { handed, .. }] if !self.placed.contains_key(&handed.slug) => {
                self.placed.insert(handed.slug.clone(), one.decision.clone());
                false
            }
            _ => true,
        });
    }

    /// From the `old` assignment to the `new`. A check that had all of its points keeps them all, and
    /// a decision about one of the `rows` still holds if only the categories' names have changed.
    pub fn carry_over(
        &mut self,
        old: &Assignment,
        new: &Assignment,
        rows: &[Row],
    ) -> Result<(), Error> {
        self.follow_the_names(&old.rubric, &new.rubric)?;
        let shape = |it: &Assignment| {
            Vec::from_iter(it.rubric.categories().iter().map(|it| (it.points, it.bonus)))
        };
        for row in rows {
            let Some(decision) = self.placed.get_mut(&row.handed.slug) else { continue };
            for (&check, points) in &mut decision.checks {
                if *points == old.worth(check) {
                    *points = new.worth(check);
                }
            }
            if shape(old) == shape(new) && decision.about == Marked::new(row, old).basis() {
                decision.about = Marked::new(row, new).basis();
            }
        }
        Ok(())
    }

    /// Marks follow a category whose name alone has changed. An error names any that would be lost.
    pub fn follow_the_names(&mut self, old: &Rubric, new: &Rubric) -> Result<(), Error> {
        let has = |all: &[Category], one: &Category| all.iter().any(|it| it.name == one.name);
        let (old, new) = (old.categories(), new.categories());
        for (place, gone) in old.iter().enumerate().filter(|(_, it)| !has(new, it)) {
            let is_alike = |it: &&Category| (it.points, &it.checks) == (gone.points, &gone.checks);
            let heir = new.get(place).filter(is_alike).filter(|it| !has(old, it));
            for (slug, Decision { categories, .. }) in &mut self.placed {
                let Some(points) = categories.remove(&gone.name) else { continue };
                let name = quoted(&gone.name);
                let lost = format!(
                    "the marks that you gave under {name}, as to {slug}, would be lost, so nothing was changed; change only its name at first, or keep it with 0 points"
                );
                categories.insert(heir.ok_or(Error::Refused(lost))?.name.clone(), points);
            }
        }
        Ok(())
    }

    /// All of them, each under a key of its own.
    pub fn filed(&self, rows: &[Row]) -> Vec<Filed> {
        let placed = |row: &Row| {
            let (key, student) = (row.handed.slug.clone(), Some(row.student.clone()));
            Some(Filed { decision: self.placed.get(&key)?.clone(), key, student })
        };
        let mut all = Vec::from_iter(rows.iter().filter_map(placed));
        for mut one in self.unplaced.clone() {
            while all.iter().any(|other| other.key == one.key) {
                one.key.push('+');
            }
            all.push(one);
        }
        all
    }
}

fn has_the_name(one: &Filed, row: &Row) -> bool {
    one.student.as_ref().is_none_or(|it| it.name == row.student.name)
}

fn may_be_about(one: &Filed, row: &Row) -> bool {
    let Some(student) = &one.student else {
        // Namesakes' keys differ by a number.
        let number = one.key.strip_prefix(&slug_of(&row.student));
        let is_small = |it: &str| it.strip_prefix('-').is_some_and(|it| it.parse::<u8>().is_ok());
        return number.is_some_and(|it| it.is_empty() || is_small(it));
    };
    student.may_be(&row.student)
}
