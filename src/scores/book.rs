//! One score file as a running game sees it: what has been read, and what is
//! still to be saved.

use std::collections::HashMap;
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use etcetera::BaseStrategy;
use parking_lot::Mutex;

use super::board::{Board, Order, RANKED, Standing, Tallies};
use super::columns::values;
use super::error::{Cause, Error};
use super::file::{READER_PATIENCE, ScoreFile, Stamp, WRITER_PATIENCE};
use super::hidden::Hidden;
use super::layout::Layout;
use super::name::Name;
use super::reader::Reader;
use super::recent::{self, Game, Recent};
use super::row::{Record, Row, Step};
use super::time::When;
use crate::engine::ladder::Rung;
use crate::text::{count, printable};

/// The bytes at the end of the file that are compared to tell an addition from
/// an edit.
const TAIL: u64 = 1024 * 1024;
/// The bytes at the end that are searched for the last name used.
const LATEST: u64 = 64 * 1024;

/// `guess/scores.csv` in the user's data folder.
pub fn default_path() -> Option<PathBuf> {
    let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(folders.data_dir().join("guess").join("scores.csv"))
}

/// What saving a game did to its player's place on the board.
#[derive(Clone, Debug)]
pub struct Saved {
    pub record: Record,
    pub standing: Option<Standing>,
    pub personal_best: bool,
    /// The rungs before and after, if it was a game on the ladder.
    pub climb: Option<(Rung, Rung)>,
}

/// How far the file has been read.
#[derive(Debug)]
struct Bookmark {
    reader: Reader,
    stamp: Stamp,
    tail: Vec<u8>,
}

impl Bookmark {
    /// Whether `file` is what was read, plus new lines.
    fn holds_for(&self, file: &ScoreFile) -> Result<bool, Cause> {
        let (layout, length) = (&self.reader.layout, self.stamp.length);
        Ok(file.stamp.grew_from(self.stamp)
            && layout.mend(length, &self.tail).is_empty()
            && file.bytes(length.saturating_sub(TAIL)..length)? == self.tail)
    }
}

/// A score file. It is opened by path for every use, since it may have been replaced.
#[derive(Debug, Default)]
pub struct Book {
    pub path: PathBuf,
    bookmark: Option<Bookmark>,
    tallies: Tallies,
    recent: Recent,
    unsaved: Vec<Record>,
    /// Why the latest save failed.
    failure: String,
    warnings: Vec<String>,
    /// Shared, so that a page can look at it while the file is busy.
    pub hidden: Arc<Mutex<Hidden>>,
}

impl Book {
    /// How long to wait before a save that failed is tried again.
    pub const RETRY_AFTER: Duration = Duration::from_secs(2);

    /// Reads nothing yet.
    pub fn new(path: PathBuf) -> Self {
        Self { hidden: Arc::new(Mutex::new(Hidden::beside(&path))), path, ..Self::default() }
    }

    /// The leaderboards of the file as it is now. Only new rows are read.
    pub fn boards(&mut self, order: Order, top: usize) -> Result<[Board; RANKED.len()], Error> {
        self.read()?;
        let hidden = self.hidden.lock();
        Ok(RANKED.map(|level| self.tallies.board(level, order, top, &hidden)))
    }

    /// The rung that the player's latest adaptive game led to, even if it is not saved yet.
    pub fn rung(&mut self, name: &Name) -> Result<Rung, Error> {
        self.read()?;
        let saved = self.tallies.rung(name).map(|(_, rung)| rung).unwrap_or_default();
        let step = |rung, record: &Record| record.leads_from(rung, name).unwrap_or(rung);
        Ok(self.unsaved.iter().fold(saved, step))
    }

    /// Takes in the file as it is now, and puts back any games that it has lost.
    pub(super) fn read(&mut self) -> Result<(), Error> {
        self.refresh().map_err(|cause| self.error(cause))
    }

    /// Whether a game could be saved now. It leaves no file behind.
    pub fn try_writing(&self) -> Result<(), Error> {
        ScoreFile::try_writing(&self.path).map_err(|cause| self.error(cause))
    }

    /// How many games are waiting to be saved, and why.
    pub fn trouble(&self) -> Option<(usize, &str)> {
        (!self.unsaved.is_empty()).then_some((self.unsaved.len(), &self.failure))
    }

