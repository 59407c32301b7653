//! The numbers the secret can still be.

use super::feedback::{Feedback, Parity};
use super::range::Range;

/// The numbers that fit all that the host has said; never none.
///
/// Feedback only moves the ends and the hint drops every other number, so two
/// ends and a parity describe any set that can arise, however large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidates {
    // Both ends are candidates themselves.
    lowest: i64,
    highest: i64,
    parity: Option<Parity>,
}

impl From<Range> for Candidates {
    fn from(range: Range) -> Self {
        Self { lowest: range.min(), highest: range.max(), parity: None }
    }
}

impl Candidates {
    /// The lowest candidate.
    #[must_use]
    pub fn lowest(self) -> i64 {
        self.lowest
    }

    /// The highest candidate.
    #[must_use]
    pub fn highest(self) -> i64 {
        self.highest
    }

    /// The parity that all candidates share, once the hint is given.
    #[must_use]
    pub fn parity(self) -> Option<Parity> {
        self.parity
    }

    /// How many candidates there are.
    #[must_use]
    pub fn count(self) -> u128 {
        u128::from(self.highest.abs_diff(self.lowest)) / self.step() + 1
    }

    /// Whether `number` can be the secret.
    #[must_use]
    pub fn contains(self, number: i64) -> bool {
        (self.lowest..=self.highest).contains(&number)
            && self.parity.is_none_or(|hint| hint == Parity::of(number))
    }

    /// The middle candidate; the lower one if there are two.
    #[must_use]
    pub fn middle(self) -> i64 {
        self.nth((self.count() - 1) / 2)
    }

    /// The candidate that has `index` others below it, or else the highest.
    pub(crate) fn nth(self, index: u128) -> i64 {
        let offset = u64::try_from(index * self.step()).unwrap_or(u64::MAX);
        self.lowest.saturating_add_unsigned(offset).min(self.highest)
    }

    /// How many others lie below this candidate, and how many above.
    pub(crate) fn split(self, candidate: i64) -> (u128, u128) {
        let up_to = |end| u128::from(candidate.abs_diff(end)) / self.step();
        (up_to(self.lowest), up_to(self.highest))
    }

    /// Those that fit `feedback` on `guess`, if any do.
    pub(crate) fn after(self, guess: i64, feedback: Feedback, range: Range) -> Option<Self> {
        let (from, to) = feedback.secrets(guess, range).into_inner();
        self.between(from, to)
    }

    /// Those that fit the hint, if any do. A game has one hint at most.
    pub(super) fn after_hint(self, hint: Parity) -> Option<Self> {
        let hinted = Self { parity: Some(hint), ..self };
        hinted.between(self.lowest.into(), self.highest.into())
    }

    /// Just this one candidate.
    pub(super) fn only(self, candidate: i64) -> Self {
        Self { lowest: candidate, highest: candidate, ..self }
    }

    /// Those that lie between the ends of `other`, if there are any.
    pub(crate) fn within(self, other: Self) -> Option<Self> {
        self.between(other.lowest.into(), other.highest.into())
    }

    /// Those from `from` to `to`, if there are any.
    pub(crate) fn between(self, from: i128, to: i128) -> Option<Self> {
        let from = i64::try_from(from.max(self.lowest.into())).ok()?;
        let to = i64::try_from(to.min(self.highest.into())).ok()?;
        Some(Self {
            lowest: (from..=to).find(|&number| self.contains(number))?,
            highest: (from..=to).rfind(|&number| self.contains(number))?,
            ..self
        })
    }

    fn step(self) -> u128 {
        if self.parity.is_some() { 2 } else { 1 }
    }
}
