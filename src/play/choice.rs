//! A level and the changes made to it, turned into rules.

use std::num::NonZeroU32;

use crate::engine::{Attempts, Level, Range, Rules, RulesError};

/// Changes to a level's rules; `None` leaves a rule as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    pub min: Option<i64>,
    pub max: Option<i64>,
    pub attempts: Option<Attempts>,
    /// `Some(None)` takes the hint away.
    pub hint_after: Option<Option<NonZeroU32>>,
    pub closeness: Option<bool>,
}

impl Changes {
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

/// What the player chose to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub level: Level,
    pub rules: Rules,
}

impl From<Level> for Choice {
    fn from(level: Level) -> Self {
        Self {
            level,
            rules: level.rules(),
        }
    }
}

impl Choice {
    /// `level` with `changes`. Any change makes the level custom.
    pub fn new(level: Level, changes: Changes) -> Result<Self, RulesError> {
        if changes.is_empty() {
            return Ok(level.into());
        }
        let base = level.rules();
        let mut rules = base.with_range(Range::new(
            changes.min.unwrap_or(base.range().min()),
            changes.max.unwrap_or(base.range().max()),
        )?);
        if let Some(attempts) = changes.attempts {
            rules = rules.with_attempts(attempts);
        }
        if let Some(hint_after) = changes.hint_after {
            rules = rules.with_hint_after(hint_after);
        }
        if let Some(closeness) = changes.closeness {
            rules = rules.with_closeness(closeness);
        }
        Ok(Self {
            level: Level::Custom,
            rules,
        })
    }
}
