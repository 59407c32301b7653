//! The folder that a teacher takes away: the marks, the class page and the feedback.
//!
//! A teacher types into these files, so one is replaced only if it is still as it was written.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::{fs, io};

use super::checklist::Report;
use super::class::class;
use super::feedback::feedback;
use super::formats;
use crate::check::assignment::Assignment;
use crate::text::printable;

pub const MARKS: &str = "marks.csv";
pub const CLASS_PAGE: &str = "index.html";
pub const FEEDBACK: &str = "feedback";
/// The checksum of each file, as it was written.
const WRITTEN: &str = ".written.json";

/// Whether `path` is one of the results of an earlier run, given which paths exist.
pub fn is_part(path: &Path, exists: impl Fn(&Path) -> bool) -> bool {
    let has_its_name =
        [MARKS, CLASS_PAGE, FEEDBACK, WRITTEN].iter().any(|name| path.ends_with(name));
    has_its_name && exists(&path.with_file_name(WRITTEN))
}

/// The files of an earlier run, which can all go. It is an error if one has been changed.
pub fn replaceable(folder: &Path) -> Result<Vec<String>, String> {
    let written = fs::read(folder.join(WRITTEN)).unwrap_or_default();
    let written: BTreeMap<String, u32> = serde_json::from_slice(&written).unwrap_or_default();
    let pages = fs::read_dir(folder.join(FEEDBACK)).into_iter().flatten().flatten();
    let pages = pages.map(|page| format!("{FEEDBACK}/{}", page.file_name().display()));
    let names = [MARKS, CLASS_PAGE].map(String::from).into_iter();
    let names = names.chain(pages.filter(|name| name.ends_with(".html")));
    let names = Vec::from_iter(names.filter(|name| folder.join(name).exists()));
    let is_changed = |name: &&String| {
        let sum = fs::read(folder.join(name)).map(|bytes| crc32fast::hash(&bytes));
        !sum.is_ok_and(|sum| written.get(*name) == Some(&sum))
    };
    match names.iter().find(is_changed) {
        None => Ok(names),
        Some(name) => Err(printable(&format!(
            "{} holds work that guess did not write, so nothing was replaced; \
             give another folder with --out, or move that file away first",
            folder.join(name).display()
        ))),
    }
}

pub fn write(folder: &Path, reports: &[Report], assignment: &Assignment) -> io::Result<()> {
    let names = page_names(reports);
    let pages = reports.iter().map(|report| feedback(report, &assignment.by_hand));
    let mut files = BTreeMap::from_iter(names.iter().cloned().zip(pages));
    files.insert(MARKS.to_owned(), formats::marks(reports, assignment));
    files.insert(CLASS_PAGE.to_owned(), class(reports, &names));

    // The teacher may have typed while the class was checked.
    let old = replaceable(folder).map_err(io::Error::other)?;
    old.iter().try_for_each(|name| fs::remove_file(folder.join(name)))?;
    fs::create_dir_all(folder.join(FEEDBACK))?;
    let sums = files.iter().map(|(name, text)| (name, crc32fast::hash(text.as_bytes())));
    fs::write(folder.join(WRITTEN), serde_json::to_vec(&BTreeMap::from_iter(sums))?)?;
    files.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))
}

/// Each student's page, under a name that is safe in a link, and its own on any system.
fn page_names(reports: &[Report]) -> Vec<String> {
    let mut taken = HashSet::new();
    let page_name = |report: &Report| {
        let student = &report.label.student;
        let whole = format!("{:.40} {:.20}", student.name, student.id).to_lowercase();
        let words = whole.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem = words.map(str::to_owned).reduce(|all, word| all + "-" + &word);
        let stem = stem.unwrap_or_else(|| "student".to_owned());
        let mut names =
            [stem.clone()].into_iter().chain((2..).map(|copy| format!("{stem}-{copy}")));
        let free = names.find(|name| taken.insert(name.clone()));
        format!("{FEEDBACK}/{}.html", free.unwrap_or_default())
    };
    reports.iter().map(page_name).collect()
}
