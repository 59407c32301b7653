//! The checks and their verdicts.

use serde::{Deserialize, Serialize};

/// An accusation needs a chance of coincidence below one in a million, whatever the rounding.
pub const DOUBT: f64 = 0.999e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    Win,
    Feedback,
    Random,
    SecretHidden,
    Attempts,
    OutOfRange,
    NotANumber,
    Replay,
    Wording,
    Seeded,
    ScoreFile,
    /// Only ever advice, so an assignment cannot name it.
    #[serde(skip_deserializing)]
    EndOfInput,
}

impl Check {
    pub const ALL: [Self; 12] = [
        Self::Win,
        Self::Feedback,
        Self::Random,
        Self::SecretHidden,
        Self::Attempts,
        Self::OutOfRange,
        Self::NotANumber,
        Self::Replay,
        Self::Wording,
        Self::Seeded,
        Self::ScoreFile,
        Self::EndOfInput,
    ];
}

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

/// What a check found, before the assignment says how much it matters.
/// A fault cannot be stated without its proof.
#[derive(Clone, Debug)]
pub enum Finding {
    Fine(String),
    Unknown(String),
    Fault {
        detail: String,
        transcript: String,
    },
    /// The program lacks a feature, which is a fault only where it is required.
    Absent {
        detail: String,
        transcript: String,
    },
}

impl Finding {
    pub fn fine(detail: impl Into<String>) -> Self {
        Self::Fine(detail.into())
    }

    pub fn unknown(detail: impl Into<String>) -> Self {
        Self::Unknown(detail.into())
    }

    pub fn fault(detail: impl Into<String>, transcript: &str) -> Self {
        let (detail, transcript) = (detail.into(), transcript.to_owned());
        Self::Fault { detail, transcript }
    }

    pub fn absent(detail: impl Into<String>, transcript: &str) -> Self {
        let (detail, transcript) = (detail.into(), transcript.to_owned());
        Self::Absent { detail, transcript }
    }
}

/// Several runs as one transcript.
pub fn join(transcripts: &[String]) -> String {
    let runs = (1..).zip(transcripts).map(|(number, text)| format!("(run {number})\n{text}"));
    runs.collect::<Vec<_>>().join("\n\n")
}

/// One line of the checklist.
#[derive(Clone, Debug, Serialize)]
pub struct Item {
    pub id: Check,
    pub verdict: Verdict,
    pub required: bool,
    pub detail: String,
    pub transcript: String,
}

impl Item {
    /// Whether it is a fault, or leaves a requirement open.
    pub fn needs_attention(&self) -> bool {
        self.verdict != Verdict::Pass && (self.required || self.verdict == Verdict::Warn)
    }

    pub fn new(id: Check, finding: Finding, required: bool) -> Self {
        let (verdict, detail, transcript) = match finding {
            Finding::Fine(detail) => (Verdict::Pass, detail, String::new()),
            Finding::Unknown(detail) => (Verdict::Unknown, detail, String::new()),
            Finding::Absent { detail, .. } if !required => {
                (Verdict::Unknown, detail, String::new())
            }
            Finding::Fault { detail, transcript } if !required => {
                (Verdict::Warn, detail, transcript)
            }
            Finding::Fault { detail, transcript } | Finding::Absent { detail, transcript } => {
                (Verdict::Fail, detail, transcript)
            }
        };
        Self { id, verdict, required, detail, transcript }
    }
}

/// The checklist of one program.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub program: String,
    /// The worst verdict among the required checks.
    pub verdict: Verdict,
    pub launches: usize,
    pub checks: Vec<Item>,
}

impl Report {
    pub fn new(program: String, launches: usize, checks: Vec<Item>) -> Self {
        let required = checks.iter().filter(|item| item.required);
        let verdict = required.map(|item| item.verdict).max().unwrap_or(Verdict::Pass);
        Self { program, verdict, launches, checks }
    }
}
