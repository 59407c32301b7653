//! Where a platform keeps things in its sheet, and how it takes feedback back.

use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::marks::Marked;

/// A name, and the content.
pub type File = (String, Vec<u8>);

/// What one platform makes of a sheet: `None` if it is not that platform's.
pub type Reading = Option<Result<Layout, String>>;

pub struct Layout {
    pub platform: &'static Platform,
    pub people: Vec<Person>,
    pub grade: usize,
    pub comment: Option<usize>,
    /// The columns that tell of a draft, of lateness or of a lock, in the teacher's own language.
    pub statuses: Vec<usize>,
    pub max: f64,
    /// The columns that an upload has, and the rows that it has besides the people's.
    pub columns: Vec<usize>,
    pub leading: Vec<usize>,
    pub cautions: Vec<&'static str>,
}

pub struct Platform {
    pub name: &'static str,
    pub takes_more_than_max: bool,
    /// Whether an id means one person on the whole site. Then another name beside it is a group's.
    pub has_lasting_ids: bool,
    /// The name and the content under which it takes a student's page back, if it can.
    pub feedback: fn(Marked, String) -> Option<File>,
    /// Where the marks go, and then the feedback.
    pub steps: [&'static str; 2],
}

/// One student's row.
#[derive(Clone)]
pub struct Person {
    pub row: usize,
    pub id: String,
    pub name: String,
    /// If there is one, it ties the row to a submission, and the id does not.
    pub group: Option<String>,
}

pub fn zipped(files: impl IntoIterator<Item = File>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
