//! From findings to verdicts and a mark, by how much each check matters to the assignment.

use serde::Serialize;

use super::transcript::Transcript;
use crate::check::assignment::{Assignment, Standing};
use crate::check::build::{Label, Setback};
use crate::check::id::Check;
use crate::check::judge::{Finding, Sighting, Trouble, judge, unplayed};
use crate::check::points::Points;
use crate::check::read::{Evidence, Heard};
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
    /// What a pass earns.
    pub worth: Points,
    /// The end of the `detail` that says what to change.
    #[serde(skip)]
    pub advice: String,
    /// Whether the feature is known not to be there.
    #[serde(skip)]
    pub is_absent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Mark {
    pub points: Points,
    /// What a person may still award, where the checker could not tell.
    pub pending: Points,
    pub max: Points,
}

/// The checklist of one program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub label: Label,
    /// The worst verdict among the required checks.
    pub verdict: Verdict,
    #[serde(flatten)]
    pub mark: Mark,
    pub launches: usize,
    pub checks: Vec<Item>,
}

impl Report {
    pub fn new(label: Label, evidence: &Evidence) -> Self {
        Self::of(label, judge(evidence), evidence.all, evidence.assignment)
    }

    /// For a submission that gave no program.
    pub fn of_setback(label: Label, setback: Setback, assignment: &Assignment) -> Self {
        let sighting = |seen: String, advice: &str, remedy: &str| {
            let (advice, remedy) = (advice.to_owned(), remedy.to_owned());
            Sighting { seen, advice, remedy, ..Sighting::default() }
        };
        let trouble = match &setback {
            Setback::NoProgram(instead) => Trouble::Fault(sighting(
                format!("There was no program handed in: {instead}."),
                "Hand in the file that holds your code.",
                "",
            )),
            Setback::Broken(message) => {
                let seen = format!("The program does not compile: {}", message[0]);
                let stop = if seen.ends_with(['.', '?']) { "" } else { "." };
                let advice = "Mend the first error, and compile again.";
                Trouble::Fault(sighting(seen + stop, advice, ""))
            }
            Setback::Unknown { why, remedy } => Trouble::Unknown(sighting(why.clone(), "", remedy)),
        };
        let mut report = Self::of(label, unplayed(&Err(trouble), assignment), &[], assignment);
        if let Setback::Broken(message) = setback {
            report.checks[Check::Runs as usize].transcript = Transcript::quoting(&message);
        }
        report
    }

    fn of(label: Label, findings: Vec<Finding>, runs: &[Heard], assignment: &Assignment) -> Self {
        let item = |(check, finding)| Item::new(check, finding, assignment, runs);
        let checks: Vec<Item> = Check::all().zip(findings).map(item).collect();
        let required = checks.iter().filter(|item| item.required);
        let verdict = required.map(|item| item.verdict).max().unwrap_or(Verdict::Unknown);
        let sum = |worth: fn(&Item) -> Option<Points>| checks.iter().filter_map(worth).sum();
        let mark = Mark {
            points: sum(|item| Some(item.earned())),
            pending: sum(|item| item.is_open().then_some(item.worth)),
            max: sum(|item| Some(item.worth)),
        };
        Self { label, verdict, mark, launches: runs.len(), checks }
    }

    /// The report for an identical submission, whose file may have another name.
    pub fn relabelled(&self, label: Label) -> Self {
        let [old, new] = [&self.label, &label]
            .map(|it| it.file.rsplit('/').next().unwrap_or_default().replace(".txt", ""));
        let mut checks = self.checks.clone();
        for item in checks.iter_mut().filter(|_| old != new) {
            let lines = item.transcript.0.iter_mut().map(|line| &mut line.text);
            lines.chain([&mut item.detail]).for_each(|text| *text = text.replace(&old, &new));
        }
        Self { label, checks, ..*self }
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
    fn new(id: Check, finding: Finding, assignment: &Assignment, runs: &[Heard]) -> Self {
        let standing = assignment.standing(id);
        let is_absent = matches!(finding, Err(Trouble::Absent(_)));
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
            worth: assignment.worth(id),
            advice: printable(&sighting.advice),
            is_absent,
        }
    }

    pub fn earned(&self) -> Points {
        if self.verdict == Verdict::Pass { self.worth } else { Points::ZERO }
    }

    /// Whether it counts, and a person must decide it.
    pub fn is_open(&self) -> bool {
        let counts = self.required || self.worth > Points::ZERO;
        counts && self.verdict == Verdict::Unknown && !self.is_absent
    }

    /// Whether it is a fault, or leaves a requirement open.
    pub fn needs_attention(&self) -> bool {
        self.verdict != Verdict::Pass && (self.required || self.verdict == Verdict::Warn)
    }
}
