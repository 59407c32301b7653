//! A level and the changes made to it, turned into rules.

use std::num::NonZeroU32;

use super::{odds, scores, words};
use crate::engine::ladder::Rung;
use crate::engine::odds::Odds;
use crate::engine::{Attempts, Level, Range, Rules, RulesError};
use crate::text::capital;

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

/// Why a level cannot take some changes.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum ChoiceError {
    #[error("the adaptive level sets its own rules, so they cannot be changed")]
    Adaptive,
    #[error(transparent)]
    Rules(#[from] RulesError),
}

/// What the player chose to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub level: Level,
    pub rules: Rules,
}

impl From<Level> for Choice {
    fn from(level: Level) -> Self {
        Self { level, rules: level.rules() }
    }
}

impl From<Rung> for Choice {
    fn from(rung: Rung) -> Self {
        Self { level: Level::Adaptive, rules: rung.rules() }
    }
}

impl Choice {
    /// The rung that these rules belong to, on the adaptive level.
    pub fn rung(self) -> Option<Rung> {
        (self.level == Level::Adaptive).then(|| Rung::up_to(self.rules.range().max()))
    }

    /// "Medium", or "Adaptive, rung 3 of 10".
    pub fn title(self) -> String {
        match self.rung() {
            Some(rung) => format!("{}, {}", capital(self.level), scores::rung(rung)),
            None => capital(self.level),
        }
    }

    /// The range, as `span` words it, the attempts, and the odds unless a win is sure.
    pub fn facts(self, span: impl Fn(Range) -> String) -> Vec<String> {
        let rules = self.rules;
        let facts = [span(rules.range()), words::attempts(rules.attempts())];
        facts.into_iter().chain(odds::doubt(rules)).collect()
    }

    /// The same, if a whole class can play by it.
    pub fn for_a_round(self) -> Result<Self, &'static str> {
        let why = "a round cannot be adaptive, since its players share one set of rules";
        if self.rung().is_some() { Err(why) } else { Ok(self) }
    }

    /// `level` with `changes`. Any change makes the level custom.
    pub fn new(level: Level, changes: Changes) -> Result<Self, ChoiceError> {
        if changes.is_empty() {
            return Ok(level.into());
        }
        if level == Level::Adaptive {
            return Err(ChoiceError::Adaptive);
        }
        let base = level.rules();
        let rules = base.with_range(base.range().changed(changes.min, changes.max)?);
        let rules = changes.attempts.map_or(rules, |attempts| rules.with_attempts(attempts));
        let rules = changes.hint_after.map_or(rules, |after| rules.with_hint_after(after));
        let rules = changes.closeness.map_or(rules, |closeness| rules.with_closeness(closeness));
        Ok(Self { level: Level::Custom, rules })
    }
}

/// The games that a menu offers after the levels, each with what sets it apart.
pub const OTHER_GAMES: [(&str, &str); 2] =
    [("liar", "the host may lie once"), ("reverse", "I guess your number")];

/// What sets `level` apart, in words that fit a screen of 40 columns.
pub fn menu_line(level: Level) -> String {
    let (attempts, odds) = (words::attempts(level.rules().attempts()), Odds::of(level.rules()));
    let chance = odds::chance(odds.winnable(), odds.candidates());
    match level {
        Level::Easy => format!("{attempts}, extra clues"),
        Level::Medium => format!("{attempts} and a hint"),
        Level::Hard => format!("{attempts}, {chance} at best"),
        Level::Devious => "luck never helps you".to_owned(),
        Level::Adaptive => "grows as you win".to_owned(),
        Level::Custom => "rules of your own".to_owned(),
    }
}
