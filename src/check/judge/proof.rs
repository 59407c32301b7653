//! The rules of proof that all judges share, and how they ask for more evidence.

use super::finding::{Sighting, Stage, Trouble, doubt, unknown};
use crate::assignment::Check;
use crate::check::experiment::{Budget, Experiment, MANY_ATTEMPTS, Plan};
use crate::check::read::{End, Evidence, Game, Heard, Way, only};

/// An accusation needs a chance of coincidence below one in a million, whatever the rounding.
const DOUBT: f64 = 0.999e-6;

impl<'a> Evidence<'a> {
    /// Asks for `experiment`, unless it has used up the `budget`.
    pub(super) fn up_to(&self, budget: Budget, experiment: Experiment) -> Stage {
        self.each_up_to(budget, [experiment])
    }

    pub(super) fn play(&self, budget: Budget, plans: &[Plan]) -> Stage {
        self.each_up_to(budget, plans.iter().copied().map(Experiment::Play))
    }

    pub fn each_up_to(&self, budget: Budget, all: impl IntoIterator<Item = Experiment>) -> Stage {
        let is_lacking = |&one: &Experiment| self.runs_of(one).count() < budget as usize;
        let lacking = Vec::from_iter(all.into_iter().filter(is_lacking));
        if lacking.is_empty() { Ok(()) } else { Err(Trouble::Needs(lacking)) }
    }

    /// Asks for an experiment that needs luck, unless luck is not what its games lack.
    pub(super) fn keep_trying(&self, experiment: Experiment) -> Stage {
        // An ending that is unclear with attempts to spare will be so in every game.
        let is_unread = |game: &Game| game.end == End::Unclear && game.has_attempts_left;
        let is_sound = |game: &Game| game.is_over() && game.left().is_some() && !is_unread(game);
        let is_stuck = |heard: &&Heard| !self.games_in(heard).first().is_some_and(is_sound);
        let has_hope = self.runs_of(experiment).filter(is_stuck).count() < Budget::Several as usize;
        let budget = if self.is_easy_to_win() { Budget::Many } else { Budget::Lucky };
        if has_hope { self.up_to(budget, experiment) } else { Ok(()) }
    }

    /// Whether halving wins at least one game in four.
    fn is_easy_to_win(&self) -> bool {
        let reach = 1_u128 << self.limit().unwrap_or(MANY_ATTEMPTS).min(MANY_ATTEMPTS);
        self.gives_directions() && self.stated().is_some_and(|range| range.size() <= 4 * reach)
    }

    /// What `look` sees in each first game.
    pub(super) fn in_games(&self, look: impl Fn(&Game) -> Option<Sighting>) -> Vec<Sighting> {
        self.first_games().filter_map(look).collect()
    }

    /// The `sightings` are of one kind of fault, which is proven once two runs show it.
    pub(super) fn weigh(&self, sightings: impl IntoIterator<Item = Sighting>) -> Stage {
        self.weigh_kinds([Vec::from_iter(sightings)])
    }

    /// The first of several kinds that is proven. A run that alone shows one is repeated.
    pub(super) fn weigh_kinds(&self, kinds: impl IntoIterator<Item = Vec<Sighting>>) -> Stage {
        let kinds = Vec::from_iter(kinds);
        kinds.iter().try_for_each(|sightings| weigh_odds(0.0, sightings.iter().cloned()))?;
        let Some(once) = kinds.into_iter().find_map(shortest) else { return Ok(()) };
        let again = once.run.map(|run| match self.all[run].run.purpose {
            Experiment::Later(plan) => Experiment::Play(plan),
            Experiment::Return => Experiment::Save,
            other => other,
        });
        self.each_up_to(Budget::Lucky, again)?;
        let seen = format!("This happened once, and not again: {}", once.seen);
        Sighting { seen, advice: String::new(), ..once }.unknown()
    }

    /// Like [`Self::weigh`], for sightings that a feature is missing.
    pub(super) fn weigh_absence(&self, sightings: impl IntoIterator<Item = Sighting>) -> Stage {
        self.weigh(sightings).map_err(|trouble| match trouble {
            Trouble::Fault(sighting) => Trouble::Absent(sighting),
            other => other,
        })
    }

