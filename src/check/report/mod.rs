//! From findings to verdicts, by how much each check matters to the assignment.

pub mod formats;
mod transcript;

use serde::Serialize;

pub use transcript::Transcript;

use super::assignment::{Assignment, Standing};
use super::id::Check;
use super::judge::{Finding, Sighting, Trouble, judge};
use super::read::{Evidence, Heard};
use crate::text::printable;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Warn,
    Unknown,
    Fail,
}

/// The name that a check or a verdict has in JSON, and so everywhere.
pub fn name(value: impl Serialize) -> String {
    let json = serde_json::to_value(value).unwrap_or_default();
    json.as_str().unwrap_or_default().to_owned()
}

/// One line of the checklist.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Item {
    pub id: Check,
    pub verdict: Verdict,
    pub required: bool,
    /// Whether it is worth a line: `false` for a feature that is neither asked for nor there.
    pub applies: bool,
    /// For the student: what was seen, and what to change.
    pub detail: String,
    /// For whoever runs the checker: what would help it to tell.
    pub remedy: String,
    pub transcript: Transcript,
}

/// The checklist of one program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Report {
    pub program: String,
    /// The worst verdict among the required checks.
    pub verdict: Verdict,
    pub launches: usize,
    pub checks: Vec<Item>,
}

impl Report {
    pub fn new(program: &str, evidence: &Evidence, assignment: &Assignment) -> Self {
        let findings = Check::all().zip(judge(evidence, assignment));
        let item =
            |(check, finding)| Item::new(check, finding, assignment.standing(check), evidence.all);
        let checks: Vec<Item> = findings.map(item).collect();
        let required = checks.iter().filter(|item| item.required);
        let verdict = required.map(|item| item.verdict).max().unwrap_or(Verdict::Unknown);
        Self { program: program.to_owned(), verdict, launches: evidence.all.len(), checks }
    }

    /// The items that are `wanted`, in reading order. Those with one cause stand together.
    pub fn by_cause(&self, wanted: impl Fn(&Item) -> bool) -> Vec<Vec<&Item>> {
        let mut items: Vec<&Item> = self.checks.iter().filter(|item| wanted(item)).collect();
        items.sort_by_key(|item| item.id.reading_order());
        let mut causes: Vec<Vec<&Item>> = Vec::new();
        for item in items {
            match causes
                .iter_mut()
                .find(|cause| (&cause[0].detail, cause[0].verdict) == (&item.detail, item.verdict))
            {
                Some(cause) => cause.push(item),
                None => causes.push(vec![item]),
            }
        }
        causes
    }
}

impl Item {
    fn new(id: Check, finding: Finding, standing: Standing, runs: &[Heard]) -> Self {
        let required = standing == Standing::Required;
        let is_asked_for = required || standing == Standing::Optional;
        let (verdict, applies, sighting) = match finding {
            Ok(seen) => (Verdict::Pass, true, Sighting { seen, ..Sighting::default() }),
            Err(Trouble::Fault(sighting) | Trouble::Absent(sighting)) if required => {
                (Verdict::Fail, true, sighting)
            }
            Err(Trouble::Fault(sighting)) => (Verdict::Warn, true, sighting),
            Err(Trouble::Absent(sighting)) => (
                Verdict::Unknown,
                is_asked_for,
                Sighting { seen: sighting.seen, ..Sighting::default() },
            ),
            Err(Trouble::Unknown(sighting)) => (Verdict::Unknown, is_asked_for, sighting),
            Err(Trouble::Needs(_)) => {
                let seen = "The checker ran out of time before it could tell.".to_owned();
                let remedy = "A larger --timeout allows more time.".to_owned();
                (Verdict::Unknown, is_asked_for, Sighting { seen, remedy, ..Sighting::default() })
            }
        };
        Self {
            id,
            verdict,
            required,
            applies,
            detail: printable(format!("{} {}", sighting.seen, sighting.advice).trim_end()),
            transcript: Transcript::of(&sighting, runs),
            remedy: sighting.remedy,
        }
    }

    /// Whether it is a fault, or leaves a requirement open.
    pub fn needs_attention(&self) -> bool {
        self.verdict != Verdict::Pass && (self.required || self.verdict == Verdict::Warn)
    }
}
