//! The latest games, kept a second time beside the score file.
//!
//! A spreadsheet that saves an old copy drops the games that were added since it opened the file.
//! Those are the very newest, which tells them from rows that were deleted on purpose.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::layout::Layout;
use super::name::{Name, Player};
use super::row::Row;
use crate::text::sheet::unguard;

/// Beyond so many bytes, the older half is forgotten. That leaves over a thousand games.
const LARGEST: u64 = 400_000;
/// A spreadsheet may write times in its own zone. These are in seconds.
const ZONE_STEP: i64 = 15 * 60;
const WIDEST_ZONE: i64 = 14 * 60 * 60;

/// One line of the file, as JSON.
#[derive(Debug, Serialize, Deserialize)]
pub struct Game {
    pub values: Vec<String>,
    pub was_put_back: bool,
    /// Whether the score file has its row.
    #[serde(skip)]
    is_there: bool,
}

#[derive(Debug, Default)]
pub struct Recent {
    games: Vec<Game>,
    /// The places of the games that are still sought, by their time, and by their player and score.
    /// Either may have been changed in a spreadsheet.
    by_time: HashMap<i64, Vec<usize>>,
    by_result: HashMap<(Player, u32), Vec<(usize, i64)>>,
}

fn beside(scores: &Path) -> PathBuf {
    scores.with_added_extension("recent")
}

impl Game {
    pub fn new(values: Vec<String>) -> Self {
        Self { values, was_put_back: false, is_there: true }
    }

    fn signs(&self) -> Option<(i64, (Player, u32))> {
        let [time, name, _, _, _, score, ..] = &self.values[..] else { return None };
        let player = Name::stored(unguard(name)).ok()?.player().clone();
        Some((time.parse::<Timestamp>().ok()?.as_second(), (player, score.parse().ok()?)))
    }
}

impl Recent {
    /// Those for the score file at `scores`, with none found in it yet.
    pub fn read(scores: &Path) -> Self {
        let mut recent = Self::default();
        for game in games_in(&beside(scores)) {
            let Some((time, result)) = game.signs() else { continue };
            let place = recent.games.len();
            recent.by_time.entry(time).or_default().push(place);
            recent.by_result.entry(result).or_default().push((place, time));
            recent.games.push(game);
        }
        recent
    }

    /// Notes that the score file has this `row`.
    pub fn find(&mut self, row: &Row) {
        if self.games.is_empty() {
            return;
        }
        let result = (row.name.player().clone(), row.score);
        let alike = self.by_result.get(&result).into_iter().flatten();
        let is_shifted = |shift: i64| shift % ZONE_STEP == 0 && shift.abs() <= WIDEST_ZONE;
        let may_be_then = |time| !row.when.is_exact() || is_shifted(time - row.when.second);
        let alike = alike.filter(|(_, time)| may_be_then(*time)).map(|(place, _)| place);
        let at_that_time = self.by_time.get(&row.when.second).filter(|_| row.when.is_exact());
        let mut places = alike.chain(at_that_time.into_iter().flatten());
        if let Some(&place) = places.find(|&&place| !self.games[place].is_there) {
            self.games[place].is_there = true;
        }
    }

    pub fn are_all_there(&self) -> bool {
        self.games.iter().all(|game| game.is_there)
    }

    /// The games that are there, and the newer ones that are not.
    pub fn sort_out(mut self) -> (Vec<Game>, Vec<Game>) {
        let known = self.games.iter().rposition(|game| game.is_there).map_or(0, |last| last + 1);
        let dropped = self.games.split_off(known);
        self.games.retain(|game| game.is_there);
        (self.games, dropped)
    }
}

/// Adds `games` to a score file of their own, from which they can be copied back, and names it.
pub fn set_aside(scores: &Path, games: &[Game]) -> io::Result<PathBuf> {
    let (path, layout) = (scores.with_extension("removed.csv"), Layout::default());
    let mut file = as_private_as(scores, &path)?;
    if file.metadata()?.len() == 0 {
        file.write_all(&layout.mend(0, &[]))?;
    }
    games.iter().try_for_each(|game| file.write_all(layout.line(&game.values).as_bytes()))?;
    Ok(path)
}

/// Opens `path` for appending. Whoever may not read the `scores` may not read it.
fn as_private_as(scores: &Path, path: &Path) -> io::Result<File> {
    let file = File::options().append(true).create(true).open(path)?;
    let _ = file.set_permissions(fs::metadata(scores)?.permissions());
    Ok(file)
}

/// Adds `games` that are in the score file now. That must be locked.
pub fn add(scores: &Path, games: &[Game]) -> io::Result<()> {
    let path = beside(scores);
    let mut file = as_private_as(scores, &path)?;
    let lines = games.iter().flat_map(serde_json::to_string).map(|line| line + "\n");
    file.write_all(String::from_iter(lines).as_bytes())?;
    if file.metadata()?.len() > LARGEST {
        let all = games_in(&path);
        replace(scores, &all[all.len().div_ceil(2)..])?;
    }
    Ok(())
}

pub fn replace(scores: &Path, games: &[Game]) -> io::Result<()> {
    fs::remove_file(beside(scores))?;
    if games.is_empty() { Ok(()) } else { add(scores, games) }
}

fn games_in(path: &Path) -> Vec<Game> {
    let bytes = path.is_file().then(|| fs::read(path).ok()).flatten().unwrap_or_default();
    bytes.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice).collect()
}
