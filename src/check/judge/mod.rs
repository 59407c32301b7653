//! The judges: one pure function for each check, from evidence to a finding.
//!
//! Nothing fails unless two runs show the fault, or chance is below one in a million.
//! A judge that lacks evidence names the experiments that would settle it. It never plays.

mod attempts;
mod case;
mod counts;
mod feedback;
mod finding;
mod hidden;
mod hint;
mod input;
mod opening;
mod random;
mod replay;
mod runs;
mod same_secret;
mod scores;
mod win;
mod wording;

pub use finding::{Finding, Sighting, Trouble};

use self::case::Case;
use self::finding::{saw, unknown};
use super::assignment::{Assignment, Standing};
use super::id::Check;
use super::read::Evidence;

/// A finding for each check, in the order of [`Check::all`].
pub fn judge(evidence: &Evidence, assignment: &Assignment) -> Vec<Finding> {
    let case = &Case { assignment, evidence };
    let runs = runs::runs(case);
    let is_played = case.is_playable() && (runs.is_ok() || runs::has_answered(case));
    let is_stuck = matches!(runs, Err(Trouble::Fault(_))) && runs::is_costly(case);
    let finding = |check| {
        let judge = match check {
            Check::Runs => return runs.clone(),
            _ if assignment.standing(check) == Standing::Skipped => {
                return Err(Trouble::Unknown(saw("The assignment does not ask for this.")));
            }
            _ if !is_played => return Err(unknown("No game could be played.")),
            Check::Win => win::win,
            Check::Feedback => feedback::feedback,
            Check::Random => random::random,
            Check::SecretHidden => hidden::secret_hidden,
            Check::Attempts => attempts::attempts,
            Check::OutOfRange => input::out_of_range,
            Check::NotANumber => input::not_a_number,
            Check::Replay => replay::replay,
            Check::Wording => wording::wording,
            Check::Seeded => random::seeded,
            Check::ScoreFile => scores::score_file,
            Check::EndOfInput => input::end_of_input,
            Check::Opening => opening::opening,
            Check::Hint => hint::hint,
            Check::Leaderboard => scores::leaderboard,
        };
        match judge(case) {
            Err(Trouble::Needs(_)) if is_stuck => {
                Err(unknown("The endless loop must be mended first."))
            }
            finding => finding,
        }
    };
    Check::all().map(finding).collect()
}
