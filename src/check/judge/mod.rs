//! The judges: one pure function for each check, from evidence to a finding.
//!
//! Nothing fails unless two runs show the fault, or chance is below one in a million.
//! A judge that lacks evidence names the experiments that would settle it. It never plays.

mod attempts;
mod bad_input;
mod ends;
mod feedback;
mod finding;
mod hidden;
mod hint;
mod obedience;
mod opening;
mod out_of_range;
mod proof;
mod random;
mod replay;
mod runs;
mod same_secret;
mod scenario;
mod scores;
mod win;
mod wording;

pub use finding::{About, Finding, Sighting, Trouble, doubt, saw};
pub use random::NO_RANGE;

use self::finding::unknown;
use super::experiment::{Budget, Experiment};
use super::read::Evidence;
use crate::assignment::{Assignment, Check, Standing};

const MOST_RUNS_WITH_A_FAULT: usize = 150;
const SKIPPED: &str = "The assignment does not ask for this.";

/// A finding for each check, in the order of [`Assignment::checks`].
pub fn judge(case: &Evidence) -> Vec<Finding> {
    let runs = runs::runs(case);
    if !runs::is_played(case) {
        return unplayed(&runs, case.assignment);
    }
    let is_stopped = runs::prevented(case).is_some();
    let is_stuck = matches!(runs, Err(Trouble::Fault(_))) && runs::is_costly(case);
    let finding = |check| {
        let finding = match check {
            Check::Runs => return runs.clone(),
            _ if case.assignment.standing(check) == Standing::Skipped => return unknown(SKIPPED),
            Check::Win => win::win(case),
            Check::Feedback => feedback::feedback(case),
            Check::Random => random::random(case),
            Check::SecretHidden => hidden::secret_hidden(case),
            Check::Attempts => attempts::attempts(case),
            Check::OutOfRange => out_of_range::out_of_range(case),
            Check::NotANumber => bad_input::not_a_number(case),
            Check::Replay => replay::replay(case),
            Check::Wording => wording::wording(case),
            Check::Seeded => random::seeded(case),
            Check::ScoreFile => scores::score_file(case),
            Check::EndOfInput => bad_input::end_of_input(case),
            Check::Opening => opening::opening(case),
            Check::Hint => hint::hint(case),
            Check::Leaderboard => scores::leaderboard(case),
            Check::Scenario(_) => scenario::scenario(case, check),
        };
        match finding {
            Err(_) if is_stopped => unknown("The program was stopped before this was clear."),
            Err(Trouble::Needs(_)) if is_stuck => unknown("The endless loop must be mended first."),
            finding => finding,
        }
    };
    without_long_searches(case, case.assignment.checks().map(finding).collect())
}

/// One slip can make every win a matter of luck, and so cost each check hundreds of runs. The wait
/// for both ends of the range is no such search, and has a limit of its own.
fn without_long_searches(case: &Evidence, mut findings: Vec<Finding>) -> Vec<Finding> {
    let has_failed = case.assignment.checks().zip(&findings).any(|(check, finding)| {
        case.assignment.requires(check) && matches!(finding, Err(Trouble::Fault(_)))
    });
    let is_a_search = |&it: &Experiment| {
        !it.is_a_long_shot() && case.runs_of(it).count() >= Budget::Dozen as usize
    };
    if has_failed && case.all.len() >= MOST_RUNS_WITH_A_FAULT {
        for finding in &mut findings {
            if matches!(finding, Err(Trouble::Needs(all)) if all.iter().all(is_a_search)) {
                *finding = unknown("The other faults must be mended first.");
            }
        }
    }
    findings
}

/// The same, when all that is known is why the program `runs` no game.
pub fn unplayed(runs: &Finding, assignment: &Assignment) -> Vec<Finding> {
    let finding = |check| match assignment.standing(check) {
        _ if check == Check::Runs => runs.clone(),
        Standing::Skipped => unknown(SKIPPED),
        _ => unknown("No game could be played."),
    };
    assignment.checks().map(finding).collect()
}
