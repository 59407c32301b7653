//! One player's statistics, level by level.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;

use super::book::Book;
use super::error::Error;
use super::name::Name;
use super::row::Row;
use super::time::When;
use crate::engine::Level;

/// The trend looks at this many of the latest games, and needs at least so many.
const TREND_GAMES: std::ops::RangeInclusive<usize> = 6..=20;
/// A smaller change in mean skill is noise.
const TREND_STEP: f64 = 3.0;

#[derive(Debug, Serialize)]
pub struct Stats {
    /// As spelled in the file; `None` if it holds no game at all.
    pub name: Option<String>,
    pub levels: Vec<LevelStats>,
}

#[derive(Debug, Default, Serialize)]
pub struct LevelStats {
    pub level: &'static str,
    pub games: u64,
    pub practice: u64,
    pub wins: u64,
    pub win_rate: f64,
    pub current_streak: u64,
    pub best_streak: u64,
    /// Of the games won.
    pub mean_guesses: Option<f64>,
    /// How many games were won in each number of guesses.
    pub histogram: BTreeMap<u32, u64>,
    pub skill: Option<Trend>,
    #[serde(skip)]
    latest_skills: VecDeque<u32>,
}

/// Mean skill in the earlier and the later half of the latest games.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Trend {
    pub trend: &'static str,
    pub earlier: f64,
    pub recent: f64,
}

impl LevelStats {
    fn add(&mut self, row: &Row) {
        self.level = row.level.name();
        self.games += 1;
        self.practice += u64::from(row.practice);
        self.wins += u64::from(row.won);
        self.current_streak = if row.won { self.current_streak + 1 } else { 0 };
        self.best_streak = self.best_streak.max(self.current_streak);
        if let Some(guesses) = row.guesses.filter(|_| row.won) {
            *self.histogram.entry(guesses).or_default() += 1;
        }
        self.latest_skills.extend(row.skill);
        if self.latest_skills.len() > *TREND_GAMES.end() {
            self.latest_skills.pop_front();
        }
    }

    /// Works out the figures that follow from the counts.
    fn finish(mut self) -> Self {
        self.win_rate = self.wins as f64 / self.games as f64;
        let counted: u64 = self.histogram.values().sum();
        let guesses = self.histogram.iter().map(|(&each, &games)| f64::from(each) * games as f64);
        self.mean_guesses = (counted > 0).then(|| guesses.sum::<f64>() / counted as f64);
        self.skill = trend(self.latest_skills.make_contiguous());
        self
    }
}

fn trend(skills: &[u32]) -> Option<Trend> {
    let mean = |half: &[u32]| half.iter().copied().map(f64::from).sum::<f64>() / half.len() as f64;
    TREND_GAMES.contains(&skills.len()).then(|| {
        let (earlier, recent) = skills.split_at(skills.len() / 2);
        let (earlier, recent) = (mean(earlier), mean(recent));
        let trend = match recent - earlier {
            TREND_STEP.. => "rising",
            change if change <= -TREND_STEP => "falling",
            _ => "steady",
        };
        Trend { trend, earlier, recent }
    })
}

impl Stats {
    /// The statistics of `name`, or else of the last player.
    pub fn read(book: &mut Book, name: Option<Name>) -> Result<Self, Error> {
        book.read()?;
        let Some(mut name) = name.map_or_else(|| book.last_name(), |name| Ok(Some(name)))? else {
            return Ok(Self { name: None, levels: Vec::new() });
        };
        let player = name.player().clone();
        let mut levels: BTreeMap<Level, LevelStats> = BTreeMap::new();
        let mut latest: BTreeMap<Level, When> = BTreeMap::new();
        let mut in_order = true;
        book.each_row(|row| {
            if *row.name.player() == player {
                in_order &= latest.insert(row.level, row.when).is_none_or(|last| last <= row.when);
                levels.entry(row.level).or_default().add(&row);
                name = row.name;
            }
        })?;

        // Streaks need the order of play. Only a sorted sheet makes it worth
        // holding this player's rows in memory.
        if !in_order {
            let mut rows = Vec::new();
            book.each_row(|row| rows.extend((*row.name.player() == player).then_some(row)))?;
            rows.sort_by_key(|row| row.when);
            levels.clear();
            for row in &rows {
                levels.entry(row.level).or_default().add(row);
            }
        }
        let levels = levels.into_values().map(LevelStats::finish).collect();
        Ok(Self { name: Some(name.to_string()), levels })
    }
}
