//! A program that is seeded from the clock rightly draws the same secret within a second.
//! This says which games owe nothing to each other, and when the checker must wait for one.

use super::evidence::Evidence;
use super::game::Game;
use crate::check::experiment::{Experiment, Plan};
use crate::engine::Candidates;

const SECOND: u64 = 1000;

impl<'a> Evidence<'a> {
    /// Where the secret has been in the last few games, if it seems not to change. One that
    /// is fixed, or comes from the clock, can then be found even with few attempts.
    pub fn hunch(&self) -> Option<Candidates> {
        let mut latest = self.first_games().rev().take(12).map_while(Game::secrets);
        let (mut shared, mut games) = (latest.next()?, 1);
        while let Some(both) = latest.next().and_then(|secrets| shared.within(secrets)) {
            (shared, games) = (both, games + 1);
        }
        (games >= 3).then_some(shared)
    }

    /// A game by `plan` that is likely to have a new secret.
    pub fn fresh(&self, plan: Plan) -> Experiment {
        let must_wait = self.hunch().is_some() && !self.is_clockless();
        if must_wait { Experiment::Later(plan) } else { Experiment::Play(plan) }
    }

    /// A win after which a second game is likely to have a new secret.
    pub fn fresh_win(&self) -> Plan {
        if self.is_clockless() { Plan::Win } else { Plan::SlowWin }
    }

    /// Those of `games` whose secrets were drawn afresh. Repeats within a second count once.
    pub fn independent<'g>(&self, games: impl Iterator<Item = &'g Game<'a>>) -> Vec<&'g Game<'a>> {
        let mut games = Vec::from_iter(games);
        games.dedup_by(|game, last| {
            // A slow game waits its second after the secret is drawn.
            let wait = if last.has_plan(Plan::SlowWin) { 0 } else { SECOND };
            !differ(game, last) && game.heard.run.time[0] < last.heard.run.time[1] + wait
        });
        games
    }

    /// Whether three secrets have been drawn within a second, which no clock would allow.
    fn is_clockless(&self) -> bool {
        let is_at_once = |game: &&Game| !matches!(game.purpose(), Experiment::Later(_));
        let games = self.first_games().filter(is_at_once).filter(|game| game.secret.is_some());
        Vec::from_iter(games).windows(3).any(|games| {
            let is_quick = games[2].heard.run.time[1] < games[0].heard.run.time[0] + SECOND;
            is_quick && (0..3).all(|at| differ(games[at], games[(at + 1) % 3]))
        })
    }
}

fn differ(one: &Game, other: &Game) -> bool {
    one.secrets().zip(other.secrets()).is_some_and(|(one, other)| one.within(other).is_none())
}
