//! A game on its way into the score file, and on its way out.

use jiff::Timestamp;

use super::name::Name;
use super::time::When;
use crate::engine::ladder::Rung;
use crate::engine::{Level, Rules};

/// A finished game, with everything that the file can hold.
#[derive(Clone, Debug)]
pub struct Record {
    pub time: Timestamp,
    pub name: Name,
    pub level: Level,
    pub rules: Rules,
    pub won: bool,
    pub guesses: u32,
    pub score: u32,
    pub skill: u32,
    pub practice: bool,
}

impl Record {
    /// The rung that the game was played on, if it moves its player on the ladder.
    pub fn rung(&self) -> Option<Rung> {
        (self.level == Level::Adaptive && !self.practice)
            .then(|| Rung::up_to(self.rules.range().max()))
    }

    /// Where this game takes `name`, if it moves them. They stand on the rung `from`, which is not
    /// the game's own if they have played elsewhere since it began.
    pub fn leads_from(&self, from: Rung, name: &Name) -> Option<Rung> {
        let played = self.rung().filter(|_| self.name.player() == name.player())?;
        Some(if self.won { from.max(played.after(true)) } else { from.after(false) })
    }

    /// The rung is read from a player's latest row alone. So a loss is written on the rung where
    /// they stand, and a win that does not move them is stamped before the `latest` row.
    pub(super) fn after(&self, latest: i64, from: Rung) -> Self {
        let at = |second| Timestamp::from_second(second).unwrap_or(self.time);
        match self.rung() {
            Some(played) if self.won && played.after(true) < from => {
                Self { time: self.time.min(at(latest - 1)), ..self.clone() }
            }
            Some(_) => {
                let rules = if self.won { self.rules } else { from.rules() };
                Self { time: self.time.max(at(latest + 1)), rules, ..self.clone() }
            }
            None => self.clone(),
        }
    }
}

/// A game as read back from a file that may have lost columns.
#[derive(Clone, Debug)]
pub struct Row {
    pub when: When,
    pub name: Name,
    pub level: Level,
    pub won: bool,
    pub guesses: Option<u32>,
    pub score: u32,
    pub skill: Option<u32>,
    pub max: Option<i64>,
    pub practice: bool,
}
