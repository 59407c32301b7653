//! Reads rows as a stream, and can carry on where it left off.

use std::borrow::Cow;
use std::io::{self, BufReader};
use std::ops::Range;

use super::Cause;
use super::cells::Splitter;
use super::columns::{Columns, Damage};
use super::file::ScoreFile;
use super::layout::{self, Layout};
use super::name::Names;
use super::row::Row;
use super::time::When;
use crate::text::encoding::{self, Encoding};
use crate::text::lines::{self, Line};
use crate::text::{self, count};

/// More damaged lines than this are only counted.
const MOST_WARNINGS: usize = 20;

#[derive(Debug)]
pub struct Reader {
    pub layout: Layout,
    line: u64,
    previous: When,
    names: Names,
    damaged: Vec<(u64, Damage)>,
    more_damaged: u64,
}

impl Reader {
    pub fn new(file: &ScoreFile) -> Result<Self, Cause> {
        Ok(Self {
            layout: Layout::detect(&file.bytes(0..layout::HEAD)?)?,
            line: 0,
            previous: When::default(),
            names: Names::default(),
            damaged: Vec::new(),
            more_damaged: 0,
        })
    }

    /// Passes on each row in `span`, and notes the lines that are damaged.
    pub fn read(
        &mut self,
        file: &ScoreFile,
        span: Range<u64>,
        mut each: impl FnMut(Row),
    ) -> io::Result<()> {
        let bytes = self.layout.encoding.narrow(file.stream(span)?);
        let mut input = BufReader::with_capacity(lines::LIMIT, bytes);
        let mut splitter = Splitter::new(self.layout.delimiter);
        let mut line = Vec::new();
        loop {
            let row = match lines::read(&mut input, self.layout.line_end(), &mut line)? {
                Line::End => return Ok(()),
                Line::TooLong => Err(Damage::TooLong),
                Line::Read => self.row(&line, &mut splitter),
            };
            self.line += 1;
            match row {
                Ok(Some(row)) => each(row),
                Ok(None) => {}
                Err(_) if self.line <= self.layout.header_line => {}
                Err(_) if self.damaged.len() == MOST_WARNINGS => self.more_damaged += 1,
                Err(damage) => self.damaged.push((self.line, damage)),
            }
        }
    }

    /// `None` for an empty row, or a header that came with rows pasted in.
    fn row(&mut self, line: &[u8], splitter: &mut Splitter) -> Result<Option<Row>, Damage> {
        let line = encoding::decode(line);
        let cells = splitter.split(&line).ok_or(Damage::StrayQuote)?;
        let row =
            match self.layout.columns.read(cells, self.line + 1, self.previous, &mut self.names) {
                Ok(row) => row,
                Err(_) if cells.iter().all(|cell| text::trim(cell).is_empty()) => return Ok(None),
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
        let lines = self.damaged.drain(..);
        let mut warnings: Vec<_> =
            lines.map(|(line, why)| format!("line {line} was skipped: {why}")).collect();
        if self.more_damaged > 0 {
            warnings.push(format!("skipped {} as well", count(self.more_damaged, "more line")));
            self.more_damaged = 0;
        }
        warnings
    }
}
