//! The commands that read the score file, and leaving with nothing unsaved.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;

use super::args::BoardArgs;
use super::failure::Failure;
use super::json::print_json;
use crate::scores::stats::Stats;
use crate::scores::{self, Book, Name, RANKED};
use crate::terminal::look::Look;
use crate::terminal::scores::HOW_TO_START;
use crate::terminal::{self, Console, warn};
use crate::text::printable;

/// The file named by `--scores`, else by `GUESS_SCORES`, else the usual one.
pub fn book(flag: Option<PathBuf>) -> Result<Book, Failure> {
    let variable = || env::var_os("GUESS_SCORES").filter(|path| !path.is_empty());
    let path = flag.or_else(|| variable().map(PathBuf::from)).or_else(scores::default_path);
    let homeless =
        || Failure::Usage("there is no home folder for scores; pass --scores PATH".into());
    let book = path.map(Book::new).ok_or_else(homeless)?;
    let mut hidden = book.hidden.lock();
    if let Err(why) = hidden.read() {
        warn(printable(&format!("{}: {why}; no name is hidden", hidden.path.display())));
    }
    drop(hidden);
    Ok(book)
}

pub fn boards(mut book: Book, args: &BoardArgs, look: Look) -> Result<(), Failure> {
    if let Some(level) = args.level.filter(|level| !RANKED.contains(level)) {
        let why = format!("{level} games are not ranked; guess stats shows them");
        return Err(Failure::Usage(why));
    }
    let mut boards = Vec::from(book.boards(args.by, args.top.get() as usize)?);
    boards.retain(|board| {
        args.level.map_or(!board.entries.is_empty(), |only| only.name() == board.level)
    });
    book.take_warnings().iter().for_each(warn);
    if args.json {
        return Ok(print_json(BTreeMap::from([("boards", boards)]))?);
    }
    Ok(terminal::scores::boards(&Console::new(look), &boards, args.by, HOW_TO_START)?)
}

pub fn stats(mut book: Book, name: Option<Name>, json: bool, look: Look) -> Result<(), Failure> {
    let stats = Stats::read(&mut book, name)?;
    book.take_warnings().iter().for_each(warn);
    if json {
        return Ok(print_json(stats)?);
    }
    Ok(terminal::scores::stats(&Console::new(look), &stats)?)
}

/// The last try for games that could not be saved. If it fails too, they are
/// printed, so that they can be pasted into the file.
pub fn save_on_leaving(book: &mut Book) {
    book.take_warnings().iter().for_each(warn);
    let unsaved = book.unsaved_lines();
    if unsaved.is_empty() {
        return;
    }
    match book.save(&[]) {
        Ok(_) => warn("the games that were waiting are saved now"),
        Err(why) => warn(format_args!("{why}; these games are not saved:\n{}", unsaved.trim_end())),
    }
}
