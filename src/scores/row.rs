//! A game on its way into the score file, and on its way out.

use std::fmt;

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
        let moves = self.level == Level::Adaptive && !self.practice;
        moves.then(|| Rung::up_to(self.rules.range().max()))
    }

    /// Where this game takes `name`, if it moves them. They stand on the rung `from`, which is not
    /// the game's own if they have played elsewhere since it began.
    pub fn leads_from(&self, from: Rung, name: &Name) -> Option<Rung> {
        let played = self.rung().filter(|_| self.name.player() == name.player())?;
        Some(if self.won { from.max(played.after(true)) } else { from.after(false) })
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
    pub step: Option<Step>,
}

/// Where an adaptive game has left its player, if the rest of its row does not tell.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub to: Rung,
    /// The time from which that holds, if the game before has the same second or a later one.
    pub from: Option<When>,
}

impl Step {
    /// Reads what it is shown as.
    pub fn read(cell: &str) -> Option<Self> {
        let mut parts = cell.strip_prefix("rung ")?.split(" from ");
        let to = Rung::numbered(parts.next()?.parse().ok()?)?;
        let from = parts.next().and_then(|it| it.parse::<Timestamp>().ok());
        Some(Self { to, from: from.map(|it| When::at(it.as_second())) })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rung {}", self.to.number())?;
        let from = self.from.and_then(|when| Timestamp::from_second(when.second).ok());
        from.map_or(Ok(()), |from| write!(f, " from {from}"))
    }
}
