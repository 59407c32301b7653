//! One `guess check` into a results folder: it carries out a plan.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::brief::Brief;
use super::class::{Results, absent, assignment_in};
use super::error::Error;
use super::findings::Findings;
use super::folder::{ASSIGNMENT, Content, FINDINGS, Files, Folder, PROGRESS, RECORDS};
use super::plan::{Known, News, Planned, Step, key, plan};
use super::roll::Answers;
use super::stored;
use crate::check::report::Report;
use crate::marks::{Handed, Row, Surveyed};
use crate::submission::{Student, Submission, Work};
use crate::text::{count, some};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Everyone is given, and is checked afresh.
    Afresh,
    /// Everyone else is kept, and so is whatever has been checked already.
    Update,
}

pub struct Batch {
    path: PathBuf,
    mode: Mode,
    findings: Findings,
    /// The places of the rows that are being checked.
    waiting: Vec<usize>,
    files: Files,
    /// Holding it keeps another check out.
    progress: File,
    pub news: News,
}

impl Batch {
    /// What the results at `path` were last checked against, with any change to their assignment.
    pub fn last_brief(path: &Path) -> Result<Option<Brief>, Error> {
        // A check that was given up may have been a mistake, so it counts only if it was the first.
        let Some(Findings { mut brief, .. }) = findings_in(path)? else {
            return Ok(progress_in(path).pop().map(|interrupted| interrupted.brief));
        };
        if let Some(text) = assignment_in(path).filter(|text| *text != brief.text) {
            brief = Brief { name: path.join(ASSIGNMENT).display().to_string(), text, ..brief };
        }
        Ok(Some(brief))
    }

    /// Who is in the results at `path`.
    pub fn roll(path: &Path) -> Result<Vec<Student>, Error> {
        Ok(findings_in(path)?.unwrap_or_default().rows.into_iter().map(|row| row.student).collect())
    }

    /// Also gives the works that must be checked, with whose they are. A refusal comes now, and
    /// not after the whole class has been played.
    pub fn begin(
        path: &Path,
        mode: Mode,
        brief: Brief,
        given: Vec<Submission>,
        answers: &Answers,
    ) -> Result<(Self, Vec<Submission>), Error> {
        fs::create_dir_all(path).map_err(Error::cannot("write", path))?;
        let mut folder = Folder::lock(path)?;
        let old = earlier(&mut folder, mode, &brief)?;
        if old.is_none() && (given.is_empty() || folder.names().next().is_some()) {
            return Err(absent(&folder));
        }
        let given = given.into_iter().map(|it| (it.student, Surveyed::of(it.work))).collect();
        let rows = old.as_ref().map_or(&[][..], |it| &it.findings.rows);
        let known = known(path, mode, &brief, old.as_ref());
        let (planned, news) = plan(rows, given, known, answers).map_err(Error::Refused)?;
        old.map_or(Ok(()), |old| refuse_to_drop(&old, mode, &news))?;

        let findings = Findings { brief, rows: Vec::new() };
        let progress = claim_progress(path, mode)?;
        let (path, waiting, files) = (path.to_owned(), Vec::new(), Files::new());
        let mut batch = Self { path, mode, findings, waiting, files, progress, news };
        let wanted = planned.into_iter().filter_map(|row| batch.add(row).transpose());
        let wanted = wanted.collect::<Result<_, _>>()?;
        Ok((batch, wanted))
    }

    /// Gives the row's submission if it must be checked.
    fn add(&mut self, planned: Planned) -> Result<Option<Submission>, Error> {
        let Planned { student, handed, arrived, step } = planned;
        let copies = arrived.into_iter().map(|file| Content::Copy(file.from));
        self.files.extend(handed.paths().map(str::to_owned).zip(copies));
        let (report, work) = match step {
            Step::Keep(report) => (report, None),
            Step::Check(work) => (Report::default(), Some(work)),
            Step::CheckAgain => (Report::default(), Some(kept(&student, &handed, &self.path)?)),
        };
        self.waiting.extend(work.is_some().then_some(self.findings.rows.len()));
        self.findings.rows.push(Row { student: student.clone(), handed, report });
        Ok(work.map(|work| Submission { student, work }))
    }

    pub fn students(&self) -> usize {
        self.findings.rows.len()
    }

    /// Takes the report of the submission at `place` among those to be checked.
    pub fn note(&mut self, place: usize, report: &Report) {
        let Findings { brief, rows } = &mut self.findings;
        let place = self.waiting[place];
        rows[place].report.clone_from(report);
        // A line that is lost only costs the time to check it again.
        let line = serde_json::to_string(&stored::findings(brief, &rows[place..=place]));
        let _ = write!(self.progress, "\n{}", line.unwrap_or_default());
    }

