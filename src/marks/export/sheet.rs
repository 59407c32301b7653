//! The sheet that a teacher downloaded, and where a platform keeps things in it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::marks::mark::Marked;
use crate::text::encoding::{Encoding, decode};
use crate::text::{printable, trim};

const LARGEST: u64 = 32 << 20;

/// Every row has a cell under each heading.
pub struct Sheet {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// Whether a spreadsheet has put something else between the cells, and so may have changed the
    /// decimal marks as well.
    pub is_resaved: bool,
    /// If not, it was read as Western European text, which may be wrong.
    pub is_unicode: bool,
}

/// What one platform makes of a sheet.
pub struct Layout {
    pub platform: &'static Platform,
    pub people: Vec<Person>,
    pub grade: usize,
    pub comment: Option<usize>,
    /// The columns that tell of a draft, of lateness or of a lock, in the teacher's own language.
    pub statuses: Vec<usize>,
    pub max: f64,
}

pub struct Platform {
    pub name: &'static str,
    pub takes_more_than_max: bool,
    /// Whether a download's name is a group's, which then stands beside one member's id.
    pub is_a_group: fn(&str) -> bool,
    /// The name and the content under which it takes a student's feedback back, if it can.
    pub feedback: fn(Marked) -> Option<(String, String)>,
    /// Where the marks go, and then the feedback.
    pub steps: [&'static str; 2],
}

/// One student's row.
pub struct Person {
    pub row: usize,
    pub name: String,
    pub link: Link,
}

/// What ties a row to a submission.
pub enum Link {
    /// With all that the sheet calls them.
    Id {
        id: String,
        names: Vec<String>,
    },
    Group(String),
}

impl Sheet {
    pub fn read(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        if File::open(path)?.take(LARGEST + 1).read_to_end(&mut bytes)? as u64 > LARGEST {
            return Err(io::Error::other("it is over 32 MB"));
        }
        if bytes.starts_with(b"PK") {
            return Err(io::Error::other(
                "it is a workbook or a zip; give the CSV file as you downloaded it",
            ));
        }
        let text = decode(&bytes);
        let is_unicode =
            Encoding::detect(&bytes) != Encoding::Unmarked || str::from_utf8(&bytes).is_ok();
        let rows = |delimiter| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(delimiter).has_headers(false).flexible(true);
            let rows =
                builder.from_reader(text.as_bytes()).into_deserialize::<Vec<String>>().flatten();
            // A spreadsheet adds empty rows, and perhaps a line that names the delimiter.
            rows.filter(|cells| {
                cells.iter().any(|it| !trim(it).is_empty()) && !cells[0].starts_with("sep=")
            })
        };
        let width = |&delimiter: &u8| rows(delimiter).next().map(|cells| cells.len());
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(width).unwrap_or(b',');
        let mut rows = Vec::from_iter(rows(delimiter));
        let used = |cells: &Vec<String>| cells.iter().rposition(|cell| !trim(cell).is_empty());
        let width =
            1 + rows.first().and_then(used).ok_or_else(|| io::Error::other("it is empty"))?;
        if let Some(row) = rows.iter().position(|cells| used(cells) >= Some(width)) {
            return Err(io::Error::other(format!(
                "row {} has more cells than there are headings",
                row + 1
            )));
        }
        rows.iter_mut().for_each(|cells| cells.resize(width, String::new()));
        Ok(Self { headings: rows.remove(0), rows, is_resaved: delimiter != b',', is_unicode })
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |cells| trim(&cells[column]))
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
        Err(format!(
            "it is unclear which column is for these marks; add one of these:{}",
            String::from_iter(choices.iter().map(flag))
        ))
    }

    /// As both platforms write it.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
        [&self.headings]
            .into_iter()
            .chain(&self.rows)
            .try_for_each(|cells| writer.write_record(cells))?;
        writer.into_inner().map_err(|error| error.into_error())
    }
}

/// With either decimal mark.
pub fn number(cell: &str) -> Option<f64> {
    trim(cell).replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
