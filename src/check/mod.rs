//! `guess check`: plays somebody else's guessing game as a person would, and reports on it.
//!
//! `build` finds the program and builds it. `explore` plays it through `run`, `read` turns
//! the runs into games, and `judge` either passes a verdict or asks for more experiments. The
//! verdicts come last, from all the runs read again, so a recording gives the same ones as the
//! program did.

mod assignment;
pub mod build;
mod experiment;
mod explore;
mod id;
mod judge;
mod points;
mod read;
mod recording;
pub mod report;
mod rubric;
mod run;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::hash::RandomState;
use std::sync::{Arc, OnceLock};
use std::thread;

use parking_lot::Mutex;

pub use assignment::{Assignment, Standing};
pub use id::Check;
pub use points::Points;
pub use recording::Recording;
pub use rubric::Category;
#[cfg(target_os = "linux")]
pub use run::enter_if_asked;
pub use run::{
    Confinement, Excuse, Piece, Program, Settings, absolute, cancel, has_room, is_cancelled,
    temporary, toolchain,
};

use self::build::{Label, Opened, Submission};
use self::explore::Explorer;
use self::judge::{Trouble, judge};
use self::read::{Evidence, Heard};
use self::report::Report;
use self::run::{Process, Subject};

/// Checks the submissions side by side, and tells `done` of each, by its place, as it is finished.
/// `None` if cancelled.
pub fn check_all(
    submissions: &[Submission],
    assignment: &Assignment,
    settings: &Settings,
    done: impl FnMut(usize, &Report, &Recording) + Send,
) -> Option<Vec<Report>> {
    let queue = Mutex::new(submissions.iter().enumerate());
    let next = || queue.lock().next();
    let results = Mutex::new((Vec::new(), done));
    let checker =
        Checker { assignment, settings, keys: RandomState::new(), known: Mutex::default() };
    // Programs spend part of their time asleep.
    let workers = 2 * thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for _ in 0..workers.min(submissions.len()) {
            scope.spawn(|| {
                while let Some((place, submission)) = next() {
                    let (report, recording) = checker.check_once(submission);
                    if is_cancelled() {
                        return;
                    }
                    let (reports, done) = &mut *results.lock();
                    done(place, &report, &recording);
                    reports.push((place, report));
                }
            });
        }
    });
    let (mut reports, _) = results.into_inner();
    reports.sort_by_key(|(place, _)| *place);
    (!is_cancelled()).then(|| reports.into_iter().map(|(_, report)| report).collect())
}

struct Checker<'a> {
    assignment: &'a Assignment,
    settings: &'a Settings,
    /// The report for each fingerprint, which is made with these keys.
    known: Mutex<HashMap<u64, Arc<OnceLock<Report>>>>,
    keys: RandomState,
}

impl Checker<'_> {
    /// Identical submissions share one report, so that luck cannot tell them apart.
    fn check_once(&self, submission: &Submission) -> (Report, Recording) {
        let (mut label, mut recording) = (submission.label.clone(), Recording::default());
        let opened = match submission.open(&mut label, self.assignment.file.as_deref()) {
            Ok(opened) => opened,
            Err(setback) => {
                return (Report::of_setback(label, setback, self.assignment), recording);
            }
        };
        let known = |fingerprint| Arc::clone(self.known.lock().entry(fingerprint).or_default());
        let shared = opened.fingerprint(&self.keys).map(known).unwrap_or_default();
        let code = opened.code();
        let report =
            shared.get_or_init(|| self.build_and_check(label.clone(), opened, &mut recording));
        (report.relabelled(label).with_code(code, self.assignment), recording)
    }

    fn build_and_check(&self, label: Label, opened: Opened, recording: &mut Recording) -> Report {
        let built = match opened.build(self.settings) {
            Ok(built) => built,
            Err(setback) => return Report::of_setback(label, setback, self.assignment),
        };
        let (report, its) =
            check(label, &Process::new(&built.program, self.settings), self.assignment);
        *recording = its;
        report
    }
}

/// Plays until no judge wants another experiment, or time is up.
fn check(label: Label, subject: &dyn Subject, assignment: &Assignment) -> (Report, Recording) {
    let mut explorer = Explorer::new(subject, assignment);
    explore::find_route(&mut explorer);
    while subject.has_time() {
        let mut wanted = Vec::new();
        let evidence = explorer.evidence();
        for finding in judge(&evidence) {
            if let Err(Trouble::Needs(experiments)) = finding {
                let new: Vec<_> =
                    experiments.into_iter().filter(|one| !wanted.contains(one)).collect();
                wanted.extend(new);
            }
        }
        if wanted.is_empty() {
            break;
        }
        explorer.settle(&wanted, &evidence.into());
    }
    (Report::new(label, &explorer.evidence()), explorer.into_recording())
}

/// The report that a recording leads to, with no program run.
pub fn replay(name: &str, recording: Recording, assignment: &Assignment) -> Report {
    let runs = Vec::from_iter((0..).zip(recording.runs).map(|(at, run)| Heard::new(at, run)));
    Report::new(Label::of(name), &Evidence::read(&runs, &recording.route, assignment))
}
