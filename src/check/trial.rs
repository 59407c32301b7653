//! One program, from its first launch to its report.

use super::explore::{self, Explorer};
use super::judge::{Trouble, judge};
use super::read::{Evidence, Heard};
use super::recording::Recording;
use super::report::Report;
use super::subject::Subject;
use crate::assignment::Assignment;

/// Plays until no judge wants another experiment, or time is up.
pub fn check(subject: &dyn Subject, assignment: &Assignment) -> (Report, Recording) {
    let mut explorer = Explorer::new(subject, assignment);
    explore::find_route(&mut explorer);
    while subject.has_time() {
        let (mut wanted, evidence) = (Vec::new(), explorer.evidence());
        for finding in judge(&evidence) {
            let Err(Trouble::Needs(mut experiments)) = finding else { continue };
            experiments.retain(|one| !wanted.contains(one));
            wanted.extend(experiments);
        }
        wanted.retain(|one| !one.is_a_long_shot() || subject.has_time_to_spare());
        if wanted.is_empty() {
            break;
        }
        explorer.settle(&wanted, &evidence.into());
    }
    (Report::new(&explorer.evidence().closed()), explorer.into_recording())
}

/// The report that a recording leads to, with no program run.
pub fn replay(recording: Recording, assignment: &Assignment) -> Report {
    let runs = Vec::from_iter((0..).zip(recording.runs).map(|(at, run)| Heard::new(at, run)));
    Report::new(&Evidence::read(&runs, &recording.route, assignment).closed())
}
