//! A program that says anything and stops anyhow must not make the checker panic.

use std::sync::atomic::{AtomicI64, Ordering};
use std::thread;
use std::time::Duration;

use super::style::Dice;
use crate::assignment::Assignment;
use crate::check::dice;
use crate::check::recording::{File, Input, State};
use crate::check::subject::{Reply, Session, Subject};
use crate::check::trial::{check, replay};
use crate::engine::Range;

const SCRAPS: &str = "Too low|Too high|Correct!|You lose.|Your guess: |Play again? (y/n) |name? |\n|\n|\
    1. Easy\n2. Hard\n|> |(E)|between |-|..|1|0|7|100|9223372036854775807|-9223372036854775808| to |\
    You have | tries| left|The number was |Hint: divisible by |seed|lower bound|upper bound|İß😀大|'|\
    Traceback (most recent|Error: ";

/// Each reading of the clock moves it on, so that every check ends.
struct Babbler(AtomicI64);

impl Subject for Babbler {
    fn session(&self, _: dice::Dice) -> Box<dyn Session + '_> {
        Box::new(Dice::new(self.0.load(Ordering::Relaxed)))
    }

    fn now(&self) -> Duration {
        Duration::from_millis(self.0.fetch_add(1, Ordering::Relaxed) as u64)
    }

    fn sleep(&self, _: Duration) {}

    fn has_time_to_spare(&self) -> bool {
        false
    }

    fn has_time(&self) -> bool {
        self.0.load(Ordering::Relaxed) % 1000 < 600
    }

    fn width(&self) -> usize {
        1
    }
}

impl Session for Dice {
    fn send(&mut self, _: &Input) -> Reply {
        let scraps: Vec<&str> = SCRAPS.split('|').collect();
        let output = (0..self.roll(0, 6)).map(|_| self.pick(&scraps)).collect();
        let endings = [State::Exited(0), State::Exited(1), State::Flooded];
        let state = endings.into_iter().nth(self.roll(0, 30) as usize).unwrap_or(State::Waiting);
        Reply { output, state }
    }

    fn files(&self) -> Option<Vec<File>> {
        Some(vec![File { name: "Zephy".to_owned(), text: String::new() }])
    }
}

#[test]
fn babble_is_judged_alike_live_and_from_its_recording() {
    for seed in 0..40 {
        let mut assignment =
            Assignment::load(["any", "classic", "lab", "levels"][seed % 4]).unwrap();
        let ranges =
            [Range::new(i64::MIN, i64::MAX), Range::new(0, 1), Range::new(i64::MIN, i64::MIN + 9)];
        assignment.range = ranges.get(seed % 5).map_or(assignment.range, |range| range.ok());
        let (report, recording) = check(&Babbler(AtomicI64::new(1000 * seed as i64)), &assignment);
        assert_eq!(replay(recording, &assignment), report, "seed {seed}");
    }
}

/// A fault in the checker's own running of a program, in runs that go side by side.
struct Panicker(Babbler);

impl Subject for Panicker {
    fn session(&self, _: dice::Dice) -> Box<dyn Session + '_> {
        assert!(thread::current().name().is_some(), "a run has panicked");
        self.0.session(dice::Dice::default())
    }

    fn now(&self) -> Duration {
        self.0.now()
    }

    fn sleep(&self, _: Duration) {}

    fn has_time_to_spare(&self) -> bool {
        false
    }

    fn has_time(&self) -> bool {
        self.0.now() < Duration::from_millis(600)
    }

    fn width(&self) -> usize {
        4
    }
}

#[test]
#[should_panic = "a run has panicked"]
fn a_run_that_panics_is_not_dropped() {
    let assignment = Assignment::load("any").unwrap();
    check(&Panicker(Babbler(AtomicI64::new(0))), &assignment);
}
