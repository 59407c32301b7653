//! The way back to the platform: its own sheet filled in, and the feedback in a zip.
//!
//! Only a finished mark is filled in. Every other row stays as it was, and is named.

mod canvas;
mod matching;
mod moodle;
mod remark;
mod sheet;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use self::matching::matches;
pub use self::remark::Remark;
use self::sheet::{Layout, Link, Person, Sheet, number};
use super::error::Error;
use super::folder::{Content, Files, UPLOAD};
use super::mark::{Marked, Status};
use super::results::{Results, is_in};
use crate::assignment::Points;
use crate::text::{some, trim};

const BY_GROUP: &str =
    "Only the groups' names tie this sheet to the results. Be sure that it is this class's.";
const NOT_UNICODE: &str = "The sheet is not in UTF-8, so look at its accents before you upload it, or save it as \"CSV UTF-8\" and export again.";

pub struct Export {
    pub platform: &'static str,
    pub column: String,
    pub max: f64,
    pub filled: usize,
    pub rows: usize,
    /// What could not be made sure of.
    pub cautions: Vec<&'static str>,
    pub remarks: BTreeMap<Remark, Vec<String>>,
    /// Each file, and where it is to be uploaded.
    pub steps: Vec<(String, &'static str)>,
}

pub fn export(results: &mut Results, path: &Path, column: Option<&str>) -> Result<Export, Error> {
    let mut sheet = Sheet::read(path).map_err(Error::cannot("read", path))?;
    let (mut folder, class) = (results.lock()?, results.class());
    let refuse = |why: String| Error::Refused(format!("{}: {why}", path.display()));
    let unknown =
        "this is neither Canvas's gradebook nor Moodle's grading worksheet with a maximum grade";
    let layout = canvas::layout(&sheet, column).or_else(|| moodle::layout(&sheet, &class, column));
    let layout = layout.unwrap_or(Err(unknown.to_owned())).map_err(refuse)?;
    let matches = matches(&layout, &class);
    let matched = BTreeSet::from_iter(matches.iter().flatten().copied());
    belongs(&layout, &class, matched.len()).map_err(refuse)?;

    let is_by_group = layout.people.iter().any(|person| matches!(person.link, Link::Group(_)));
    let mut export = Export {
        platform: layout.platform.name,
        column: sheet.headings[layout.grade].clone(),
        max: layout.max,
        filled: 0,
        rows: layout.people.len(),
        cautions: [is_by_group.then_some(BY_GROUP), (!sheet.is_unicode).then_some(NOT_UNICODE)]
            .into_iter()
            .flatten()
            .collect(),
        remarks: BTreeMap::new(),
        steps: Vec::new(),
    };
    let mut feedback = BTreeMap::new();
    for (person, found) in layout.people.iter().zip(matches) {
        let cells = &mut sheet.rows[person.row];
        if sheet.is_resaved && number(&cells[layout.grade]).is_some() {
            // In English, Moodle reads 7,5 as 7.
            cells[layout.grade] = cells[layout.grade].replace(',', ".");
        }
        let remarks = match found.and_then(|place| finished(class[place])) {
            Err(remark) => vec![remark],
            Ok(marked) => {
                let file = (layout.platform.feedback)(marked);
                let lacks_a_file = file.is_none().then_some(Remark::NoFeedback);
                feedback.extend(file);
                export.filled += 1;
                fill(cells, &sheet.headings, &layout, marked)
                    .into_iter()
                    .chain(lacks_a_file)
                    .collect()
            }
        };
        remarks.into_iter().for_each(|remark| export.note(remark, &person.name));
    }
    let absent = class.iter().enumerate().filter(|(place, _)| !matched.contains(place));
    absent.for_each(|(_, marked)| export.note(Remark::NotInTheSheet, marked.name()));

    let mut files = Files::new();
    let zip = (!feedback.is_empty()).then(|| ("feedback.zip", zipped(&feedback)));
    let made = [("grades.csv", sheet.to_bytes())].into_iter().chain(zip);
    for ((name, bytes), step) in made.zip(layout.platform.steps) {
        let name = format!("{UPLOAD}/{name}");
        export.steps.push((results.path.join(&name).display().to_string(), step));
        files.insert(name, Content::Made(bytes.map_err(Error::cannot("write", &results.path))?));
    }
    folder.commit(files, |name| !is_in(UPLOAD, name))?;
    Ok(export)
}

impl Export {
    fn note(&mut self, remark: Remark, name: &str) {
        self.remarks.entry(remark).or_default().push(name.to_owned());
    }
}

/// Two classes may share a few students, but not half of them.
fn belongs(layout: &Layout, class: &[Marked], matched: usize) -> Result<(), String> {
    let platform = layout.platform.name;
    let is_from_there = |marked: &Marked| marked.student.platform.as_deref() == Some(platform);
    if !class.iter().any(is_from_there) {
        Err(format!(
            "this sheet is {platform}'s, but the results were not made from a {platform} download, so they do not have its ids"
        ))
    } else if 2 * matched < class.len().min(layout.people.len()).max(1) {
        let in_the_sheet = some(layout.people.iter().map(|Person { name, .. }| name));
        let in_the_results = some(class.iter().map(|marked| marked.name()));
        Err(format!(
            "this sheet is for another class or assignment: only {matched} of {} submissions fit it. It has {in_the_sheet}; the results have {in_the_results}",
            class.len()
        ))
    } else if class.iter().any(|marked| marked.out_of() == Points::ZERO) {
        Err("the assignment has no points to scale".to_owned())
    } else {
        Ok(())
    }
}

fn finished(marked: Marked) -> Result<Marked, Remark> {
    match marked.status() {
        Status::Changed => Err(Remark::Changed),
        Status::Undecided => Err(Remark::Undecided),
        Status::Noted | Status::Done => Ok(marked),
    }
}

/// Writes the mark and the comment into a row's `cells`.
fn fill(cells: &mut [String], headings: &[String], layout: &Layout, marked: Marked) -> Vec<Remark> {
    let scaled = layout.max * marked.total().number() / marked.out_of().number();
    let is_capped = scaled > layout.max && !layout.platform.takes_more_than_max;
    let grade =
        format!("{:.2}", if is_capped { layout.max } else { (scaled * 100.0).round() / 100.0 });
    let old = std::mem::replace(&mut cells[layout.grade], grade.clone());
    // A blank would erase the comment that is there.
    let has_a_comment = !marked.comment().is_empty();
    let mut is_replaced = !trim(&old).is_empty() && number(&old) != number(&grade);
    if let Some(column) = layout.comment.filter(|_| has_a_comment) {
        let old = std::mem::replace(&mut cells[column], moodle::comment(marked.comment()));
        is_replaced |= !trim(&old).is_empty() && old != cells[column];
    }
    let status = |&column: &usize| format!("{} \"{}\"", headings[column], trim(&cells[column]));
    let remarks = [
        (marked.status() == Status::Noted).then_some(Remark::Noted),
        is_replaced.then_some(Remark::Replaced),
        is_capped.then_some(Remark::Capped),
        (has_a_comment && layout.comment.is_none()).then_some(Remark::NoColumn),
        layout
            .statuses
            .iter()
            .map(status)
            .reduce(|all, one| all + " and " + &one)
            .map(Remark::Status),
    ];
    remarks.into_iter().flatten().collect()
}

fn zipped(files: &BTreeMap<String, String>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
