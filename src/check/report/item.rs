//! From one finding to one line of the checklist.

use serde::{Deserialize, Serialize};

use super::clue::{Clue, Place};
use super::crashes::explained;
use super::transcript::Transcript;
use crate::assignment::{Assignment, Check, Points, Standing};
use crate::check::judge::{Finding, Trouble, doubt, saw};
use crate::check::read::Heard;
use crate::text::printable;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Warn,
    Unknown,
    Fail,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["pass", "warn", "unknown", "fail"][self as usize]
    }
}

/// One line of the checklist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub id: Check,
    pub verdict: Verdict,
    pub required: bool,
    /// Whether it is worth a line: `false` for a feature that is neither asked for nor there.
    pub applies: bool,
    /// For the student: what was seen, and what to change.
    pub seen: String,
    pub advice: String,
    /// For whoever runs the checker: what would help it to tell.
    pub remedy: String,
    pub transcript: Transcript,
    /// The line of the student's code that a fault points at.
    pub place: Option<Place>,
    pub clues: Vec<Clue>,
    /// What a pass earns.
    pub worth: Points,
    /// Whether that is outside the maximum.
    pub is_bonus: bool,
    /// Whether the feature is known not to be there.
    pub is_absent: bool,
}

impl Item {
    pub fn new(id: Check, finding: Finding, assignment: &Assignment, runs: &[Heard]) -> Self {
        let standing = assignment.standing(id);
        let is_absent = matches!(finding, Err(Trouble::Absent(_)));
        let required = standing == Standing::Required;
        let is_asked_for = matches!(standing, Standing::Required | Standing::Optional);
        let (verdict, mut sighting) = match finding {
            Ok(seen) => (Verdict::Pass, saw(seen, "")),
            Err(Trouble::Fault(seen) | Trouble::Absent(seen)) if required => (Verdict::Fail, seen),
            Err(Trouble::Fault(sighting)) => (Verdict::Warn, sighting),
            Err(Trouble::Absent(sighting)) => (Verdict::Unknown, saw(sighting.seen, "")),
            Err(Trouble::Unknown(sighting)) => (Verdict::Unknown, sighting),
            Err(Trouble::Needs(_)) => {
                let seen = "The checker ran out of time before it could tell.";
                (Verdict::Unknown, doubt(seen, "A larger --timeout allows more time."))
            }
        };
        let mut clues = Clue::all(&sighting, runs);
        // Another check knows better what led to its crash.
        if (id, verdict) == (Check::Runs, Verdict::Fail) && sighting.advice.is_empty() {
            let error =
                clues.iter_mut().find_map(Clue::error).unwrap_or(&mut sighting.seen).clone();
            sighting = explained(sighting, &error);
        }
        Self {
            id,
            verdict,
            place: None,
            clues,
            required,
            applies: is_asked_for || verdict != Verdict::Unknown,
            seen: printable(sighting.seen.trim_end()),
            transcript: Transcript::of(&sighting, runs),
            remedy: sighting.remedy,
            worth: assignment.worth(id),
            is_bonus: assignment.rubric.category_of(id).is_some_and(|category| category.bonus),
            advice: printable(&sighting.advice),
            is_absent,
        }
    }

    /// All that the student is told.
    pub fn detail(&self) -> String {
        format!("{} {}", self.seen, self.advice).trim_end().to_owned()
    }

    pub fn earned(&self) -> Points {
        if self.verdict == Verdict::Pass { self.worth } else { Points::ZERO }
    }

    pub fn is_fault(&self) -> bool {
        matches!(self.verdict, Verdict::Fail | Verdict::Warn)
    }

    /// Whether it is more than advice.
    pub fn counts(&self) -> bool {
        self.required || self.worth > Points::ZERO
    }

    /// Whether it counts, and a person must decide it.
    pub fn is_open(&self) -> bool {
        self.counts() && self.verdict == Verdict::Unknown && !self.is_absent
    }

    /// Whether it is a fault, or leaves a requirement open.
    pub fn needs_attention(&self) -> bool {
        self.verdict != Verdict::Pass && (self.required || self.verdict == Verdict::Warn)
    }
}