    /// For what works, but in a way that one teacher accepts and another does not. Only a `check`
    /// that is required waits for her.
    pub(super) fn ask_the_teacher(&self, check: Check, seen: Option<Sighting>) -> Stage {
        let remedy = "Decide whether that is good enough.".to_owned();
        let seen = seen.filter(|_| self.assignment.requires(check));
        seen.map_or(Ok(()), |seen| Sighting { remedy, ..seen }.unknown())
    }

    /// Like [`Self::weigh_kinds`], for faults that rest on the meaning of the feedback. Words
    /// that the checker has only learned may be chance, or a refusal at one end of the range.
    pub(super) fn weigh_feedback(&self, kinds: impl IntoIterator<Item = Vec<Sighting>>) -> Stage {
        let verdict = self.weigh_kinds(kinds);
        if !self.directions().is_learned() || !matches!(verdict, Err(Trouble::Fault(_))) {
            return verdict;
        }
        // A refusal is the same in every game, and feedback moves with the secret.
        let called = |way| self.turns().filter(move |it| it.way() == Some(way)).map(|it| it.guess);
        if self.directions().is_certain() && called(Way::Up).max() >= called(Way::Down).min() {
            return verdict;
        }
        // More probes of the kind that the markers were learned from.
        let probe = self.first_games().map(Game::purpose).rfind(|purpose| purpose.is_probe());
        let budget = if self.directions().is_certain() { Budget::Many } else { Budget::Lucky };
        self.play(budget, &[probe.and_then(Experiment::plan).unwrap_or(Plan::Probe)])?;
        self.up_to(Budget::Several, self.fresh(Plan::Halve))?;
        unknown("The checker is not sure what this program's feedback means.")
    }

    pub(super) fn try_to_win(&self) -> Stage {
        if self.has_won() { Ok(()) } else { self.keep_trying(Experiment::Play(Plan::Win)) }
    }

    /// A game that was won, if the checker can win one.
    pub(super) fn a_win(&self) -> Result<&Game<'a>, Trouble> {
        self.try_to_win()?;
        let no_win = || Trouble::Unknown(self.range_doubt("No game could be won."));
        self.ended(End::Won).next().ok_or_else(no_win)
    }

    /// A doubt that may come from not knowing the range.
    pub(super) fn range_doubt(&self, seen: &str) -> Sighting {
        let remedy = "If the program does not say its range, give --min and --max.";
        doubt(seen, if self.stated().is_some() { "" } else { remedy })
    }

    /// A game that is lost shows that there is a limit, but only one that creeps shows which.
    pub(super) fn find_the_limit(&self) -> Stage {
        let is_open = self.limit().is_none() && self.ended(End::Lost).next().is_some();
        self.play(if is_open { Budget::Many } else { Budget::Once }, &[Plan::Creep])
    }
}

/// A fault that several runs show, if the `chance` of a coincidence is small enough.
pub fn weigh_odds(chance: f64, sightings: impl IntoIterator<Item = Sighting>) -> Stage {
    let sightings = Vec::from_iter(sightings);
    let is_proven = chance < DOUBT && only(sightings.iter().map(|one| one.run)).is_none();
    shortest(sightings).filter(|_| is_proven).map_or(Ok(()), |one| Err(Trouble::Fault(one)))
}

/// The same, for a `fault` that the endings of `games` show together.
pub fn weigh_games(chance: f64, games: &[&Game], fault: Sighting) -> Stage {
    weigh_odds(chance, games.iter().map(|game| fault.clone().at_last_turn(game)))
}

/// The chance that each of `games` draws one given secret. An assumed range may be small.
pub fn chance_of(games: &[&Game]) -> f64 {
    let one = |game: &&Game| game.opening.stated.map_or(0.2, |range| 1.0 / range.size() as f64);
    games.iter().map(one).product()
}

/// The sighting with the shortest transcript.
fn shortest(sightings: Vec<Sighting>) -> Option<Sighting> {
    sightings.into_iter().min_by_key(|one| one.spots.iter().map(|&(step, _)| step).max())
}
