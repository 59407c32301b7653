//! Best play, worked out exactly.
//!
//! Give each candidate a *count*: the number of the guess that finds it, or the
//! attempt limit plus one if none does. The *total* is the sum of the counts,
//! and a *best guess* is one that makes the total least.
//!
//! The first guess finds one secret. Its two answers lead to two second guesses,
//! theirs to four third ones, and so on: guess `d` finds up to 2^(d−1) secrets,
//! and twice that once the hint has split every group in two. No play beats those
//! limits and halving meets them, so the least total needs no search.
//!
//! Closeness words still to come are left out. They can only help, so where they
//! are on, the real odds are at least these.

use std::ops::RangeInclusive;

use super::candidates::Candidates;
use super::rules::Rules;

/// What is still to come, which with the number of candidates decides best play.
#[derive(Clone, Copy, Debug)]
struct Future {
    attempts: Option<u32>,
    /// The guesses before the hint; 0 if it is about to be given.
    hint_in: Option<u32>,
}

impl Future {
    fn after_a_guess(self) -> Self {
        Self {
            attempts: self.attempts.map(|left| left.saturating_sub(1)),
            hint_in: self.hint_in.map(|left| left.saturating_sub(1)),
        }
    }

    /// The most secrets that this many guesses can find.
    fn reach(self, guesses: u32) -> u128 {
        // 65 guesses reach past any range, and more would overflow.
        let guesses = guesses.min(65);
        let before_hint = self.hint_in.map_or(guesses, |hint| hint.min(guesses));
        let unaided = (1 << guesses) - 1;
        let found_before_hint = (1 << before_hint) - 1;
        2 * unaided - found_before_hint
    }

    /// The least total for `n` candidates. Each adds 1 for every number of
    /// guesses, from 0 to the limit, that leaves it unfound.
    fn total(self, n: u128) -> u128 {
        (0..=self.attempts.unwrap_or(u32::MAX))
            .map(|guesses| n.saturating_sub(self.reach(guesses)))
            .take_while(|&unfound| unfound > 0)
            .sum()
    }

    fn winnable(self, n: u128) -> u128 {
        self.attempts.map_or(n, |left| n.min(self.reach(left)))
    }
}

/// What a player knows before a guess, and what best play makes of it against
/// a secret drawn at random.
///
/// It assumes a fair host, whatever the rules say. A devious one lets a player win only if
/// every candidate is [winnable](Self::winnable), and always makes the game its longest.
///
/// ```
/// use guess::engine::{Level, Position};
///
/// let hard = Position::opening(Level::Hard.rules());
/// assert_eq!(hard.winnable(), 55);
/// assert_eq!(hard.best_guesses(), 28..=73);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Position {
    candidates: Candidates,
    future: Future,
}

impl Position {
    /// The position before the first guess.
    #[must_use]
    pub fn opening(rules: Rules) -> Self {
        Self::new(rules, rules.range().into(), 0)
    }

    pub(super) fn new(rules: Rules, candidates: Candidates, attempts_used: u32) -> Self {
        let to_go = |until: u32| until.saturating_sub(attempts_used);
        let future = Future {
            attempts: rules.attempts().limit().map(to_go),
            hint_in: rules.hint_after.map(|after| to_go(after.get())).filter(|&left| left > 0),
        };
        Self { candidates, future }
    }

    /// How many of the candidates best play finds in the attempts left.
    #[must_use]
    pub fn winnable(self) -> u128 {
        self.future.winnable(self.candidates.count())
    }

    /// How many it would find with this many attempts instead.
    pub(crate) fn winnable_in(self, attempts: u32) -> u128 {
        self.future.reach(attempts).min(self.candidates.count())
    }

    /// Whether best play finds every candidate in the attempts left.
    pub(crate) fn is_sure(self) -> bool {
        self.winnable() == self.candidates.count()
    }

    /// The fewest attempts that are sure to find the secret.
    #[must_use]
    pub fn attempts_to_be_sure(self) -> u32 {
        let too_few = |&attempts: &u32| self.future.reach(attempts) < self.candidates.count();
        (0..).take_while(too_few).last().map_or(0, |most| most + 1)
    }

    /// The guesses from here that best play needs, added up over every candidate as the secret.
    /// One that the attempts left do not find counts as those attempts plus one. Divide by the
    /// number of candidates to get the mean.
    #[must_use]
    pub fn total(self) -> u128 {
        self.future.total(self.candidates.count())
    }

    /// The mean count under best play.
    pub(crate) fn average(self) -> f64 {
        self.total() as f64 / self.candidates.count() as f64
    }

    /// The total for making this guess, which must be a candidate, and playing
    /// best from then on.
    pub(super) fn total_with(self, guess: i64) -> u128 {
        let (below, above) = self.candidates.split(guess);
        let next = self.future.after_a_guess();
        self.candidates.count() + next.total(below) + next.total(above)
    }

    /// Whether best play after this guess still wins whatever the answer.
    pub(super) fn stays_sure_with(self, guess: i64) -> bool {
        let (below, above) = self.candidates.split(guess);
        let larger = below.max(above);
        self.future.after_a_guess().winnable(larger) == larger
    }

    /// The lowest and highest best guess. Every candidate between them is one too.
    #[must_use]
    pub fn best_guesses(self) -> RangeInclusive<i64> {
        let least = self.total_with(self.candidates.middle());
        self.run(|guess| self.total_with(guess) == least)
    }

    /// The guesses that keep the win sure, if it is.
    pub(crate) fn sure_guesses(self) -> Option<RangeInclusive<i64>> {
        self.is_sure().then(|| self.run(|guess| self.stays_sure_with(guess)))
    }

    /// The candidates that are `good`, of which the middle must be one. A guess only gets
    /// better from either end to the middle, so the edge of the run is itself found by halving.
    fn run(self, is_good: impl Fn(i64) -> bool) -> RangeInclusive<i64> {
        let last = self.candidates.count() - 1;
        let (mut from, mut to) = (0, last / 2);
        while from < to {
            let index = from.midpoint(to);
            if is_good(self.candidates.nth(index)) {
                to = index;
            } else {
                from = index + 1;
            }
        }
        self.candidates.nth(from)..=self.candidates.nth(last - from)
    }
}

#[cfg(test)]
mod tests;
