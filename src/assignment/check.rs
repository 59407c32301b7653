//! The checks, by name.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a player meets first comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    pub fn all() -> impl Iterator<Item = Self> {
        CHECKS.into_iter().map(|(check, ..)| check)
    }

    pub fn title(self) -> &'static str {
        CHECKS[self as usize].2
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(CHECKS[*self as usize].1)
    }
}
