//! Reads rows as a stream, and can carry on where it left off.

use std::borrow::Cow;
use std::io::{self, BufReader, Read};

use jiff::{SignedDuration, Timestamp};

use super::cells::Splitter;
use super::columns::{Columns, Damage};
use super::error::Cause;
use super::file::ScoreFile;
use super::layout::{self, Layout};
use super::name::Names;
use super::row::Row;
use super::time::When;
use crate::text::count;
use crate::text::encoding::{self, Encoding};
use crate::text::lines::{self, Line};

/// More damaged lines than this are only counted.
const MOST_WARNINGS: usize = 20;

#[derive(Debug, Default)]
pub struct Reader {
    pub layout: Layout,
    line: u64,
    previous: When,
    /// A later time than this is a mistake, whatever the zone that it was meant in.
    latest: Timestamp,
    names: Names,
    damaged: Vec<(u64, Damage)>,
    more_damaged: u64,
}

/// The lines since one left a quote open. They are one row if another closes it before a
/// whole row comes, so a stray quote swallows nothing.
struct OpenQuote {
    text: Vec<u8>,
    /// What is wrong with the lines, if they are not one row.
    damage: Vec<(u64, Damage)>,
}

impl Reader {
    pub fn new(file: &ScoreFile) -> Result<Self, Cause> {
        Ok(Self { layout: Layout::detect(&file.bytes(0..layout::HEAD)?)?, ..Self::default() })
    }

    /// Passes on each row in `bytes`, and notes the lines that are damaged.
    pub fn read(&mut self, bytes: impl Read, mut each: impl FnMut(Row)) -> io::Result<()> {
        let mut input = BufReader::with_capacity(lines::LIMIT, self.layout.encoding.narrow(bytes));
        let mut splitter = Splitter::new(self.layout.delimiter);
        let day = SignedDuration::from_hours(24);
        self.latest = Timestamp::now().checked_add(day).unwrap_or(Timestamp::MAX);
        let (mut line, mut open) = (Vec::new(), None::<OpenQuote>);
        loop {
            let mut row = match lines::read(&mut input, self.layout.line_end(), &mut line)? {
                Line::End => break,
                Line::TooLong => Err(Damage::TooLong),
                Line::Read => self.row(&line, &mut splitter),
            };
            self.line += 1;
            if let Some(mut quote) = open.take() {
                quote.text.extend([b'\n'].iter().chain(&line));
                match &row {
                    Err(Damage::StrayQuote) => match self.row(&quote.text, &mut splitter) {
                        Ok(whole) => row = Ok(whole),
                        Err(_) => self.note(quote.damage),
                    },
                    Ok(None) | Err(_) if quote.text.len() < lines::LIMIT => {
                        quote.damage.extend(row.err().map(|damage| (self.line, damage)));
                        open = Some(quote);
                        continue;
                    }
                    _ => self.note(quote.damage),
                }
            }
            match row {
                Ok(row) => row.into_iter().for_each(&mut each),
                Err(damage @ Damage::StrayQuote) => {
                    let damage = vec![(self.line, damage)];
                    open = Some(OpenQuote { text: line.clone(), damage });
                }
                Err(damage) => self.note(vec![(self.line, damage)]),
            }
        }
        open.into_iter().for_each(|quote| self.note(quote.damage));
        Ok(())
    }

    fn note(&mut self, damage: Vec<(u64, Damage)>) {
        for (line, damage) in damage {
            match self.damaged.len() {
                _ if line <= self.layout.header_line => {}
                MOST_WARNINGS => self.more_damaged += 1,
                _ => self.damaged.push((line, damage)),
            }
        }
    }

    /// `None` for an empty row, or a header that came with rows pasted in.
    fn row(&mut self, line: &[u8], splitter: &mut Splitter) -> Result<Option<Row>, Damage> {
        let line = encoding::decode_line(line);
        let cells = splitter.split(&line).ok_or(Damage::StrayQuote)?;
        let when = |cell: &str| When::read(cell, self.line + 1, self.previous, self.latest);
        let row = match self.layout.columns.read(cells, when, &mut self.names) {
            Ok(row) => row,
            Err(_) if cells.iter().all(str::is_empty) => return Ok(None),
            Err(_) if Columns::find(cells).is_some() => return Ok(None),
            Err(damage) => return Err(damage),
        };
        if matches!(line, Cow::Owned(_)) && self.layout.encoding == Encoding::Unmarked {
            self.layout.encoding = Encoding::Windows1252;
        }
        self.previous = row.when;
        Ok(Some(row))
    }

    /// A message for each line skipped since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let warning = |(line, why)| format!("line {line} was skipped: {why}");
        let mut warnings = Vec::from_iter(self.damaged.drain(..).map(warning));
        if self.more_damaged > 0 {
            warnings.push(format!("skipped {} as well", count(self.more_damaged, "more line")));
            self.more_damaged = 0;
        }
        warnings
    }
}
