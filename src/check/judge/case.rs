//! The evidence about one program, and the rules of proof that all judges share.

use std::ops::Deref;

use super::finding::{Sighting, Stage, Trouble, doubt, unknown};
use crate::check::assignment::Assignment;
use crate::check::experiment::{Experiment, Plan};
use crate::check::read::{End, Evidence, Game, Heard, Next, Reader, Way};
use crate::engine::{Candidates, Range};

/// An accusation needs a chance of coincidence below one in a million, whatever the rounding.
const DOUBT: f64 = 0.999e-6;
/// Three attempts win 7 games in 100, so this many runs all but make sure of one.
pub const MANY_RUNS: usize = 300;

/// Creeping through 1 to 10 for 7 attempts loses only 3 times in 10.
pub const TRIES_TO_LOSE: usize = 40;

pub struct Case<'a> {
    pub assignment: &'a Assignment,
    pub evidence: &'a Evidence<'a>,
}

impl<'a> Deref for Case<'a> {
    type Target = Evidence<'a>;

    fn deref(&self) -> &Self::Target {
        self.evidence
    }
}

impl<'a> Case<'a> {
    /// The runs of `experiment`, with their places.
    pub fn runs_of(
        &self,
        experiment: Experiment,
    ) -> impl Iterator<Item = (usize, &'a Heard)> + use<'a> {
        self.evidence.runs.iter().copied().filter(move |(_, heard)| heard.run.purpose == experiment)
    }

    /// The games in the run at this place.
    pub fn games_in(&self, run: usize) -> &'a [Game<'a>] {
        let games = &self.evidence.games;
        &games[games.partition_point(|game| game.run < run)
            ..games.partition_point(|game| game.run <= run)]
    }

    /// What a run does after a `step` that is no part of a game.
    pub fn next(&self, heard: &Heard, step: usize) -> Next {
        Reader { assignment: self.assignment, vocabulary: &self.vocabulary }.next(heard, step, None)
    }

    /// Asks for `experiment`, unless it has had so many runs.
    pub fn up_to(&self, runs: usize, experiment: Experiment) -> Stage {
        self.each_up_to(runs, &[experiment])
    }

    pub fn each_up_to(&self, runs: usize, experiments: &[Experiment]) -> Stage {
        let lacking = experiments.iter().filter(|&&one| self.runs_of(one).count() < runs);
        let lacking: Vec<Experiment> = lacking.copied().collect();
        if lacking.is_empty() { Ok(()) } else { Err(Trouble::Needs(lacking)) }
    }

    /// A game by `plan` that is likely to have a new secret.
    pub fn fresh(&self, plan: Plan) -> Experiment {
        if self.hunch().is_some() && !self.is_clockless() {
            Experiment::Later(plan)
        } else {
            Experiment::Play(plan)
        }
    }

    /// Whether three secrets have been drawn within a second, which no clock would allow.
    pub fn is_clockless(&self) -> bool {
        let is_plain =
            |game: &&Game| game.secret.is_some() && !matches!(game.purpose(), Experiment::Later(_));
        Vec::from_iter(self.first_games().filter(is_plain)).windows(3).any(|games| {
            let is_quick = games[2].heard.run.time[1] < games[0].heard.run.time[0] + 1000;
            is_quick
                && [(0, 1), (1, 2), (0, 2)]
                    .iter()
                    .all(|&(one, other)| differ(games[one], games[other]))
        })
    }

