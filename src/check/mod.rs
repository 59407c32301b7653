//! `guess check`: plays somebody else's guessing game as a person would, and
//! reports on it. The first rule is that nothing fails without a transcript that
//! proves it; where there is doubt, the verdict is unknown.

mod assignment;
mod checks;
mod ending;
pub mod formats;
mod game;
#[cfg(target_os = "linux")]
mod idle;
mod learn;
mod lexicon;
mod opening;
mod plan;
mod program;
mod questions;
pub mod report;
mod scratch;
mod session;
mod tester;
mod words;

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

pub use assignment::Assignment;
pub use program::Program;

use self::learn::Obstacle;
use self::report::{Check, Finding, Item, Report};
use self::tester::Tester;

/// Set by Ctrl-C, so that every run is killed and its folder removed.
static CANCELLED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The longest wait for one reply.
    pub patience: Duration,
    pub thorough: bool,
    /// Judge by silence when a program is waiting, as systems other than Linux must.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub by_silence: bool,
}

impl Settings {
    /// The longest time for one program.
    fn time_allowed(self) -> Duration {
        self.patience * if self.thorough { 90 } else { 12 }
    }
}

pub fn cancel() {
    CANCELLED.store(true, Ordering::Relaxed);
}

/// Checks the programs side by side, telling `progress` of each as it is done.
/// `None` if cancelled.
pub fn check_all(
    programs: &[Program],
    assignment: &Assignment,
    settings: Settings,
    progress: impl Fn(usize, &Report) + Sync,
) -> Option<Vec<Report>> {
    let is_cancelled = || CANCELLED.load(Ordering::Relaxed);
    let queue = Mutex::new(programs.iter().enumerate());
    let next = || queue.lock().next();
    let done = Mutex::new(Vec::new());
    // Programs spend part of their time asleep.
    let workers = 2 * thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for _ in 0..workers.min(programs.len()) {
            scope.spawn(|| {
                while let Some((place, program)) = next() {
                    let report = check(program, assignment, settings);
                    if is_cancelled() {
                        return;
                    }
                    let mut done = done.lock();
                    progress(done.len() + 1, &report);
                    done.push((place, report));
                }
            });
        }
    });
    let mut done = done.into_inner();
    done.sort_by_key(|(place, _)| *place);
    (!is_cancelled()).then(|| done.into_iter().map(|(_, report)| report).collect())
}

fn check(program: &Program, assignment: &Assignment, settings: Settings) -> Report {
    let item = |check, finding| Item::new(check, finding, assignment.required.contains(&check));
    let mut launches = 0;
    let findings = Tester::new(program, assignment, settings)
        .map_err(|error| {
            Obstacle::new(format!("No scratch folder could be made: {error}."), String::new())
        })
        .and_then(|mut tester| {
            let findings = learn::learn(&mut tester).map(|()| checks::all(&mut tester));
            launches = tester.launches;
            findings
        });
    let items = match findings {
        Ok(findings) => findings.map(|(check, finding)| item(check, finding)),
        Err(obstacle) => Check::ALL.map(|check| match (check, &obstacle.fault) {
            (Check::Win, Some(fault)) => item(check, fault.clone()),
            (_, Some(_)) => item(check, Finding::unknown("No game could be played.")),
            (_, None) => Item {
                transcript: obstacle.transcript.clone(),
                ..item(check, Finding::unknown(&obstacle.why))
            },
        }),
    };
    Report::new(program.name.clone(), launches, items.into())
}
