//! The numbers a secret is drawn from.

use super::error::RulesError;

/// At least two consecutive whole numbers, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    min: i64,
    max: i64,
}

impl Range {
    /// 1 to 100, the range of the usual game.
    pub const USUAL: Self = Self { min: 1, max: 100 };

    /// Every number that a guess can be.
    pub(crate) const ALL: Self = Self { min: i64::MIN, max: i64::MAX };

    /// The numbers from `min` to `max`.
    ///
    /// # Errors
    ///
    /// Unless `min` is below `max`.
    pub fn new(min: i64, max: i64) -> Result<Self, RulesError> {
        if min < max { Ok(Self { min, max }) } else { Err(RulesError::MinNotBelowMax { min, max }) }
    }

    /// This range with either end moved.
    pub(crate) fn changed(self, min: Option<i64>, max: Option<i64>) -> Result<Self, RulesError> {
        Self::new(min.unwrap_or(self.min), max.unwrap_or(self.max))
    }

    /// The lowest number.
    #[must_use]
    pub fn min(self) -> i64 {
        self.min
    }

    /// The highest number.
    #[must_use]
    pub fn max(self) -> i64 {
        self.max
    }

    /// How many numbers it holds: up to 2⁶⁴, which is one too many for `u64`.
    #[must_use]
    pub fn size(self) -> u128 {
        u128::from(self.max.abs_diff(self.min)) + 1
    }

    /// Whether `number` lies in the range.
    #[must_use]
    pub fn contains(self, number: i64) -> bool {
        (self.min..=self.max).contains(&number)
    }

    /// The attempts that halving needs to find any secret, with no other help.
    pub(crate) fn halvings(self) -> u32 {
        self.size().ilog2() + 1
    }
}
