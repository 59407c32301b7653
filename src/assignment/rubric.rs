//! How a teacher divides an assignment's points.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::check::Check;
use super::points::Points;
use crate::text::quoted;

/// Its categories have different names, and no check is in two of them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<Category>")]
pub struct Rubric(Vec<Category>);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Category {
    pub name: String,
    pub points: Points,
    /// With none, it is marked by hand.
    #[serde(default)]
    pub checks: Vec<Check>,
    /// Whether its points are outside the maximum.
    #[serde(default)]
    pub bonus: bool,
}

impl TryFrom<Vec<Category>> for Rubric {
    type Error = String;

    fn try_from(categories: Vec<Category>) -> Result<Self, String> {
        let (mut names, mut checks) = (BTreeSet::new(), BTreeSet::new());
        for Category { name, checks: own, .. } in &categories {
            if name.trim().is_empty() || !names.insert(name.trim()) {
                let rule = "each rubric entry needs a name of its own";
                return Err(format!("{rule}, unlike {}", quoted(name)));
            }
            if !own.iter().all(|check| checks.insert(check)) {
                return Err(format!("{} has a check that is in the rubric already", quoted(name)));
            }
        }
        Ok(Self(categories))
    }
}

impl Rubric {
    pub fn categories(&self) -> &[Category] {
        &self.0
    }

    pub fn category_of(&self, check: Check) -> Option<&Category> {
        self.0.iter().find(|category| category.checks.contains(&check))
    }

    /// Whether there are categories, and `check` is in none of them.
    pub fn leaves_out(&self, check: Check) -> bool {
        !self.0.is_empty() && self.category_of(check).is_none()
    }
}

impl Category {
    /// The part of the points that falls to `check`. The running total is what is rounded, so
    /// that the parts add up exactly.
    pub fn share(&self, check: Check, weight: impl Fn(Check) -> Points) -> Points {
        let whole = self.checks.iter().map(|&one| weight(one)).sum();
        let earlier = self.checks.iter().take_while(|&&one| one != check);
        let before = earlier.map(|&one| weight(one)).sum();
        self.points.share(before + weight(check), whole) - self.points.share(before, whole)
    }
}
