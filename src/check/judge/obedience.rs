//! Whether a yes or a no to playing is obeyed, in any way of saying it.

use super::finding::{Sighting, Trouble, saw};
use crate::check::experiment::{Budget, Experiment};
use crate::check::read::{Evidence, Game, Heard};

/// How many ways to answer are tried at a question that may be about something else.
const GUESSED_SPELLINGS: usize = 6;

pub const LETS_A_NO_THROUGH: &str = "The test after this question lets a no through. Compare the answer with each word for yes in turn.";

/// What came of one yes or no.
pub enum Outcome {
    Obeyed,
    Disobeyed(Sighting),
    Unclear,
}

impl Outcome {
    pub fn fault(self) -> Option<Sighting> {
        if let Self::Disobeyed(sighting) = self { Some(sighting) } else { None }
    }

    /// It is a `fault` if any of the `games` after a no was played.
    pub fn of_a_no(heard: &Heard, games: &[Game], fault: Sighting) -> Self {
        match games.iter().any(Game::is_played) {
            true => Self::Disobeyed(fault),
            false if heard.has_exited() => Self::Obeyed,
            false => Self::Unclear,
        }
    }
}

/// Tries each of so many `spellings` before it blames the program; and it blames only
/// if the question `is_understood`. `outcome` is `None` for a run that did not get to it.
/// Gives the spelling that is obeyed.
pub fn is_obeyed<'a>(
    case: &Evidence<'a>,
    spellings: usize,
    is_understood: bool,
    experiment: impl Fn(usize) -> Experiment,
    outcome: impl Fn(&'a Heard) -> Option<Outcome>,
) -> Result<usize, Trouble> {
    let (mut faults, mut is_clear) = (None, is_understood);
    for spelling in 0..if is_understood { spellings } else { spellings.min(GUESSED_SPELLINGS) } {
        let outcomes = Vec::from_iter(case.runs_of(experiment(spelling)).filter_map(&outcome));
        if outcomes.is_empty() {
            case.keep_trying(experiment(spelling))?;
            is_clear = false;
            break;
        }
        if outcomes.iter().any(|outcome| matches!(outcome, Outcome::Obeyed)) {
            return Ok(spelling);
        }
        let disobeyed = Vec::from_iter(outcomes.into_iter().filter_map(Outcome::fault));
        is_clear &= !disobeyed.is_empty();
        if disobeyed.is_empty() && (is_understood, spelling) == (true, 0) {
            case.up_to(Budget::Few, experiment(0))?;
        }
        faults.get_or_insert(disobeyed);
    }
    case.weigh_kinds(faults.filter(|_| is_clear))?;
    let seen = saw("The checker could not follow the program's question about playing.", "");
    case.runs_of(experiment(0)).last().into_iter().fold(seen, Sighting::at_end).unknown()
}
