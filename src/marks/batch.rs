//! One `guess check` into a results folder: who is to be checked, and what is kept.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::error::Error;
use super::findings::{Brief, Entry, Findings, Handed, read_data_file};
use super::folder::{
    ASSIGNMENT, CLASS_PAGE, Content, DECISIONS, FEEDBACK, FINDINGS, Files, Folder, MARKS, PROGRESS,
};
use super::results::{Results, absent, assignment_in, decisions_in, is_in, page_of};
use super::roll::{is_same, rename, slugs};
use crate::check::build::{Label, Student, Submission, Work};
use crate::check::report::{Report, Verdict};
use crate::text::{count, some};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// The results will hold just the submissions that are given.
    Replace,
    /// Everyone else is kept, and so is whatever has been checked already.
    Update,
}

/// Reports, by the slug and the digest of what was handed in.
type Known = HashMap<(String, String), Report>;

pub struct Batch {
    path: PathBuf,
    mode: Mode,
    brief: Brief,
    /// Each student, with their report once there is one.
    rows: Vec<(Handed, Option<Report>)>,
    /// The places of the rows that are being checked.
    waiting: Vec<usize>,
    files: Files,
    /// Holding it keeps another check out.
    progress: File,
    pub news: News,
}

/// Whose rows change, by name.
#[derive(Default)]
pub struct News {
    pub added: Vec<String>,
    pub changed: Vec<String>,
    pub gone: Vec<String>,
}

impl Batch {
    /// What the results at `path` were last checked against, with any change to their assignment.
    pub fn last_brief(path: &Path) -> Result<Option<Brief>, Error> {
        // A check that was given up may have been a mistake, so it counts only if it was the first.
        let Some(Findings { brief, .. }) = read_data_file(&path.join(FINDINGS))? else {
            return Ok(progress_in(path).pop().map(|interrupted| interrupted.brief));
        };
        Ok(Some(match assignment_in(path).filter(|text| *text != brief.text) {
            Some(text) => {
                Brief { name: path.join(ASSIGNMENT).display().to_string(), text, ..brief }
            }
            None => brief,
        }))
    }

    /// Who is in the results at `path`.
    pub fn roll(path: &Path) -> Result<Vec<Student>, Error> {
        let findings: Findings = read_data_file(&path.join(FINDINGS))?.unwrap_or_default();
        Ok(findings.students.into_iter().map(|entry| entry.report.label.student).collect())
    }

    /// Also gives the submissions that must be checked. A refusal comes now, and not after the
    /// whole class has been played.
    pub fn begin(
        path: &Path,
        mode: Mode,
        brief: Brief,
        given: Vec<Submission>,
    ) -> Result<(Self, Vec<Submission>), Error> {
        fs::create_dir_all(path).map_err(Error::cannot("write", path))?;
        let folder = Folder::lock(path)?;
        refuse_to_lose_work(&folder, mode, &brief)?;
        let stored = stored_findings(&folder, mode, &given)?;
        let none = Findings::default();
        let old = if mode == Mode::Update { &stored } else { &none };
        let surveys = Vec::from_iter(given.iter().map(Handed::survey));
        let students =
            given.iter().zip(&surveys).map(|(one, survey)| (&one.label.student, &*survey.1));
        let slugs = slugs(&Vec::from_iter(students), &old.students)?;
        let is_lost =
            |page: &str| is_in(FEEDBACK, page) && !slugs.iter().any(|it| page_of(it) == page);
        if folder.is_released() && folder.names().any(is_lost) {
            return Err(absent(&folder));
        }
        let is_given =
            |student: &&Student| given.iter().any(|one| is_same(&one.label.student, student));
        let gone = stored.students.iter().map(|entry| &entry.report.label.student);
        let gone = gone.filter(|student| mode == Mode::Replace && !is_given(student));
        let news =
            News { gone: gone.map(|student| student.name.clone()).collect(), ..News::default() };

        let (mut known, progress) =
            (known_reports(path, mode, &brief, old), claim_progress(path, mode)?);
        let (path, rows, waiting, files) = (path.to_owned(), Vec::new(), Vec::new(), Files::new());
        let mut batch = Self { path, mode, brief, rows, waiting, files, progress, news };
        let mut wanted = Vec::new();
        for ((mut submission, (own, digest)), slug) in given.into_iter().zip(surveys).zip(&slugs) {
            let handed = Handed::of(&submission, &own, slug.clone(), digest);
            let copies = own.into_iter().map(|file| Content::Copy(file.from));
            batch.files.extend(handed.paths().map(str::to_owned).zip(copies));
            let before = old.students.iter().find(|entry| entry.handed.slug == *slug);
            rename(&mut submission.label, before, &old.students);
            wanted.extend(batch.add(submission, handed, before, &mut known));
        }
        for entry in old.students.iter().filter(|entry| !slugs.contains(&entry.handed.slug)) {
            let report = known.remove(&key(&entry.handed));
            if report.is_none() {
                wanted.push(entry.submission(&batch.path)?);
            }
            batch.add_row(entry.handed.clone(), report);
        }
        Ok((batch, wanted))
    }

