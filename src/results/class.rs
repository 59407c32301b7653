//! The results of a class: the two data files, and the files that are made from them.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::error::Error;
use super::findings::Findings;
use super::fix::Trial;
use super::folder::{
    ASIDE, ASSIGNMENT, CLASS_PAGE, Content, DECISIONS, FEEDBACK, FINDINGS, Files, Folder, MARKS,
    PROGRESS, RECORDS, UPLOAD, is_in,
};
use super::ledger::Ledger;
use super::stored;
use crate::assignment::Assignment;
use crate::check::Confinement;
use crate::marks::{Decision, Filed, Marked, Row, pages};
use crate::text::some;

pub struct Results {
    pub path: PathBuf,
    pub(super) findings: Findings,
    pub(super) assignment: Assignment,
    pub(super) decisions: Ledger,
    /// Of the findings, when they were read. A large class's take too long to read each time.
    stamp: Stamp,
}

type Stamp = Option<(u64, i64, i64)>;

impl Results {
    /// Also makes again whatever is missing or out of date.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if !path.is_dir() {
            return Err(Error::NoResults(path.display().to_string()));
        }
        let mut folder = Folder::lock(path)?;
        let results = Self::read(&mut folder)?;
        if assignment_in(path).is_some_and(|text| text != results.findings.brief.text) {
            let path = path.display();
            let why = format!(
                "{path}/{ASSIGNMENT} has changed; apply it with: guess check --update --out {path}"
            );
            return Err(Error::Refused(why));
        }
        // A mark that was typed into one of these would be left out of an export without a word.
        folder.verify_all(|name| is_in(FEEDBACK, name))?;
        results.publish(&mut folder, Files::new())?;
        Ok(results)
    }

    pub(super) fn read(folder: &mut Folder) -> Result<Self, Error> {
        let findings = stored::read(&folder.path.join(FINDINGS), stored::findings_in)?;
        let results = Self::new(folder, findings.ok_or_else(|| absent(folder))?)?;
        if folder.names().next().is_none() {
            let mut made = results.made(|_| true);
            let text = results.findings.brief.text.clone();
            made.insert(ASSIGNMENT.to_owned(), Content::Made(text.into()));
            let kept = Vec::from_iter(results.handed_in().chain([FINDINGS, DECISIONS]));
            folder.adopt(&kept, &made).map_err(Error::cannot("write", &results.path))?;
        }
        Ok(results)
    }

    pub(super) fn new(folder: &Folder, findings: Findings) -> Result<Self, Error> {
        let assignment = findings.brief.assignment().map_err(Error::Refused)?;
        let decisions = ledger(folder, &findings.rows, &assignment)?;
        let stamp = stamp(&folder.path);
        Ok(Self { path: folder.path.clone(), findings, assignment, decisions, stamp })
    }

    fn handed_in(&self) -> impl Iterator<Item = &str> {
        self.findings.rows.iter().flat_map(|row| row.handed.paths())
    }

    /// What the teacher should know about the folder as a whole.
    pub fn notices(&self) -> Vec<String> {
        let name = |one: &Filed| one.student.as_ref().map_or(one.key.clone(), |it| it.name.clone());
        let unplaced = &self.decisions.unplaced;
        let unplaced = (!unplaced.is_empty()).then(|| {
            let names = some(unplaced.iter().map(name));
            format!("These decisions fit no one student here, so they are kept but not counted: {names}.")
        });
        let aside = self.path.join(ASIDE).exists().then(|| {
            format!("The folder was copied without its hidden files, so its old pages are in {ASIDE}. Delete that unless you had edited them.")
        });
        unplaced.into_iter().chain(aside).collect()
    }

    /// Takes in what another `guess` has written, and keeps it out while the folder is held.
    pub(super) fn lock(&mut self) -> Result<Folder, Error> {
        let mut folder = Folder::lock(&self.path)?;
        if stamp(&self.path) == self.stamp {
            self.decisions = ledger(&folder, &self.findings.rows, &self.assignment)?;
        } else {
            *self = Self::read(&mut folder)?;
        }
        Ok(folder)
    }

    pub fn refresh(&mut self) -> Result<(), Error> {
        self.lock().map(drop)
    }

    pub fn class(&self) -> Vec<Marked<'_>> {
        let decision = |row: &Row| self.decisions.placed.get(&row.handed.slug);
        let marked = |row| Marked::new(row, &self.assignment).with(decision(row));
        self.findings.rows.iter().map(marked).collect()
    }

    pub fn student(&self, slug: &str) -> Option<Marked<'_>> {
        self.class().into_iter().find(|marked| marked.handed.slug == slug)
    }

    pub fn trial(&self, marked: Marked, confinement: Option<Confinement>) -> Trial {
        Trial {
            original: marked.found.clone(),
            files: marked.handed.files.clone(),
            folder: self.path.clone(),
            assignment: self.assignment.clone(),
            settings: self.findings.brief.settings(confinement),
        }
    }

    /// Saves what `decide` makes of the student as they stand now, where `None` takes a decision
    /// back. It is on the disk when this returns.
    pub fn decide<E: From<Error>>(
        &mut self,
        slug: &str,
        decide: impl FnOnce(Marked) -> Result<Option<Decision>, E>,
    ) -> Result<(), E> {
        let mut folder = self.lock()?;
        let gone = || Error::Refused("that student is no longer in the results".to_owned());
        let decision = decide(self.student(slug).ok_or_else(gone)?)?;
        let old = self.decisions.clone();
        match decision {
            Some(decision) => self.decisions.placed.insert(slug.to_owned(), decision),
            None => self.decisions.placed.remove(slug),
        };
        if self.decisions.placed.get(slug) == old.placed.get(slug) {
            return Ok(());
        }
        let mut files = self.made(|marked| marked.handed.slug == slug);
        files.insert(DECISIONS.to_owned(), self.decisions_file());
        let saved = folder.commit(files, |name| !is_in(UPLOAD, name));
        Ok(saved.inspect_err(|_| self.decisions = old)?)
    }

    fn decisions_file(&self) -> Content {
        Content::data(stored::decisions(self.decisions.filed(&self.findings.rows)))
    }

    /// Writes the findings, with the students' `files`.
    pub(super) fn store(&self, folder: &mut Folder, mut files: Files) -> Result<(), Error> {
        let findings = stored::findings(&self.findings.brief, &self.findings.rows);
        files.insert(FINDINGS.to_owned(), Content::data(findings));
        files.insert(DECISIONS.to_owned(), self.decisions_file());
        self.publish(folder, files)
    }

    /// Writes `files` and all that is made. What was to be uploaded stays only if it is still true.
    fn publish(&self, folder: &mut Folder, mut files: Files) -> Result<(), Error> {
        files.extend(self.made(|_| true));
        let text = &self.findings.brief.text;
        if assignment_in(&self.path).as_ref() != Some(text) {
            files.insert(ASSIGNMENT.to_owned(), Content::Made(text.clone().into()));
        }
        let is_the_same = files.iter().all(|(name, content)| folder.has(name, content));
        let kept = HashSet::<_>::from_iter(self.handed_in().chain(RECORDS));
        folder.commit(files, |name| kept.contains(name) || is_the_same && is_in(UPLOAD, name))
    }

    /// The class's two files, and the page of each student who is `wanted`.
    fn made(&self, wanted: impl Fn(&Marked) -> bool) -> Files {
        let class = self.class();
        let page = |&marked: &Marked| (page_of(&marked.handed.slug), self.feedback(marked));
        let index = pages::index(&class, |marked| page_of(&marked.handed.slug));
        let marks = pages::marks(&class, &self.assignment);
        let shared = [(MARKS.to_owned(), marks), (CLASS_PAGE.to_owned(), index)];
        let all = class.iter().filter(|marked| wanted(marked)).map(page).chain(shared);
        all.map(|(name, text)| (name, Content::Made(text.into()))).collect()
    }

    /// The student's page, which is made only if the stored one is out of date.
    fn feedback(&self, marked: Marked) -> String {
        match fs::read_to_string(self.path.join(page_of(&marked.handed.slug))) {
            Ok(page) if pages::is_current(&page, marked) => page,
            _ => pages::feedback(marked),
        }
    }
}

