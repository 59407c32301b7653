//! Ulam's game: the host may lie once.
//!
//! A number that fits every answer is *trusted*, and one that fits all but one is *doubted*.
//! An answer against a trusted number makes it doubted, and one against a doubted number rules
//! it out. A right guess is never denied, so a number that has been guessed is out too.

mod solver;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use solver::Solver;

use super::feedback::{Answer, Closeness, Feedback};
use super::game::{Refusal, Status};
use super::range::Range;
use super::rules::Attempts;
use super::seed::Secrets;

/// The numbers that the secret can still be, each kind in order.
#[derive(Clone, Debug)]
pub struct Left {
    pub trusted: Vec<i64>,
    pub doubted: Vec<i64>,
}

impl Left {
    pub fn all(&self) -> Vec<i64> {
        let mut all = [&self.trusted[..], &self.doubted].concat();
        all.sort_unstable();
        all
    }

    /// Both answers to a wrong `guess`, and what each leaves.
    fn outcomes(&self, guess: i64) -> [(Feedback, Self); 2] {
        let after = |side| {
            let fits = |number: &i64| number.cmp(&guess) == side;
            let others = self.trusted.iter().copied().filter(|&number| number != guess);
            let (trusted, mut doubted): (Vec<_>, Vec<_>) = others.partition(fits);
            doubted.extend(self.doubted.iter().copied().filter(fits));
            doubted.sort_unstable();
            Self { trusted, doubted }
        };
        [
            (Feedback::TooLow(Closeness::Untold), after(std::cmp::Ordering::Greater)),
            (Feedback::TooHigh(Closeness::Untold), after(std::cmp::Ordering::Less)),
        ]
    }

    /// The fewest attempts that are sure to find the secret.
    fn need(&self, solver: &Solver) -> u32 {
        let below = self.doubted.partition_point(|number| Some(number) < self.trusted.first());
        solver.need(below, self.trusted.len(), self.doubted.len() - below)
    }
}

/// A guess that the host answered.
#[derive(Clone, Debug)]
pub struct Turn {
    pub answer: Answer,
    /// The guesses that would have kept the win sure; none once it was not.
    pub sure: Vec<i64>,
    pub after: Left,
}

/// A game against a host that keeps no secret, and gives the answer that is worst for the player.
#[derive(Clone, Debug)]
pub struct Liar {
    pub range: Range,
    pub attempts: Attempts,
    solver: Arc<Solver>,
    /// Decides between answers that are equally bad.
    dice: Secrets,
    left: Left,
    turns: Vec<Turn>,
}

impl Liar {
    /// The most numbers in a game.
    pub const MOST: i64 = 250;

    /// A game on `range`, which `solver` must cover. Unless given, the attempts are the fewest
    /// that are sure.
    pub fn new(
        range: Range,
        attempts: Option<Attempts>,
        solver: Arc<Solver>,
        dice: Secrets,
    ) -> Self {
        let left = Left { trusted: (range.min()..=range.max()).collect(), doubted: Vec::new() };
        let attempts = attempts.unwrap_or(Attempts::nearest(left.need(&solver)));
        Self { range, attempts, solver, dice, left, turns: Vec::new() }
    }

    /// The next game, with the dice as this one has left them.
    pub fn again(self) -> Self {
        Self::new(self.range, Some(self.attempts), self.solver, self.dice)
    }

    pub fn left(&self) -> &Left {
        &self.left
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn attempts_used(&self) -> u32 {
        self.turns.len() as u32
    }

    pub fn attempts_left(&self) -> Option<u32> {
        Some(self.attempts.limit()? - self.attempts_used())
    }

    pub fn attempts_to_be_sure(&self) -> u32 {
        self.left.need(&self.solver)
    }

    pub fn status(&self) -> Status {
        match self.turns.last() {
            Some(turn) if turn.answer.feedback == Feedback::Right => Status::Won,
            _ if self.attempts_left() == Some(0) => Status::Lost,
            _ => Status::Playing,
        }
    }

    /// The guesses that keep the win sure. With unlimited attempts, those that waste none.
    pub fn sure_guesses(&self) -> Vec<i64> {
        let attempts = self.attempts_left().unwrap_or_else(|| self.attempts_to_be_sure());
        let is_sure = |&guess: &i64| {
            self.left.outcomes(guess).iter().all(|(_, left)| left.need(&self.solver) < attempts)
        };
        self.left.all().into_iter().filter(is_sure).collect()
    }

    /// A guess that cannot be the secret is refused, and costs no attempt.
    pub fn guess(&mut self, guess: i128) -> Result<Answer, Slip> {
        let guess = i64::try_from(guess).ok().filter(|&guess| self.range.contains(guess));
        let guess = guess.ok_or(Slip::Plain(Refusal::OutOfRange))?;
        if self.status() != Status::Playing {
            return Err(Slip::Plain(Refusal::Over));
        } else if self.turns.iter().any(|turn| turn.answer.guess == guess) {
            return Err(Slip::Plain(Refusal::Repeated));
        } else if let [one, other, ..] = self.answers_against(guess)[..] {
            return Err(Slip::TwoLies(one, other));
        }
        let mut outcomes = self.left.outcomes(guess);
        if self.dice.draw(Range::USUAL) % 2 == 0 {
            outcomes.reverse();
        }
        let possible = outcomes.into_iter().filter(|(_, left)| !left.all().is_empty());
        let (feedback, after) = possible
            .max_by_key(|(_, left)| left.need(&self.solver))
            .unwrap_or_else(|| (Feedback::Right, self.left.clone()));
        let answer = Answer { guess, feedback };
        self.turns.push(Turn { answer, sure: self.sure_guesses(), after: after.clone() });
        self.left = after;
        Ok(answer)
    }

    /// Once the game is over: a secret that fits, and the answer that was then the lie.
    pub fn secret(&self) -> Option<(i64, Option<Answer>)> {
        let all = self.left.all();
        let secret = *all.get(all.len() / 2).filter(|_| self.status() != Status::Playing)?;
        Some((secret, self.answers_against(secret).pop()))
    }

    fn answers_against(&self, secret: i64) -> Vec<Answer> {
        let answers = self.turns.iter().map(|turn| turn.answer);
        answers.filter(|answer| !answer.fits(secret, self.range)).collect()
    }
}

/// Why a guess drew no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    Plain(Refusal),
    /// Both these answers would have to be lies.
    TwoLies(Answer, Answer),
}
