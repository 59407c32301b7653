//! The way back to the platform: the rows of its own sheet that change, and the feedback in a zip.

mod canvas;
mod change;
mod layout;
mod matching;
mod moodle;
mod remark;
mod sheet;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use self::change::{Cell, Change};
use self::layout::{Layout, Person, zipped};
use self::matching::{is_mostly_in, matches};
pub use self::remark::Remark;
use self::sheet::Sheet;
use super::class::Results;
use super::error::Error;
use super::folder::{Content, EXPORTED, Files, UPLOAD, is_in};
use super::stored::{self, Exported};
use crate::assignment::Points;
use crate::marks::{Marked, Status, digest, pages};
use crate::text::{some, trim};

const NOT_UNICODE: &str = "The sheet is not in UTF-8, so look at its accents before you upload it, or save it as \"CSV UTF-8\" and export again.";
const OLD_SHEET: &str = "This sheet lacks marks that were exported before, so they are sent again. If you have uploaded them, download the sheet afresh and export again, or a mark that you have changed there since is undone.";

pub struct Export {
    pub layout: Layout,
    pub sheet: Sheet,
    /// The rows that change, and then those of them whose comments must not be sent back.
    pub rows: [Vec<usize>; 2],
    pub remarks: BTreeMap<Remark, Vec<String>>,
    /// Each file, and where it is to be uploaded.
    pub steps: Vec<(String, &'static str)>,
    feedback: BTreeMap<String, Vec<u8>>,
    record: Exported,
    /// Of the sheet as it was given.
    digest: String,
}

/// `replace` names those whose grades are replaced whoever gave them; `*` stands for all.
pub fn export(
    results: &mut Results,
    path: &Path,
    column: Option<&str>,
    replace: &[String],
) -> Result<Export, Error> {
    let sheet = Sheet::read(path).map_err(Error::cannot("read", path))?;
    let (mut folder, class) = (results.lock()?, results.class());
    let refuse = |why: String| Error::Refused(format!("{}: {why}", path.display()));
    let unknown =
        "this is neither Canvas's gradebook nor Moodle's grading worksheet with a maximum grade";
    let layout = canvas::layout(&sheet, column).or_else(|| moodle::layout(&sheet, &class, column));
    let mut layout = layout.unwrap_or(Err(unknown.to_owned())).map_err(refuse)?;
    layout.cautions.extend((!sheet.is_unicode).then_some(NOT_UNICODE));
    let matches = matches(&layout, &class);
    let matched = BTreeSet::from_iter(matches.iter().flatten().copied());
    belongs(&layout, &class, matched.len()).map_err(refuse)?;

    let record = stored::read(&results.path.join(EXPORTED), stored::parse)?.unwrap_or_default();
    let (rows, remarks, steps, feedback) = Default::default();
    let digest = digest(&sheet.rows);
    let mut export = Export { layout, sheet, rows, remarks, steps, feedback, record, digest };
    for (person, found) in export.layout.people.clone().into_iter().zip(matches) {
        match found.and_then(|place| finished(class[place])) {
            Ok(marked) => export.add(person, marked, replace),
            Err(remark) => export.note(remark, &person.name),
        }
    }
    let absent = class.iter().enumerate().filter(|(place, _)| !matched.contains(place));
    absent.for_each(|(_, marked)| export.note(Remark::NotInTheSheet, marked.name()));
    let files = export.files(&results.path).map_err(Error::cannot("write", &results.path))?;
    folder.commit(files, |name| !is_in(UPLOAD, name))?;
    Ok(export)
}

impl Export {
    fn add(&mut self, Person { row, id, name, .. }: Person, marked: Marked, replace: &[String]) {
        let (layout, cells) = (&self.layout, &mut self.sheet.rows[row]);
        let key = format!("{} {id}", self.sheet.headings[layout.grade]);
        let sent = self.record.rows.entry(key).or_default();
        let change = Change::of(cells, layout, marked, sent);
        let both = format!("{name}: {} there, {} here", trim(&cells[layout.grade]), change.grade);
        if change.old_grade == Cell::Foreign {
            let may_replace =
                replace.iter().any(|it| ["*", &name, &id, marked.name()].contains(&&**it));
            let remark = if may_replace { Remark::Replaced } else { Remark::Foreign };
            self.remarks.entry(remark).or_default().push(both);
            if !may_replace {
                return;
            }
        }
        let is_sent_again = trim(&cells[layout.grade]).is_empty() && !sent.grades.is_empty();
        if change.is_needed() {
            change.write(cells, layout, marked, sent);
            self.rows[usize::from(change.old_comment == Cell::Foreign)].push(row);
        }
        let is_scaled = layout.max != marked.out_of().number();
        let there = (layout.platform.name, format!("{} of {}", change.grade, layout.max));
        let page = pages::feedback_with(marked, is_scaled.then_some(there));
        // With the same sheet as before, the last upload may not have been made.
        let is_there = sent.page == digest(&page) && sent.sheet != self.digest;
        if is_there && !change.is_needed() {
            return self.note(Remark::Unchanged, &name);
        }
        (sent.page, sent.sheet) = (digest(&page), self.digest.clone());
        let file = (layout.platform.feedback)(marked, page);
        if !change.is_needed() {
            let remark = if file.is_some() { Remark::PageOnly } else { Remark::Unchanged };
            change.remarks.into_iter().chain([remark]).for_each(|it| self.note(it, &name));
            return self.feedback.extend(file);
        }
        let status = |&it: &usize| format!("{} \"{}\"", self.sheet.headings[it], trim(&cells[it]));
        let statuses = layout.statuses.iter().map(status).reduce(|all, one| all + " and " + &one);
        let is_a_group = layout.platform.has_lasting_ids && !is_mostly_in(marked.name(), &name);
        let remarks = [
            (marked.status() == Status::Noted).then_some(Remark::Noted),
            is_a_group.then_some(Remark::Group),
            file.is_none().then_some(Remark::NoFeedback),
            statuses.map(Remark::Status),
        ];
        self.feedback.extend(file);
        remarks.into_iter().flatten().chain(change.remarks).for_each(|it| self.note(it, &name));
        if is_sent_again && !self.layout.cautions.contains(&OLD_SHEET) {
            self.layout.cautions.push(OLD_SHEET);
        }
    }

