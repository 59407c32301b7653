//! The reverse game: the player keeps the secret and the computer guesses.

use super::candidates::Candidates;
use super::feedback::{Answer, Feedback};
use super::range::Range;
use super::rules::Attempts;

/// What the computer does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It makes this guess.
    Guessing(i64),
    /// It found this secret.
    Found(i64),
    /// It has no attempt left.
    Beaten,
    /// No number fits both `last` and `earlier`; with no earlier answer, `last`
    /// points past the end of the range.
    Conflict { last: Answer, earlier: Option<Answer> },
}

/// A reverse game. All follows from the answers, so any can be taken back.
#[derive(Clone, Debug)]
pub struct Reverse {
    pub range: Range,
    pub attempts: Attempts,
    answers: Vec<Answer>,
}

impl Reverse {
    /// The computer's attempts unless the player sets others.
    pub const CHANCES: u32 = 6;

    pub fn new(range: Range, attempts: Option<Attempts>) -> Self {
        let attempts = attempts.unwrap_or(Attempts::nearest(Self::CHANCES));
        Self { range, attempts, answers: Vec::new() }
    }

    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    /// The numbers that fit every answer, if any do.
    pub fn candidates(&self) -> Option<Candidates> {
        self.answers.iter().try_fold(self.range.into(), |left: Candidates, answer| {
            left.after(answer.guess, answer.feedback, self.range)
        })
    }

    pub fn stage(&self) -> Stage {
        let limit = self.attempts.limit();
        let out_of_attempts = limit.is_some_and(|limit| self.answers.len() >= limit as usize);
        match (self.answers.last(), self.candidates()) {
            (Some(last), _) if last.feedback == Feedback::Right => Stage::Found(last.guess),
            (Some(&last), None) => {
                // Each guess is a candidate, so the latest answer that points
                // the other way is the one that closed that side.
                let mut answers = self.answers.iter().copied();
                let earlier = answers.rfind(|answer| answer.feedback != last.feedback);
                Stage::Conflict { last, earlier }
            }
            (_, Some(left)) if !out_of_attempts => Stage::Guessing(left.middle()),
            _ => Stage::Beaten,
        }
    }

    /// Answers the present guess; does nothing if there is none.
    pub fn answer(&mut self, feedback: Feedback) {
        if let Stage::Guessing(guess) = self.stage() {
            self.answers.push(Answer { guess, feedback });
        }
    }

    /// Takes back the last answer.
    pub fn undo(&mut self) -> Option<Answer> {
        self.answers.pop()
    }

    /// The answers that were untrue if the secret is `secret`.
    pub fn misfits(&self, secret: i64) -> impl Iterator<Item = Answer> {
        let answers = self.answers.iter().copied();
        answers.filter(move |answer| !answer.fits(secret, self.range))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Game, Rules};

    #[test]
    fn six_chances_find_63_of_100_secrets() {
        let found = (1..=100).filter(|&secret| {
            let mut reverse = Reverse::new(Range::USUAL, None);
            let rules = Rules::new(Range::USUAL, Attempts::UNLIMITED);
            let mut honest_player = Game::with_secret(rules, secret).unwrap();
            while let Stage::Guessing(guess) = reverse.stage() {
                reverse.answer(honest_player.guess(guess).unwrap().feedback);
            }
            reverse.stage() == Stage::Found(secret)
        });
        assert_eq!(found.count(), 1 + 2 + 4 + 8 + 16 + 32);
    }
}
