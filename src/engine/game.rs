//! One game, from the first guess to the last.

use super::candidates::Candidates;
use super::feedback::{Answer, Feedback, Parity};
use super::host::{Host, Plan};
use super::rules::{Rules, Slips};
use super::seed::Secrets;
use super::solver::Position;

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It takes another guess.
    Playing,
    /// The secret was found.
    Won,
    /// The attempts ran out.
    Lost,
}

/// A guess that the host answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The number guessed.
    pub guess: i64,
    /// The host's answer.
    pub feedback: Feedback,
    /// The hint, if this guess earned it.
    pub hint: Option<Parity>,
    /// The candidates before the guess.
    pub before: Candidates,
    /// The candidates after the feedback and the hint.
    pub after: Candidates,
}

impl Turn {
    pub(crate) fn answer(self) -> Answer {
        Answer { guess: self.guess, feedback: self.feedback }
    }
}

/// Why a guess drew no feedback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has been won or lost.
    #[error("the game is over")]
    Over,
    /// The guess is outside the range.
    #[error("the guess is out of range")]
    OutOfRange,
    /// The guess was made before.
    #[error("the guess was made before")]
    Repeated,
    /// The guess is on the wrong side of this turn's.
    #[error("the feedback on {} rules the guess out", .0.guess)]
    RuledOutByFeedback(Turn),
    /// The guess is too near to this turn's, or too far from it.
    #[error("the closeness of {} rules the guess out", .0.guess)]
    RuledOutByCloseness(Turn),
    /// The guess does not have the parity that this hint gave.
    #[error("the hint rules the guess out")]
    RuledOutByHint(Parity),
}

/// A game in progress or finished. See the [module](super) for an example.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    plan: Plan,
    candidates: Candidates,
    turns: Vec<Turn>,
    attempts_used: u32,
}

impl Game {
    /// Starts a game on the next of `secrets`. A devious host takes none.
    #[must_use]
    pub fn new(rules: Rules, secrets: &mut Secrets) -> Self {
        let plan = match rules.host() {
            Host::Fair => Plan::Keep(secrets.draw(rules.range())),
            Host::Devious => Plan::Dodge,
        };
        Self::with_plan(rules, plan)
    }

    /// Starts a game on a chosen secret. `None` if that is out of range, or if
    /// the host is devious and so keeps no secret.
    #[must_use]
    pub fn with_secret(rules: Rules, secret: i64) -> Option<Self> {
        let possible = rules.range().contains(secret) && rules.host() == Host::Fair;
        possible.then(|| Self::with_plan(rules, Plan::Keep(secret)))
    }

    fn with_plan(rules: Rules, plan: Plan) -> Self {
        Self { rules, plan, candidates: rules.range().into(), turns: Vec::new(), attempts_used: 0 }
    }

    /// Makes a guess. It may be wider than `i64`, so that a huge number is out
    /// of range like any other.
    ///
    /// # Errors
    ///
    /// If the guess cannot be the secret. That costs no attempt.
    pub fn guess(&mut self, guess: impl Into<i128>) -> Result<Turn, Refusal> {
        if self.status() != Status::Playing {
            return Err(Refusal::Over);
        }
        let guess = i64::try_from(guess.into()).ok();
        let Some(guess) = guess.filter(|&guess| self.rules.range().contains(guess)) else {
            if self.rules.slips == Slips::Charged {
                self.attempts_used += 1;
            }
            return Err(Refusal::OutOfRange);
        };
        if self.rules.slips == Slips::Free && !self.candidates.contains(guess) {
            return Err(self.why_ruled_out(guess));
        }
        Ok(self.answer(guess))
    }

    fn answer(&mut self, guess: i64) -> Turn {
        self.attempts_used = self.attempts_used.saturating_add(1);
        let before = self.candidates;
        let (feedback, left) =
            self.plan.feedback(guess, before, self.rules.range(), self.rules.has_closeness());
        let hint_is_due =
            feedback != Feedback::Right && self.rules.hint_after() == Some(self.attempts_used);
        let (hint, after) = match self.plan.hint(left) {
            Some((hint, after)) if hint_is_due => (Some(hint), after),
            _ => (None, left),
        };
        let turn = Turn { guess, feedback, hint, before, after };
        self.candidates = after;
        // The lab exercise answers repeats for ever; they must not fill memory.
        if before.contains(guess) {
            self.turns.push(turn);
        }
        turn
    }

    /// The plainest reason why `guess` is not a candidate.
    fn why_ruled_out(&self, guess: i64) -> Refusal {
        if self.turns.iter().any(|turn| turn.guess == guess) {
            return Refusal::Repeated;
        }
        let against = |said: fn(Feedback) -> Feedback| {
            let mut turns = self.turns.iter().copied();
            turns.rfind(|turn| !said(turn.feedback).fits(turn.guess, guess, self.rules.range()))
        };
        if let Some(turn) = against(Feedback::direction) {
            Refusal::RuledOutByFeedback(turn)
        } else if let Some(turn) = against(|feedback| feedback) {
            Refusal::RuledOutByCloseness(turn)
        } else {
            Refusal::RuledOutByHint(Parity::of(self.candidates.lowest()))
        }
    }

    /// Whether the game is still on, won or lost.
    #[must_use]
    pub fn status(&self) -> Status {
        if self.turns.last().is_some_and(|turn| turn.feedback == Feedback::Right) {
            Status::Won
        } else if self.attempts_left() == Some(0) {
            Status::Lost
        } else {
            Status::Playing
        }
    }

    /// The secret, once the game is over.
    #[must_use]
    pub fn secret(&self) -> Option<i64> {
        (self.status() != Status::Playing).then(|| self.plan.secret(self.candidates))
    }

    /// The rules that the game is played under.
    #[must_use]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The numbers the secret can still be.
    #[must_use]
    pub fn candidates(&self) -> Candidates {
        self.candidates
    }

    /// The position before the next guess, for the solver.
    #[must_use]
    pub fn position(&self) -> Position {
        Position::new(self.rules, self.candidates, self.attempts_used)
    }

    /// The guesses so far, with their answers.
    #[must_use]
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The attempts spent so far.
    #[must_use]
    pub fn attempts_used(&self) -> u32 {
        self.attempts_used
    }

    /// The attempts not yet spent; `None` if they are unlimited.
    #[must_use]
    pub fn attempts_left(&self) -> Option<u32> {
        Some(self.rules.attempts().limit()? - self.attempts_used)
    }
}