    /// Those of `games` whose secrets were drawn afresh. A program seeded from the clock
    /// rightly repeats its secret within a second, and such repeats count once.
    pub fn independent<'g>(&self, games: impl Iterator<Item = &'g Game<'a>>) -> Vec<&'g Game<'a>> {
        let mut games: Vec<&Game> = games.collect();
        if !self.is_clockless() {
            games.dedup_by(|game, last| {
                // A slow game waits its second after the secret is drawn.
                let wait = if last.purpose().plan() == Some(Plan::SlowWin) { 0 } else { 1000 };
                !differ(game, last) && game.heard.run.time[0] < last.heard.run.time[1] + wait
            });
        }
        games
    }

    /// What `look` sees in each first game.
    pub fn in_games(&self, look: impl Fn(&Game) -> Option<Sighting>) -> Vec<Sighting> {
        self.first_games().filter_map(look).collect()
    }

    /// Each list holds the sightings of one kind of fault. A kind is proven once two runs
    /// show it. If just one does, that run's experiment is repeated.
    pub fn weigh(&self, kinds: impl IntoIterator<Item = Vec<Sighting>>) -> Stage {
        let kinds: Vec<Sighting> = kinds.into_iter().filter_map(shortest).collect();
        let Some(worst) = kinds.iter().find(|kind| kind.runs.len() > 1).or(kinds.first()) else {
            return Ok(());
        };
        let &[run] = &worst.runs[..] else { return Err(Trouble::Fault(worst.clone())) };
        let again = match self.all[run].run.purpose {
            Experiment::Later(plan) => Experiment::Play(plan),
            Experiment::Return => Experiment::Save,
            other => other,
        };
        self.up_to(MANY_RUNS, again)?;
        let seen = format!("This happened once, and not again: {}", worst.seen);
        Err(Trouble::Unknown(Sighting { seen, advice: String::new(), ..worst.clone() }))
    }

    /// Like [`Self::weigh`], for sightings that a feature is missing.
    pub fn weigh_absence(&self, sightings: Vec<Sighting>) -> Stage {
        self.weigh([sightings]).map_err(|trouble| match trouble {
            Trouble::Fault(sighting) => Trouble::Absent(sighting),
            other => other,
        })
    }

    /// Like [`Self::weigh`], for faults that rest on the meaning of the feedback. Words that
    /// the checker has only learned may be chance, or a refusal at one end of the range.
    pub fn weigh_feedback(&self, kinds: impl IntoIterator<Item = Vec<Sighting>>) -> Stage {
        let (verdict, directions) = (self.weigh(kinds), &self.vocabulary.directions);
        if !directions.is_learned() || !matches!(verdict, Err(Trouble::Fault(_))) {
            return verdict;
        }
        // A refusal is the same in every game, and feedback moves with the secret.
        let said = |way| self.turns().filter(move |turn| turn.way() == Some(way));
        let has_moved = said(Way::Up).map(|turn| turn.guess).max()
            >= said(Way::Down).map(|turn| turn.guess).min();
        if directions.is_certain() && has_moved {
            return verdict;
        }
        // More probes of the kind that the marks were learned from.
        let probe = self.first_games().rfind(|game| game.purpose().is_probe());
        self.up_to(
            120,
            Experiment::Play(probe.and_then(|game| game.purpose().plan()).unwrap_or(Plan::Probe)),
        )?;
        self.up_to(8, self.fresh(Plan::Halve))?;
        Err(unknown("The checker is not sure what this program's feedback means."))
    }

    /// Whether two games cannot have had the same secret.
    pub fn secrets_differ(&self) -> bool {
        let mut secrets = self.first_games().filter_map(Game::secrets);
        secrets.try_fold(Candidates::from(Range::ALL), Candidates::within).is_none()
    }

    /// A game that was won, if the checker can win one.
    pub fn a_win(&self) -> Result<&'a Game<'a>, Trouble> {
        if let Some(game) = self.evidence.first_games().find(|game| game.end == End::Won) {
            return Ok(game);
        }
        self.try_to_win()?;
        Err(doubt("No game could be won.", self.range_remedy()))
    }

    /// What may help, if the range is not known.
    pub fn range_remedy(&self) -> &'static str {
        if self.stated().is_some() {
            ""
        } else {
            "If the program does not say its range, give --min and --max."
        }
    }

    /// A game that is lost shows that there is a limit, but only one that creeps shows which.
    pub fn find_the_limit(&self) -> Stage {
        let is_open =
            self.limit().is_none() && self.first_games().any(|game| game.end == End::Lost);
        self.up_to(if is_open { TRIES_TO_LOSE } else { 1 }, Experiment::Play(Plan::Creep))
    }

    pub fn try_to_win(&self) -> Stage {
        let has_won = self.first_games().any(|game| game.end == End::Won);
        if has_won { Ok(()) } else { self.keep_trying(Experiment::Play(Plan::Win)) }
    }

    /// Asks for an experiment that needs luck, unless luck is not what its games lack.
    pub fn keep_trying(&self, experiment: Experiment) -> Stage {
        let is_stuck = |&(run, _): &(usize, &Heard)| {
            self.games_in(run).first().is_none_or(|game| !game.is_over() || game.left().is_none())
        };
        let stuck = self.runs_of(experiment).filter(is_stuck).count();
        if stuck < 8 { self.up_to(MANY_RUNS, experiment) } else { Ok(()) }
    }
}

/// A fault that many games show together, if the `chance` of a coincidence is small enough.
pub fn weigh_odds(chance: f64, sightings: impl IntoIterator<Item = Sighting>) -> Stage {
    let sighting = shortest(sightings.into_iter().collect());
    let proven = sighting.filter(|sighting| chance < DOUBT && sighting.runs.len() > 1);
    proven.map_or(Ok(()), |sighting| Err(Trouble::Fault(sighting)))
}

/// The sighting with the shortest transcript, which stands for the runs of all.
fn shortest(sightings: Vec<Sighting>) -> Option<Sighting> {
    let mut runs: Vec<usize> = sightings.iter().flat_map(|one| one.runs.clone()).collect();
    runs.sort_unstable();
    runs.dedup();
    let length = |one: &Sighting| one.marks.iter().map(|mark| mark.step).max();
    Some(Sighting { runs, ..sightings.into_iter().min_by_key(length)? })
}

/// The chance of drawing one given secret. A range that is only assumed may be small.
pub fn chance_of_one(game: &Game) -> f64 {
    game.opening.stated.map_or(0.2, |range| 1.0 / range.size() as f64)
}

fn differ(one: &Game, other: &Game) -> bool {
    one.secrets().zip(other.secrets()).is_some_and(|(one, other)| one.within(other).is_none())
}
