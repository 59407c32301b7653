//! The checks, by name.

use arrayvec::ArrayString;
use derive_more::Display;
use serde::{Deserialize, Serialize};

use crate::text::{is_control, quoted};

const LONGEST_NAME: usize = 40;

/// What a player meets first comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, Serialize, Deserialize)]
#[display("{}", self.names().0)]
#[serde(try_from = "String", into = "String")]
pub enum Check {
    Runs,
    Opening,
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
    EndOfInput,
    Hint,
    Leaderboard,
    /// A teacher's own, by its name. A character takes up to four bytes.
    Scenario(ArrayString<{ 4 * LONGEST_NAME }>),
}

/// Each check in its order, with its id and what a page calls it.
const CHECKS: [(Check, &str, &str); 16] = [
    (Check::Runs, "runs", "Running"),
    (Check::Opening, "opening", "The opening questions"),
    (Check::Win, "win", "Winning"),
    (Check::Feedback, "feedback", "Higher or lower"),
    (Check::Random, "random", "A random secret"),
    (Check::SecretHidden, "secret-hidden", "Keeping the secret"),
    (Check::Attempts, "attempts", "Counting attempts"),
    (Check::OutOfRange, "out-of-range", "Guesses out of range"),
    (Check::NotANumber, "not-a-number", "Words in place of numbers"),
    (Check::Replay, "replay", "Playing again"),
    (Check::Wording, "wording", "The required words"),
    (Check::Seeded, "seeded", "Using the seed"),
    (Check::ScoreFile, "score-file", "Saving scores"),
    (Check::EndOfInput, "end-of-input", "The end of input"),
    (Check::Hint, "hint", "The hint"),
    (Check::Leaderboard, "leaderboard", "The leaderboard"),
];

impl Check {
    pub fn built_in() -> impl Iterator<Item = Self> {
        CHECKS.into_iter().map(|(check, ..)| check)
    }

    pub fn is_a_scenario(&self) -> bool {
        matches!(self, Self::Scenario(_))
    }

    pub fn title(&self) -> &str {
        self.names().1
    }

    fn names(&self) -> (&str, &str) {
        match (self, CHECKS.iter().find(|(check, ..)| check == self)) {
            (Self::Scenario(name), _) => (name, name),
            (_, known) => known.map(|&(_, id, title)| (id, title)).unwrap_or_default(),
        }
    }
}

impl TryFrom<String> for Check {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        let name = id.trim();
        let fits = (1..=LONGEST_NAME).contains(&name.chars().count()) && !id.contains(is_control);
        let own = ArrayString::from(name).ok().filter(|_| fits).map(Self::Scenario);
        let known = Self::built_in().find(|check| check.names().0 == name);
        let rule = format!("a name is one line of 1 to {LONGEST_NAME} characters");
        known.or(own).ok_or_else(|| format!("{rule}, unlike {}", quoted(&id)))
    }
}

impl From<Check> for String {
    fn from(check: Check) -> Self {
        check.to_string()
    }
}