    /// Gives the submission back if it must be checked. `before` is the student's old entry.
    fn add(
        &mut self,
        submission: Submission,
        handed: Handed,
        before: Option<&Entry>,
        known: &mut Known,
    ) -> Option<Submission> {
        let Label { program, student, .. } = submission.label.clone();
        match before {
            None => self.news.added.push(student.name.clone()),
            Some(entry) if entry.handed.digest != handed.digest => {
                self.news.changed.push(student.name.clone())
            }
            Some(_) => {}
        }
        let mut report =
            known.remove(&key(&handed)).filter(|report| stands_for(report, &submission));
        // The same files may come with another name, or late.
        if let Some(Report { label, .. }) = &mut report {
            (label.program, label.student) = (program, student);
        }
        let wanted = report.is_none().then_some(submission);
        self.add_row(handed, report);
        wanted
    }

    fn add_row(&mut self, handed: Handed, report: Option<Report>) {
        self.waiting.extend(report.is_none().then_some(self.rows.len()));
        self.rows.push((handed, report));
    }

    pub fn students(&self) -> usize {
        self.rows.len()
    }

    /// Takes the report of the submission at `place` among those to be checked.
    pub fn note(&mut self, place: usize, report: &Report) {
        let (handed, slot) = &mut self.rows[self.waiting[place]];
        *slot = Some(report.clone());
        let students = vec![Entry { handed: handed.clone(), report: report.clone() }];
        let line = serde_json::to_string(&Findings { brief: self.brief.clone(), students });
        // A line that is lost only costs the time to check it again.
        let _ = write!(self.progress, "\n{}", line.unwrap_or_default());
    }

    pub fn finish(self) -> Result<Results, Error> {
        let mut folder = Folder::lock(&self.path)?;
        // The teacher may have worked while the class was checked.
        refuse_to_lose_work(&folder, self.mode, &self.brief)?;
        let entry = |(handed, report): (_, Option<_>)| Some(Entry { handed, report: report? });
        let mut students = Vec::from_iter(self.rows.into_iter().filter_map(entry));
        if self.mode == Mode::Update {
            students.sort_by_cached_key(|it| {
                (it.report.label.student.name.to_lowercase(), it.handed.slug.clone())
            });
        }
        let results = Results::new(&folder, Findings { brief: self.brief, students })?;
        results.store(&mut folder, self.files)?;
        let _ = fs::remove_file(self.path.join(PROGRESS));
        Ok(results)
    }
}

fn refuse_to_lose_work(folder: &Folder, mode: Mode, brief: &Brief) -> Result<(), Error> {
    let decided = decisions_in(folder)?.students;
    if mode == Mode::Replace && !decided.is_empty() {
        return Err(Error::Refused(format!(
            "{} holds your decisions about {} ({}), so nothing was replaced; add --update to keep them, or give another folder with --out",
            folder.path.display(),
            count(decided.len(), "student"),
            some(decided.keys()),
        )));
    }
    let made = folder.names().filter(|name| ![ASSIGNMENT, FINDINGS, DECISIONS].contains(name));
    let assignment =
        (assignment_in(&folder.path).as_ref() != Some(&brief.text)).then_some(ASSIGNMENT);
    made.chain([MARKS, CLASS_PAGE]).chain(assignment).try_for_each(|name| folder.verify(name))
}

/// An update needs the findings that the folder has had, and something to check.
fn stored_findings(folder: &Folder, mode: Mode, given: &[Submission]) -> Result<Findings, Error> {
    match read_data_file(&folder.path.join(FINDINGS))? {
        Some(findings) => Ok(findings),
        None if mode == Mode::Replace => Ok(Findings::default()),
        None if given.is_empty() || folder.names().next().is_some() => Err(absent(folder)),
        None => Ok(Findings::default()),
    }
}

fn key(handed: &Handed) -> (String, String) {
    (handed.slug.clone(), handed.digest.clone())
}

/// The reports that were made under this `brief`, in the results or by an interrupted check.
fn known_reports(path: &Path, mode: Mode, brief: &Brief, old: &Findings) -> Known {
    let progress = if mode == Mode::Update { progress_in(path) } else { Vec::new() };
    let all =
        [old].into_iter().chain(&progress).filter(|findings| findings.brief.agrees_with(brief));
    all.flat_map(|it| &it.students)
        .map(|entry| (key(&entry.handed), entry.report.clone()))
        .collect()
}

/// A command may have changed unseen, and a tool that was missing may be there now.
fn stands_for(report: &Report, submission: &Submission) -> bool {
    let was_not_run = report.launches == 0 && report.verdict == Verdict::Unknown;
    !was_not_run && !matches!(submission.work, Work::Command(_))
}

fn progress_in(folder: &Path) -> Vec<Findings> {
    let bytes = fs::read(folder.join(PROGRESS)).unwrap_or_default();
    bytes.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice).collect()
}

fn claim_progress(folder: &Path, mode: Mode) -> Result<File, Error> {
    let path = folder.join(PROGRESS);
    let file = File::options()
        .append(true)
        .create(true)
        .open(&path)
        .map_err(Error::cannot("write", folder))?;
    if file.try_lock().is_err() {
        let why =
            format!("another guess is checking into {}; wait until it ends", folder.display());
        return Err(Error::Refused(why));
    }
    if mode == Mode::Replace {
        file.set_len(0).map_err(Error::cannot("write", &path))?;
    }
    Ok(file)
}