    /// The latest player in the end of the file, which is quick however long it is.
    pub fn last_name(&self) -> Result<Option<Name>, Error> {
        let mut latest: Option<Row> = None;
        self.scan(LATEST, |row| {
            if latest.as_ref().is_none_or(|latest| row.when.second >= latest.when.second) {
                latest = Some(row);
            }
        })?;
        Ok(latest.map(|row| row.name))
    }

    /// Passes on every row, in the order of the file.
    pub(super) fn each_row(&mut self, each: impl FnMut(Row)) -> Result<(), Error> {
        self.scan(u64::MAX, each)
    }

    /// Saves `records` after any that failed before, and gives them all back. On an error they
    /// all wait for the next call; otherwise they are on disk.
    pub fn save(&mut self, records: &[Record]) -> Result<Vec<Saved>, Error> {
        self.unsaved.extend_from_slice(records);
        self.append(WRITER_PATIENCE).map_err(|cause| self.failed(cause))
    }

    /// Like saving nothing new, but with no long wait for a lock.
    pub fn retry(&mut self) -> Result<Vec<Saved>, Error> {
        let saved = self.append(READER_PATIENCE).map_err(|cause| self.failed(cause))?;
        let news = "the games that were waiting are saved now";
        self.warnings.extend(saved.first().map(|_| news.to_owned()));
        Ok(saved)
    }

    /// The games that could not be saved, as lines of a new file.
    pub fn unsaved_lines(&self) -> String {
        let layout = Layout::default();
        self.unsaved.iter().map(|record| layout.line(&values(record, None))).collect()
    }

