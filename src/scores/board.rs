//! Leaderboards, from one running tally for each player and level.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::hidden::Hidden;
use super::name::{Name, Player};
use super::row::{Row, Step};
use super::time::When;
use crate::engine::Level;
use crate::engine::ladder::Rung;

/// The levels that have a leaderboard.
pub const RANKED: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Adaptive];

/// What a board ranks by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// Each player's best win
    #[default]
    Best,
    /// The mean score of players with five or more games, losses included
    Mean,
}

impl Order {
    /// The games that it takes to be ranked by mean.
    pub const GAMES_FOR_MEAN: u64 = 5;

    fn admits(self, tally: &Tally) -> bool {
        match self {
            Self::Best => tally.best.won,
            Self::Mean => tally.games >= Self::GAMES_FOR_MEAN,
        }
    }

    /// `Less` if `a` ranks above `b`. Names settle what even time does not.
    fn compare(self, a: &Tally, b: &Tally) -> Ordering {
        let by_mean = match self {
            Self::Best => Ordering::Equal,
            Self::Mean => b.mean().total_cmp(&a.mean()),
        };
        by_mean.then_with(|| precedence(&a.best).cmp(&precedence(&b.best)))
    }
}

/// How good a game was: wins first, then the adaptive level's range, then score.
pub type Merit = (bool, Option<i64>, u32);

fn merit(row: &Row) -> Merit {
    (row.won, row.max.filter(|_| row.level == Level::Adaptive), row.score)
}

/// Sorts the better game first, and of two equal games the earlier.
fn precedence(row: &Row) -> impl Ord {
    (Reverse(merit(row)), row.when, &row.name, row.guesses)
}

#[derive(Debug)]
struct Tally {
    best: Row,
    games: u64,
    points: u64,
}

impl Tally {
    fn mean(&self) -> f64 {
        self.points as f64 / self.games as f64
    }
}

/// One level's leaderboard.
#[derive(Clone, Debug, Serialize)]
pub struct Board {
    pub level: &'static str,
    pub entries: Vec<Entry>,
    /// The players below the last entry.
    #[serde(skip)]
    pub more: usize,
}

impl Board {
    /// The entries that are shown unless more are asked for.
    pub const PLACES: usize = 10;
}

/// One player on a board. `score`, `guesses`, `skill` and `max` are of their best game.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    pub rank: usize,
    pub name: String,
    pub score: u32,
    pub guesses: Option<u32>,
    pub skill: Option<u32>,
    pub max: Option<i64>,
    pub games: u64,
    pub mean: f64,
}

/// A player's place among those who have won on a level.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub rank: usize,
    pub of: usize,
    pub best_score: u32,
    /// The top of the widest range won, on the level that ranks by it.
    pub widest: Option<i64>,
}

/// All that is kept of the rows, so memory follows the number of players.
#[derive(Debug, Default)]
pub struct Tallies {
    levels: BTreeMap<Level, HashMap<Player, Tally>>,
    /// Each player's latest adaptive game, and the rung that it led to.
    rungs: HashMap<Player, (When, Rung)>,
}

impl Tallies {
    pub fn add(&mut self, row: Row) {
        if row.practice || !RANKED.contains(&row.level) {
            return;
        }
        let player = row.name.player();
        if let (Level::Adaptive, Some(max)) = (row.level, row.max) {
            let step = row.step.unwrap_or(Step { to: Rung::up_to(max).after(row.won), from: None });
            let reached = (step.from.unwrap_or(row.when), step.to);
            let latest = self.rungs.entry(player.clone()).or_insert(reached);
            if reached.0 >= latest.0 {
                *latest = reached;
            }
        }
        let tallies = self.levels.entry(row.level).or_default();
        let Some(tally) = tallies.get_mut(player) else {
            let (player, points) = (player.clone(), row.score.into());
            tallies.insert(player, Tally { best: row, games: 1, points });
            return;
        };
        tally.games += 1;
        tally.points += u64::from(row.score);
        if precedence(&row) < precedence(&tally.best) {
            tally.best = row;
        }
    }

    /// The time of the player's latest adaptive game, and the rung that it led to.
    pub fn rung(&self, name: &Name) -> Option<(When, Rung)> {
        self.rungs.get(name.player()).copied()
    }

    pub fn board(&self, level: Level, order: Order, top: usize, hidden: &Hidden) -> Board {
        let mut ranked: Vec<&Tally> = self.ranked(level, order, hidden).collect();
        let more = ranked.len().saturating_sub(top);
        if more > 0 {
            ranked.select_nth_unstable_by(top, |a, b| order.compare(a, b));
            ranked.truncate(top);
        }
        ranked.sort_by(|a, b| order.compare(a, b));
        let entries = (1..).zip(ranked).map(|(rank, tally)| Entry {
            rank,
            name: tally.best.name.to_string(),
            score: tally.best.score,
            guesses: tally.best.guesses,
            skill: tally.best.skill,
            max: tally.best.max,
            games: tally.games,
            mean: tally.mean(),
        });
        Board { level: level.name(), entries: entries.collect(), more }
    }

    /// `None` until the player has a ranked win on `level`.
    pub fn standing(&self, name: &Name, level: Level, hidden: &Hidden) -> Option<Standing> {
        let own = self.winner(name, level).filter(|_| !hidden.contains(name))?;
        let (mut rank, mut of) = (1, 0);
        for other in self.ranked(level, Order::Best, hidden) {
            rank += usize::from(Order::Best.compare(other, own).is_lt());
            of += 1;
        }
        Some(Standing { rank, of, best_score: own.best.score, widest: merit(&own.best).1 })
    }

    /// How good the player's best win on `level` is.
    pub fn merit(&self, name: &Name, level: Level) -> Option<Merit> {
        self.winner(name, level).map(|own| merit(&own.best))
    }

    fn winner(&self, name: &Name, level: Level) -> Option<&Tally> {
        self.levels.get(&level)?.get(name.player()).filter(|own| own.best.won)
    }

    fn ranked(&self, level: Level, order: Order, hidden: &Hidden) -> impl Iterator<Item = &Tally> {
        let tallies = self.levels.get(&level).into_iter().flat_map(HashMap::values);
        tallies.filter(move |tally| order.admits(tally) && !hidden.contains(&tally.best.name))
    }
}
