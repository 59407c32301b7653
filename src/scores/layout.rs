//! A file's own dialect, learned from its start and followed when adding to it.

use super::cells::Splitter;
use super::columns::{Columns, HEADER};
use super::error::Cause;
use crate::text::encoding::{Encoding, decode};
use crate::text::sheet;

/// The header must lie within this many bytes of the start.
pub const HEAD: u64 = 64 * 1024;
/// Headings in quotes may spread it over this many lines.
const HEADER_LINES: usize = 5;

#[derive(Clone, Debug)]
pub struct Layout {
    pub encoding: Encoding,
    pub newline: &'static str,
    pub delimiter: u8,
    pub columns: Columns,
    /// The header's line. Above it, lines that are no rows are titles.
    pub header_line: u64,
    /// What an empty file, or one whose making was cut short, lacks of its header.
    pub missing: Vec<u8>,
}

/// The layout that a new file gets.
impl Default for Layout {
    fn default() -> Self {
        Self {
            encoding: Encoding::Utf8,
            newline: "\n",
            delimiter: b',',
            columns: Columns::standard(),
            header_line: 1,
            missing: format!("\u{feff}{}\n", HEADER.join(",")).into(),
        }
    }
}

impl Layout {
    /// The layout of the file whose first [`HEAD`] bytes are `head`.
    pub fn detect(head: &[u8]) -> Result<Self, Cause> {
        let standard = Self::default();
        if let Some(missing) = standard.missing.strip_prefix(head) {
            return Ok(Self { missing: missing.to_vec(), ..standard });
        }
        let encoding = Encoding::detect(head);
        let text = decode(head);
        if text.trim().is_empty() && (head.len() as u64) < HEAD {
            let missing = encoding.encode(&(HEADER.join(",") + "\n"));
            return Ok(Self { encoding, missing, ..standard });
        }

        let newline = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end));
        let (newline, missing) = (newline.unwrap_or("\n"), Vec::new());
        let layout = Self { encoding, newline, missing, ..standard };
        let lines = text.split(char::from(layout.line_end()));
        let lines = Vec::from_iter(lines.map(|line| line.trim_end_matches('\r')));
        let declared = text.trim_start_matches('"').strip_prefix("sep=").unwrap_or_default();
        for delimiter in declared.bytes().take(1).filter(u8::is_ascii).chain(*b",;\t|") {
            if let Some((columns, header_line)) = find_header(&lines, delimiter) {
                return Ok(Self { delimiter, columns, header_line, ..layout });
            }
        }
        Err(Cause::NotAScoreFile)
    }

    /// The byte that ends a narrowed line.
    pub fn line_end(&self) -> u8 {
        if self.newline == "\r" { b'\r' } else { b'\n' }
    }

    /// What must come before a new row: a missing header, or an end to a torn line.
    pub fn mend(&self, length: u64, last_bytes: &[u8]) -> Vec<u8> {
        let end = self.encoding.encode(&char::from(self.line_end()).to_string());
        let is_whole = length.is_multiple_of(self.encoding.unit()) && last_bytes.ends_with(&end);
        if is_whole || !self.missing.is_empty() {
            return self.missing.clone();
        }
        let mut bytes = vec![0; (length % self.encoding.unit()) as usize];
        bytes.extend(self.encoding.encode(self.newline));
        bytes
    }

    /// The line for a game's `values`, with its end.
    pub fn line(&self, values: &[String]) -> String {
        sheet::join(&self.columns.write(values), self.delimiter) + self.newline
    }
}

/// The columns of the first header in `lines`, and the number of its last line.
fn find_header(lines: &[&str], delimiter: u8) -> Option<(Columns, u64)> {
    let mut splitter = Splitter::new(delimiter);
    (0..lines.len()).find_map(|first| {
        let is_whole = lines[first].matches('"').count().is_multiple_of(2);
        let most = if is_whole { 1 } else { HEADER_LINES };
        (first + 1..=first + most).find_map(|end| {
            let header = lines.get(first..end)?.join("\n");
            Some((Columns::find(splitter.split(&header)?)?, end as u64))
        })
    })
}
