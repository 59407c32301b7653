//! What the teacher has decided.

use std::collections::BTreeMap;

use crate::assignment::{Check, Points};
use crate::check::report::{Listing, Report};
use crate::submission::Student;

/// A decision as it is filed, with whom it is about.
#[derive(Clone)]
pub struct Filed {
    /// The slug that the student had.
    pub key: String,
    /// The oldest decisions have only their key.
    pub student: Option<Student>,
    pub decision: Decision,
}

/// About one student. What it does not name stays as the checker found it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decision {
    /// Stands for the submission and the findings that the teacher saw.
    pub about: String,
    /// A check that gets all of its points is met, even one that is worth none.
    pub checks: BTreeMap<Check, Points>,
    /// By name. These outweigh the checks in them.
    pub categories: BTreeMap<String, Points>,
    pub comment: String,
    pub adjustment: Option<Adjustment>,
    /// Stands for the work and the verdicts that the `checks` were ruled on.
    pub ruled: Option<String>,
    pub fix: Option<Fix>,
}

/// The teacher's mended copy of a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub code: Vec<Listing>,
    /// That of the original, with what was open in it settled by the copy.
    pub report: Report,
    /// Stands for the assignment's rules, as they were when the copy was checked.
    pub rules: String,
}

/// Points that are added to the total, or taken from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjustment {
    pub add: Option<Points>,
    pub take: Option<Points>,
    pub reason: String,
}

impl Adjustment {
    /// Reads what it is shown as. The sign is needed, since "2" for lateness may mean either.
    pub fn read(typed: &str, reason: String) -> Option<Self> {
        let after = |signs: &[char]| Points::read(typed.strip_prefix(signs)?.trim());
        let (add, take) = (after(&['+']), after(&['-', '−', '–']));
        add.or(take).map(|_| Self { add, take, reason })
    }

    pub fn applied_to(&self, total: Points) -> Points {
        total + self.add.unwrap_or_default() - self.take.unwrap_or_default()
    }

    /// Such as "-2".
    pub fn change(&self) -> String {
        self.add.map_or(format!("-{}", self.take.unwrap_or_default()), |add| format!("+{add}"))
    }
}
