//! What a game allows, and what help it gives.

use std::fmt;
use std::num::NonZeroU32;

use super::error::{MOST_ATTEMPTS, RulesError};
use super::host::Host;
use super::range::Range;

/// How many guesses a game allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempts(Option<u32>);

impl Attempts {
    /// The highest limit.
    pub const MOST: u32 = MOST_ATTEMPTS;

    /// Play goes on until the secret is found.
    pub const UNLIMITED: Self = Self(None);

    /// A limit of `count` attempts.
    ///
    /// # Errors
    ///
    /// Unless `count` is from 1 to [`Attempts::MOST`].
    pub fn new(count: u32) -> Result<Self, RulesError> {
        let is_allowed = (1..=Self::MOST).contains(&count);
        if is_allowed { Ok(Self(Some(count))) } else { Err(RulesError::Attempts) }
    }

    /// The allowed limit nearest to `count`.
    pub(crate) fn nearest(count: u32) -> Self {
        Self(Some(count.clamp(1, Self::MOST)))
    }

    /// The limit, if there is one.
    #[must_use]
    pub fn limit(self) -> Option<u32> {
        self.0
    }
}

impl fmt::Display for Attempts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(limit) => limit.fmt(f),
            None => f.pad("unlimited"),
        }
    }
}

/// What becomes of a guess that cannot be the secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slips {
    /// It is refused and costs nothing.
    Free,
    /// It costs an attempt, unless it is out of range.
    ChargedInRange,
    /// It always costs an attempt.
    Charged,
}

/// The rules of one game. Any value of this type makes a playable game.
///
/// ```
/// use guess::engine::{Attempts, Range, Rules};
///
/// let rules = Rules::new(Range::new(-50, 50)?, Attempts::new(8)?).with_closeness(true);
/// assert_eq!(rules.range().size(), 101);
/// # Ok::<(), guess::engine::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    range: Range,
    attempts: Attempts,
    pub(super) hint_after: Option<NonZeroU32>,
    closeness: bool,
    host: Host,
    pub(super) slips: Slips,
}

impl Rules {
    /// A game with a fair host, no hint and no closeness words.
    #[must_use]
    pub fn new(range: Range, attempts: Attempts) -> Self {
        Self {
            range,
            attempts,
            hint_after: None,
            closeness: false,
            host: Host::Fair,
            slips: Slips::Free,
        }
    }

    /// The six-chance course exercise, where every number costs a round.
    pub(crate) fn classic() -> Self {
        Self { slips: Slips::Charged, ..Self::new(Range::USUAL, Attempts::nearest(6)) }
    }

    /// The lab exercise, which answers every guess between its bounds.
    pub(crate) fn lab(range: Range) -> Self {
        Self { slips: Slips::ChargedInRange, ..Self::new(range, Attempts::UNLIMITED) }
    }

    /// These rules on another range, **with the attempts moved to match**: a limit stays as
    /// far above or below what halving needs, and at least 1. So medium's 7 attempts become
    /// 10 on 1 to 1000. To keep them, call [`Rules::with_attempts`] afterwards.
    #[must_use]
    pub fn with_range(self, range: Range) -> Self {
        let attempts = self.attempts.limit().map_or(Attempts::UNLIMITED, |limit| {
            Attempts::nearest((limit + range.halvings()).saturating_sub(self.range.halvings()))
        });
        Self { range, attempts, ..self }
    }

    /// These rules with other attempts.
    #[must_use]
    pub fn with_attempts(self, attempts: Attempts) -> Self {
        Self { attempts, ..self }
    }

    /// These rules with the even/odd hint after so many wrong guesses, or never.
    #[must_use]
    pub fn with_hint_after(self, hint_after: Option<NonZeroU32>) -> Self {
        Self { hint_after, ..self }
    }

    /// These rules with closeness words on or off.
    #[must_use]
    pub fn with_closeness(self, closeness: bool) -> Self {
        Self { closeness, ..self }
    }

    /// These rules with another host.
    #[must_use]
    pub fn with_host(self, host: Host) -> Self {
        Self { host, ..self }
    }

    /// Who answers the guesses.
    #[must_use]
    pub fn host(self) -> Host {
        self.host
    }

    /// The numbers the secret is drawn from.
    #[must_use]
    pub fn range(self) -> Range {
        self.range
    }

    /// How many guesses are allowed.
    #[must_use]
    pub fn attempts(self) -> Attempts {
        self.attempts
    }

    /// The wrong guesses that earn the hint. `None` if there is no hint, or if
    /// the attempts would run out first.
    #[must_use]
    pub fn hint_after(self) -> Option<u32> {
        let after = self.hint_after?.get();
        let in_time = self.attempts.limit().is_none_or(|limit| after < limit);
        in_time.then_some(after)
    }

    /// The guess after which the hint is set to come, if the attempts end too soon for that.
    pub(crate) fn idle_hint(self) -> Option<u32> {
        self.hint_after.map(NonZeroU32::get).filter(|_| self.hint_after().is_none())
    }

    /// Whether all that a guess can do is to keep a win sure, or to lose the game.
    pub(crate) fn is_all_or_nothing(self) -> bool {
        self.host() == Host::Devious && self.attempts.limit().is_some() && !self.has_closeness()
    }

    /// Whether feedback says how close a guess was.
    #[must_use]
    pub fn has_closeness(self) -> bool {
        self.closeness
    }
}

#[cfg(test)]
mod tests {
    use crate::engine::{Level, Range};

    #[test]
    fn a_changed_range_keeps_the_slack_of_its_level() {
        for (level, min, max, attempts) in [
            (Level::Easy, 1, 1000, 13),
            (Level::Medium, 1, 1023, 10),
            (Level::Medium, 1, 1024, 11),
            (Level::Hard, 1, 1000, 8),
            (Level::Hard, 1, 2, 1),
            (Level::Medium, i64::MIN, i64::MAX, 65),
        ] {
            let rules = level.rules().with_range(Range::new(min, max).unwrap());
            assert_eq!(rules.attempts().limit(), Some(attempts), "{level} to {max}");
        }
    }
}
