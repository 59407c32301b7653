//! Carries out the experiments that are asked for, side by side where that helps.

use std::panic::resume_unwind;
use std::thread;

use super::answers::Wishes;
use super::experiments;
use super::plan::Memory;
use super::player::{CLOCK_TICK, Player, blank_run};
use super::rehearsal::rehearse;
use crate::assignment::Assignment;
use crate::check::dice::Dice;
use crate::check::experiment::{Experiment, FIRST_PLAYER, Plan};
use crate::check::read::{Evidence, Heard, Reader, Vocabulary};
use crate::check::recording::{Recording, Route};
use crate::check::subject::Subject;
use crate::engine::Range;

/// The runs to ask for at once, if at least half as many can go side by side.
const SLEEPY_BATCH: usize = 16;
/// Added to a run's number, this gives dice that no other run has.
const OTHER_DICE: usize = 100_003;

/// What the runs so far have taught, which guides the next ones.
pub struct Knowledge {
    memory: Memory,
    range: Option<Range>,
    vocabulary: Vocabulary,
}

impl From<Evidence<'_>> for Knowledge {
    fn from(evidence: Evidence) -> Self {
        let (memory, range) = (Memory::of(&evidence), evidence.likely_range());
        Self { memory, range, vocabulary: evidence.vocabulary }
    }
}

/// The runs of one experiment, and the forks in the opening of the last.
type Played = (Vec<Heard>, Vec<usize>);

pub struct Explorer<'a> {
    pub(super) subject: &'a dyn Subject,
    assignment: &'a Assignment,
    pub(super) route: Route,
    pub(super) runs: Vec<Heard>,
}

impl<'a> Explorer<'a> {
    pub fn new(subject: &'a dyn Subject, assignment: &'a Assignment) -> Self {
        Self { subject, assignment, route: Route::new(), runs: Vec::new() }
    }

    pub fn evidence(&self) -> Evidence<'_> {
        Evidence::read(&self.runs, &self.route, self.assignment)
    }

    pub fn into_recording(self) -> Recording {
        let runs = self.runs.into_iter().map(|heard| heard.run).collect();
        Recording { route: self.route, runs }
    }

    /// Carries out each of the `wanted` experiments at least once. One that has often been
    /// wanted before is repeated, so that a long search takes few rounds of judging.
    pub fn settle(&mut self, wanted: &[Experiment], known: &Knowledge) {
        // A hunch about a secret from the clock is stale within a second.
        let most = if known.memory.hunch.is_some() { 4 } else { usize::MAX };
        let mut batch = Vec::new();
        for &experiment in wanted {
            let done = self.runs.iter().filter(|heard| heard.run.purpose == experiment).count();
            let copies = (1 + done / 4).min(most).max(self.batch_size() / wanted.len());
            let copies = if experiment.waits() { 1 } else { copies };
            batch.extend(std::iter::repeat_n(experiment, copies));
        }
        batch.sort_by_key(|it| (!is_later(it), it.waits()));
        self.run(&batch, known);
    }

    /// It does not follow the exact width, which differs from one check to the next.
    pub(super) fn batch_size(&self) -> usize {
        if 2 * self.subject.width() >= SLEEPY_BATCH { SLEEPY_BATCH } else { 1 }
    }

    /// Carries out `batch`, and gives the forks in the opening of its last run.
    pub(super) fn run(&mut self, batch: &[Experiment], known: &Knowledge) -> Vec<usize> {
        let last = self.runs.last().and_then(|heard| heard.run.purpose.plan());
        // A slow win has let its second pass already.
        if batch.iter().any(is_later) && last != Some(Plan::SlowWin) {
            self.subject.sleep(CLOCK_TICK);
        }
        let (mut forks, width) = (Vec::new(), self.subject.width());
        let numbered = Vec::from_iter(batch.iter().copied().zip(self.runs.len()..));
        // A run that waits moves the clock on, and so goes alone.
        let groups = numbered.chunk_by(|one, next| !one.0.waits() && !next.0.waits());
        let groups = groups.flat_map(|it| it.chunks(width));
        for group in groups.take_while(|_| self.subject.has_time()) {
            let one = |&(experiment, serial): &_| self.run_one(experiment, serial, known);
            let results = match group {
                [alone] => vec![one(alone)],
                _ => thread::scope(|scope| {
                    let threads = Vec::from_iter(group.iter().map(|it| scope.spawn(|| one(it))));
                    let ended = threads.into_iter().map(|thread| thread.join());
                    ended.map(|run| run.unwrap_or_else(|cause| resume_unwind(cause))).collect()
                }),
            };
            for (runs, their_forks) in results {
                for mut heard in runs {
                    heard.place = self.runs.len();
                    self.runs.push(heard);
                }
                forks = their_forks;
            }
        }
        forks
    }

    fn run_one(&self, experiment: Experiment, serial: usize, known: &Knowledge) -> Played {
        if let Experiment::Scenario { place, .. } = experiment {
            let player = |game| self.player(experiment, serial + game * OTHER_DICE, known);
            return (vec![rehearse(&self.assignment.scenarios[place], &player)], Vec::new());
        }
        let mut player = self.player(experiment, serial, known);
        let earlier = experiments::carry_out(&mut player);
        (earlier.into_iter().chain([player.heard]).collect(), player.forks)
    }

    fn player(&'a self, experiment: Experiment, serial: usize, known: &'a Knowledge) -> Player<'a> {
        let Self { assignment, subject, .. } = *self;
        let seed = match experiment {
            Experiment::Seed(seed) => seed,
            // Another for each run, too large to be mistaken for a secret.
            _ => 1000 + serial as i64,
        };
        let (answers, level) = (&assignment.answers, experiment.level());
        let required = assignment.attempts_on(level).and_then(|attempts| attempts.limit());
        let mut memory = known.memory;
        (memory.serial, memory.required) = (serial, required.unwrap_or(0) as usize);
        // Games that follow a wrong hunch can never refute it, so some do not.
        memory.hunch = memory.hunch.filter(|_| serial % 5 != 4);
        let dice = Dice { serial, forced: experiment.forced_side().zip(known.range) };
        Player {
            subject,
            session: subject.session(dice),
            reader: Reader { assignment, vocabulary: &known.vocabulary },
            wishes: Wishes { assignment, answers, player: FIRST_PLAYER, seed, level },
            memory,
            heard: blank_run(experiment, &self.route),
            forks: Vec::new(),
        }
    }
}

fn is_later(experiment: &Experiment) -> bool {
    matches!(experiment, Experiment::Later(_))
}