    /// A message for each damaged line met since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let path = printable(&self.path.to_string_lossy());
        let warnings = mem::take(&mut self.warnings).into_iter();
        warnings.map(|warning| format!("{path}: {warning}")).collect()
    }

    fn append(&mut self, patience: Duration) -> Result<Vec<Saved>, Cause> {
        if self.unsaved.is_empty() {
            return Ok(Vec::new());
        }
        // Any long read happens here, before other games are locked out.
        self.refresh()?;
        let mut file = ScoreFile::lock(&self.path, patience)?;
        self.put_back(&mut file)?;
        let (games, climbs): (Vec<_>, Vec<_>) = self.rows().into_iter().unzip();
        let merit = |book: &Self, record: &Record| book.tallies.merit(&record.name, record.level);
        let before: Vec<_> = self.unsaved.iter().map(|record| merit(self, record)).collect();
        self.write(&mut file, &games)?;
        let _ = recent::add(&self.path, &games);
        let records = mem::take(&mut self.unsaved);

        // The rows are safe, so failing to read them back costs only the rank.
        let _ = self.catch_up(&file);
        drop(file);
        let saved = |((record, before), climb): ((Record, _), _)| {
            let standing = self.tallies.standing(&record.name, record.level, &self.hidden.lock());
            Saved { standing, personal_best: merit(self, &record) > before, climb, record }
        };
        Ok(records.into_iter().zip(before).zip(climbs).map(saved).collect())
    }

    /// Adds `games` to the locked `file`, in its own style.
    fn write(&mut self, file: &mut ScoreFile, games: &[Game]) -> Result<(), Cause> {
        let Bookmark { reader: Reader { layout, .. }, stamp, tail } = self.catch_up(file)?;
        let mut bytes = layout.mend(stamp.length, tail);
        bytes.extend(games.iter().flat_map(|it| layout.encoding.encode(&layout.line(&it.values))));
        Ok(file.append(&bytes)?)
    }

    /// Adds to the locked `file` the games that an old copy has replaced.
    fn put_back(&mut self, file: &mut ScoreFile) -> Result<(), Cause> {
        self.catch_up(file)?;
        if self.recent.are_all_there() {
            return Ok(());
        }
        // Another game may have put them back already, or added more.
        self.bookmark = None;
        self.catch_up(file)?;
        let (mut games, mut gone) = mem::take(&mut self.recent).sort_out();
        let so_many = count(gone.len(), "game");
        // A second deletion looks just like a second save of the old copy.
        let is_meant = !gone.is_empty() && gone.iter().all(|game| game.was_put_back);
        if is_meant && let Ok(kept) = recent::set_aside(&self.path, &gone) {
            let advice = format!("if you did not mean that, copy from {}", kept.display());
            self.warnings.push(format!("left out {so_many} that had gone again; {advice}"));
        } else if !gone.is_empty() {
            self.write(file, &gone).inspect_err(|_| self.bookmark = None)?;
            gone.iter_mut().for_each(|game| game.was_put_back = true);
            games.extend(gone);
            let cause = "as happens when a spreadsheet saves an old copy";
            let advice = "close it now, since a row that goes a second time stays deleted";
            self.warnings.push(format!("put back {so_many} that had gone, {cause}; {advice}"));
        }
        let _ = recent::replace(&self.path, &games);
        self.catch_up(file).map(drop)
    }

    /// Each unsaved game as it is to be written, and how it moves its player on the ladder.
    fn rows(&self) -> Vec<(Game, Option<(Rung, Rung)>)> {
        let mut moved = HashMap::new();
        let row = |record: &Record| {
            let Some(played) = record.rung() else {
                return (Game::new(values(record, None)), None);
            };
            let saved = self.tallies.rung(&record.name).unwrap_or((When::default(), played));
            let (latest, rung) = moved.entry(record.name.player().clone()).or_insert(saved);
            let (from, now) = (*rung, When::at(record.time.as_second()));
            let to = record.leads_from(from, &record.name).unwrap_or(from);
            let step = Step { to, from: (now <= *latest).then(|| When::at(latest.second + 1)) };
            (*latest, *rung) = (step.from.unwrap_or(now), to);
            let is_news = to != played.after(record.won) || step.from.is_some();
            (Game::new(values(record, is_news.then_some(step))), Some((from, to)))
        };
        self.unsaved.iter().map(row).collect()
    }

    fn refresh(&mut self) -> Result<(), Cause> {
        match ScoreFile::open(&self.path)?.filter(|file| file.stamp.length > 0) {
            Some(file) => _ = self.catch_up(&file)?,
            None => {
                (self.bookmark, self.tallies, self.recent) = Default::default();
                let _ = recent::replace(&self.path, &[]);
            }
        }
        // A file that cannot be written can still be read, and the games wait.
        if !self.recent.are_all_there()
            && let Ok(mut file) = ScoreFile::lock(&self.path, READER_PATIENCE)
        {
            let _ = self.put_back(&mut file);
        }
        Ok(())
    }

    /// Reads what was added to `file`, or all of it if it changed in another way.
    fn catch_up(&mut self, file: &ScoreFile) -> Result<&Bookmark, Cause> {
        let (mut reader, start) = match self.bookmark.take() {
            Some(bookmark) if bookmark.stamp == file.stamp => {
                return Ok(self.bookmark.insert(bookmark));
            }
            Some(bookmark) if bookmark.holds_for(file)? => (bookmark.reader, bookmark.stamp.length),
            _ => {
                (self.tallies, self.recent, self.warnings) = Default::default();
                let reader = Reader::new(file)?;
                self.recent = Recent::read(&self.path);
                (reader, 0)
            }
        };
        let (stamp, end) = (file.stamp, file.stamp.length);
        reader.read(file.stream(start..end)?, |row| {
            self.recent.find(&row);
            self.tallies.add(row);
        })?;
        self.warnings.extend(reader.take_warnings());
        let tail = file.bytes(end.saturating_sub(TAIL)..end)?;
        Ok(self.bookmark.insert(Bookmark { reader, stamp, tail }))
    }

    /// Passes on the rows in about the `last` bytes.
    fn scan(&self, last: u64, each: impl FnMut(Row)) -> Result<(), Error> {
        let scan = || {
            let Some(file) = ScoreFile::open(&self.path)? else { return Ok(()) };
            // An even start keeps UTF-16 in step.
            let start = file.stamp.length.saturating_sub(last) / 2 * 2;
            Ok(Reader::new(&file)?.read(file.stream(start..file.stamp.length)?, each)?)
        };
        scan().map_err(|cause| self.error(cause))
    }

    fn failed(&mut self, cause: Cause) -> Error {
        let error = self.error(cause);
        self.failure = error.to_string();
        error
    }

    fn error(&self, cause: Cause) -> Error {
        Error { path: self.path.clone(), cause }
    }
}
