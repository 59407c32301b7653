//! What the teacher has decided.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::check::{Check, Points};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Decisions {
    /// By each student's slug.
    pub students: BTreeMap<String, Decision>,
}

/// About one student. What it does not name stays as the checker found it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    /// Stands for the submission and the findings that the teacher saw.
    pub about: String,
    /// A check that gets all of its points is met, even one that is worth none.
    pub checks: BTreeMap<Check, Points>,
    /// By name. These outweigh the checks in them.
    pub categories: BTreeMap<String, Points>,
    pub comment: String,
    pub adjustment: Option<Adjustment>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjustment {
    #[serde(flatten)]
    pub change: Change,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Add(Points),
    Take(Points),
}

impl Change {
    /// Reads what it is shown as. The sign is needed, since "2" for lateness may mean either.
    pub fn read(typed: &str) -> Option<Self> {
        let after = |signs: &[char]| Points::read(typed.strip_prefix(signs)?.trim());
        after(&['+']).map(Self::Add).or(after(&['-', '−', '–']).map(Self::Take))
    }

    pub fn applied_to(self, total: Points) -> Points {
        match self {
            Self::Add(points) => total + points,
            Self::Take(points) => total - points,
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Add(points) => write!(f, "+{points}"),
            Self::Take(points) => write!(f, "-{points}"),
        }
    }
}
