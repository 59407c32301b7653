//! The sheet that a teacher downloaded.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::text::encoding::{Encoding, decode};
use crate::text::{printable, quoted, trim};

const LARGEST: u64 = 32 << 20;
const MOST_COLUMNS: usize = 2_000;
const MOST_CELLS: usize = 3_000_000;
const TOO_LARGE: &str = "it has more than 2,000 columns or 3,000,000 cells";

/// Every row has a cell under each heading.
pub struct Sheet {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// Whether it is in Unicode. If not, it was read as Western European text, which may be wrong.
    pub is_unicode: bool,
}

impl Sheet {
    pub fn read(path: &Path) -> io::Result<Self> {
        let refuse = |why: &str| Err(io::Error::other(why));
        let mut bytes = Vec::new();
        if File::open(path)?.take(LARGEST + 1).read_to_end(&mut bytes)? as u64 > LARGEST {
            return refuse("it is over 32 MB");
        }
        if bytes.starts_with(b"PK") {
            return refuse("it is a workbook or a zip; give the CSV file as you downloaded it");
        }
        let text = decode(&bytes);
        if text.matches([',', ';', '\t', '\n', '\r']).count() > MOST_CELLS {
            return refuse(TOO_LARGE);
        }
        let is_marked = Encoding::detect(&bytes) != Encoding::Unmarked;
        let is_unicode = is_marked || str::from_utf8(&bytes).is_ok();
        let width = |&delimiter: &u8| rows(&text, delimiter).next().map(|cells| cells.len());
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(width).unwrap_or(b',');
        let mut rows = Vec::from_iter(rows(&text, delimiter));
        let used = |cells: &Vec<String>| cells.iter().rposition(|cell| !trim(cell).is_empty());
        let Some(last) = rows.first().and_then(used) else { return refuse("it is empty") };
        let width = last + 1;
        if width > MOST_COLUMNS || width * rows.len() > MOST_CELLS {
            return refuse(TOO_LARGE);
        }
        if let Some(row) = rows.iter().position(|cells| used(cells) >= Some(width)) {
            return refuse(&format!("row {} has more cells than there are headings", row + 1));
        }
        rows.iter_mut().for_each(|cells| cells.resize(width, String::new()));
        Ok(Self { headings: rows.remove(0), rows, is_unicode })
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |cells| trim(&cells[column]))
    }

    /// It is an error if a cell of `column` does not fit what it `should` be.
    pub fn verify(
        &self,
        column: usize,
        fits: impl Fn(&str) -> bool,
        should: &str,
    ) -> Result<(), String> {
        let heading = quoted(&self.headings[column]);
        let misfit = (2..).zip(self.column(column)).find(|(_, cell)| !fits(cell));
        match misfit.map(|(row, cell)| (row, quoted(cell))) {
            Some((row, cell)) => Err(format!("row {row} has {cell} under {heading}, {should}")),
            None => Ok(()),
        }
    }

    /// Whether more than half of the cells in `column` fit.
    pub fn mostly(&self, column: usize, fits: impl Fn(&str) -> bool) -> bool {
        2 * self.column(column).filter(|cell| fits(cell)).count() > self.rows.len()
    }

    /// The one of the `choices` that the teacher has named, or else the only one.
    pub fn choose(&self, choices: &[usize], wanted: Option<&str>) -> Result<usize, String> {
        let is_named = |heading: &str, wanted: &str| {
            let title = heading.rsplit_once(" (").map_or(heading, |(title, _)| title);
            [heading, title].iter().any(|it| trim(it).to_lowercase() == trim(wanted).to_lowercase())
        };
        let is_meant =
            |&&column: &&usize| wanted.is_none_or(|it| is_named(&self.headings[column], it));
        if let [&column] = Vec::from_iter(choices.iter().filter(is_meant))[..] {
            return Ok(column);
        }
        let flag = |&column: &usize| {
            format!("\n  --column '{}'", printable(&self.headings[column]).replace('\'', r"'\''"))
        };
        let flags = String::from_iter(choices.iter().map(flag));
        Err(format!("it is unclear which column is for these marks; add one of these:{flags}"))
    }

    /// These `rows` and `columns` alone, as both platforms write them.
    pub fn to_bytes(&self, rows: &[usize], columns: &[usize]) -> io::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
        for cells in [&self.headings].into_iter().chain(rows.iter().map(|&row| &self.rows[row])) {
            writer.write_record(columns.iter().map(|&column| &cells[column]))?;
        }
        writer.into_inner().map_err(|error| error.into_error())
    }
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Vec<String>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let rows = builder.from_reader(text.as_bytes()).into_deserialize::<Vec<String>>().flatten();
    // A spreadsheet adds empty rows, and perhaps a line that names the delimiter.
    let filled = rows.filter(|cells| cells.iter().any(|it| !trim(it).is_empty()));
    filled.filter(|cells| !cells[0].starts_with("sep="))
}

/// With either decimal mark.
pub fn number(cell: &str) -> Option<f64> {
    trim(cell).replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