    fn note(&mut self, remark: Remark, name: &str) {
        self.remarks.entry(remark).or_default().push(name.to_owned());
    }

    /// Moodle damages a comment that is sent back, and erases one for a blank. So a row with
    /// somebody else's comment goes into a sheet without that column.
    fn files(&mut self, folder: &Path) -> std::io::Result<Files> {
        let Layout { columns, leading, comment, platform, .. } = &self.layout;
        let without = Vec::from_iter(columns.iter().copied().filter(|&it| Some(it) != *comment));
        let sheets = self.rows.iter().zip([columns, &without]).filter(|(rows, _)| !rows.is_empty());
        let mut made = Vec::new();
        for ((rows, columns), name) in sheets.zip(["grades.csv", "more-grades.csv"]) {
            let bytes = self.sheet.to_bytes(&[&**leading, rows].concat(), columns)?;
            made.push((name, bytes, platform.steps[0]));
        }
        if !self.feedback.is_empty() {
            made.push(("feedback.zip", zipped(self.feedback.clone())?, platform.steps[1]));
        }
        let mut files = Files::from([(EXPORTED.to_owned(), Content::data(&self.record))]);
        for (name, bytes, step) in made {
            self.steps.push((folder.join(UPLOAD).join(name).display().to_string(), step));
            files.insert(format!("{UPLOAD}/{name}"), Content::Made(bytes));
        }
        Ok(files)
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