    pub fn finish(mut self) -> Result<Results, Error> {
        let mut folder = Folder::lock(&self.path)?;
        // The teacher may have worked while the class was checked.
        let old = earlier(&mut folder, self.mode, &self.findings.brief)?;
        if self.mode == Mode::Update {
            let by_name = |row: &Row| (row.student.name.to_lowercase(), row.handed.slug.clone());
            self.findings.rows.sort_by_cached_key(by_name);
        }
        let mut results = Results::new(&folder, self.findings)?;
        if let Some(old) = old {
            let Results { decisions, assignment, findings, .. } = &mut results;
            decisions.carry_over(&old.assignment, assignment, &findings.rows)?;
        }
        results.store(&mut folder, self.files)?;
        let _ = fs::remove_file(self.path.join(PROGRESS));
        Ok(results)
    }
}

/// The results that `folder` holds, if a check can change them without losing the teacher's work.
fn earlier(folder: &mut Folder, mode: Mode, brief: &Brief) -> Result<Option<Results>, Error> {
    if !folder.path.join(FINDINGS).exists() {
        return folder.refuse_strangers().map(|()| None);
    }
    let results = Results::read(folder)?;
    let decided = Vec::from_iter(results.class().into_iter().filter(|it| it.decision.is_some()));
    if mode == Mode::Afresh && !decided.is_empty() {
        return Err(Error::Refused(format!(
            "{} holds your decisions about {} ({}), so nothing was replaced; add --update to keep them, or give another folder with --out",
            folder.path.display(),
            count(decided.len(), "student"),
            some(decided.iter().map(|marked| marked.name())),
        )));
    }
    if assignment_in(&folder.path).as_ref() != Some(&brief.text) {
        folder.verify(ASSIGNMENT)?;
    }
    let rubric = brief.assignment().map_err(Error::Refused)?.rubric;
    results.decisions.clone().follow_the_names(&results.assignment.rubric, &rubric)?;
    folder.verify_all(|name| !RECORDS.contains(&name))?;
    Ok(Some(results))
}

fn refuse_to_drop(old: &Results, mode: Mode, news: &News) -> Result<(), Error> {
    let mut removed = news.removed.iter().filter_map(|slug| old.student(slug));
    let why = match removed.find(|marked| marked.decision.is_some()) {
        Some(marked) => {
            format!("you have decided about {}; take that back in guess mark first", marked.name())
        }
        None if mode == Mode::Afresh && !news.absent.is_empty() => format!(
            "{} also holds {}, so nothing was run; add --update to keep them, or give another folder with --out",
            old.path.display(),
            some(&news.absent)
        ),
        None => return Ok(()),
    };
    Err(Error::Refused(why))
}

/// The work that the results in `folder` hold, to be checked again.
fn kept(student: &Student, handed: &Handed, folder: &Path) -> Result<Work, Error> {
    let why = format!(
        "the assignment or a flag has changed, and the results do not hold all that {} needs to be checked again; give it to --update too",
        student.program
    );
    handed.work(folder).ok_or(Error::Refused(why))
}

/// The reports that were made under this `brief`, in the results or by an interrupted check.
fn known(path: &Path, mode: Mode, brief: &Brief, old: Option<&Results>) -> Known {
    let progress = progress_in(path);
    let all = old.map(|it| &it.findings).into_iter().chain(&progress);
    let valid = all.filter(|findings| mode == Mode::Update && findings.brief.agrees_with(brief));
    valid.flat_map(|it| &it.rows).map(|row| (key(&row.handed), row.report.clone())).collect()
}

fn findings_in(folder: &Path) -> Result<Option<Findings>, Error> {
    stored::read(&folder.join(FINDINGS), stored::findings_in)
}

fn progress_in(folder: &Path) -> Vec<Findings> {
    let bytes = fs::read(folder.join(PROGRESS)).unwrap_or_default();
    String::from_utf8_lossy(&bytes).lines().flat_map(stored::findings_in).collect()
}

fn claim_progress(folder: &Path, mode: Mode) -> Result<File, Error> {
    let path = folder.join(PROGRESS);
    let opened = File::options().append(true).create(true).open(&path);
    let file = opened.map_err(Error::cannot("write", folder))?;
    if file.try_lock().is_err() {
        let why =
            format!("another guess is checking into {}; wait until it ends", folder.display());
        return Err(Error::Refused(why));
    }
    if mode == Mode::Afresh {
        file.set_len(0).map_err(Error::cannot("write", &path))?;
    }
    Ok(file)
}
