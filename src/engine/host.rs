//! Who answers the guesses.
//!
//! The possible answers split the candidates into groups. The host's only
//! choice is which group survives, so it can never contradict itself.

use super::candidates::Candidates;
use super::feedback::{Closeness, Feedback, Parity};
use super::range::Range;

/// The kind of host that a game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Host {
    /// Draws a secret and keeps to it.
    Fair,
    /// Picks no secret, and gives whichever answer leaves the most candidates.
    Devious,
}

/// How the host of one game chooses its answers.
#[derive(Clone, Copy, Debug)]
pub(super) enum Plan {
    /// Keep the group that holds this secret.
    Keep(i64),
    /// Keep the largest group.
    Dodge,
}

impl Plan {
    /// The feedback on `guess`, and the candidates that it leaves.
    pub(super) fn feedback(
        self,
        guess: i64,
        candidates: Candidates,
        range: Range,
        has_closeness: bool,
    ) -> (Feedback, Candidates) {
        let words: &[Closeness] = if has_closeness {
            &[Closeness::Slightly, Closeness::Plain, Closeness::Much]
        } else {
            &[Closeness::Untold]
        };
        let wrong =
            words.iter().flat_map(|&word| [Feedback::TooHigh(word), Feedback::TooLow(word)]);
        self.choose(wrong, |feedback| candidates.after(guess, feedback, range))
            .unwrap_or((Feedback::Right, candidates.only(guess)))
    }

    /// The hint, and the candidates that it leaves.
    pub(super) fn hint(self, candidates: Candidates) -> Option<(Parity, Candidates)> {
        self.choose([Parity::Even, Parity::Odd], |hint| candidates.after_hint(hint))
    }

    /// A secret that fits all that was said.
    pub(super) fn secret(self, candidates: Candidates) -> i64 {
        match self {
            Self::Keep(secret) => secret,
            Self::Dodge => candidates.middle(),
        }
    }

    fn choose<Answer: Copy>(
        self,
        answers: impl IntoIterator<Item = Answer>,
        left_by: impl Fn(Answer) -> Option<Candidates>,
    ) -> Option<(Answer, Candidates)> {
        let mut groups = answers.into_iter().filter_map(|answer| Some((answer, left_by(answer)?)));
        match self {
            Self::Keep(secret) => groups.find(|(_, group)| group.contains(secret)),
            Self::Dodge => groups.max_by_key(|(_, group)| group.count()),
        }
    }
}