/// Why a `folder` has no findings.
pub(super) fn absent(folder: &Folder) -> Error {
    let path = folder.path.display().to_string();
    if folder.path.join(PROGRESS).exists() {
        Error::Refused(format!(
            "the check into {path} has not come to its end; if it was interrupted, run it again with --update"
        ))
    } else if folder.names().any(|name| name == FINDINGS) {
        missing(folder, FINDINGS)
    } else {
        Error::NoResults(path)
    }
}

fn page_of(slug: &str) -> String {
    format!("{FEEDBACK}/{slug}.html")
}

pub(super) fn assignment_in(folder: &Path) -> Option<String> {
    Assignment::text(&folder.join(ASSIGNMENT).to_string_lossy()).ok()
}

/// A file that had decisions when it was written must not be taken for none.
fn ledger(folder: &Folder, rows: &[Row], assignment: &Assignment) -> Result<Ledger, Error> {
    let none = Content::data(stored::decisions(Vec::new()));
    let had_some = folder.names().any(|name| name == DECISIONS) && !folder.has(DECISIONS, &none);
    let basis = |row: &Row| Marked::new(row, assignment).basis();
    match stored::read(&folder.path.join(DECISIONS), stored::decisions_in)? {
        None if had_some => Err(missing(folder, DECISIONS)),
        filed => Ok(Ledger::new(filed.unwrap_or_default(), rows, basis)),
    }
}

fn missing(folder: &Folder, name: &str) -> Error {
    let path = folder.path.join(name);
    let advice = "put it back, or check the whole class into a new folder";
    Error::Refused(format!("{} is missing; {advice}", path.display()))
}

fn stamp(folder: &Path) -> Stamp {
    let found = folder.join(FINDINGS).metadata().ok()?;
    Some((found.ino(), found.mtime(), found.mtime_nsec()))
}
