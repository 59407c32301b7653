//! Splits a finished game into skill and luck.

use std::ops::RangeInclusive;

use super::game::{Game, Status, Turn};
use super::host::Host;
use super::rules::Attempts;
use super::solver::Position;

/// Guesses in the middle third of the candidates are this far from the middle at most.
const NEAR_THE_MIDDLE: f64 = 1.0 / 3.0;

/// How near a game's guesses were to the middle of the candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Middle,
    /// On average.
    NearTheMiddle,
    Elsewhere,
}

/// One guess, judged on what was known when it was made.
#[derive(Clone, Debug)]
pub struct Step {
    pub turn: Turn,
    /// The run of best guesses; `None` once the game is as good as lost.
    pub best: Option<RangeInclusive<i64>>,
    /// From 0 for the worst candidate to 100 for a best; `None` if all were equal.
    pub skill: Option<f64>,
    /// Whether a win was sure before this guess and no longer was with it.
    pub gave_up_sure_win: bool,
    /// Whether a win was sure before this guess.
    was_sure: bool,
    /// How far this guess raised the total above the least.
    excess: u128,
}

impl Step {
    fn new(turn: Turn, position: Position) -> Self {
        let excess_of = |guess| position.total_with(guess) - position.total();
        let (excess, worst) = (excess_of(turn.guess), excess_of(turn.before.lowest()));
        Self {
            turn,
            best: Some(position.best_guesses()),
            skill: (worst > 0).then(|| 100.0 * (worst - excess) as f64 / worst as f64),
            gave_up_sure_win: position.is_sure() && !position.stays_sure_with(turn.guess),
            was_sure: position.is_sure(),
            excess,
        }
    }

    /// Against a host who leaves nothing to luck, a guess either keeps the win or loses it.
    fn all_or_nothing(turn: Turn, position: Position) -> Self {
        let (step, best) = (Self::new(turn, position), position.sure_guesses());
        let matters = best.as_ref().is_some_and(|best| *best.start() > turn.before.lowest());
        let skill = matters.then_some(if step.gave_up_sure_win { 0.0 } else { 100.0 });
        Self { best, skill, ..step }
    }

    /// From 0 for a middle candidate to 1 for an end. `None` if all were in the middle.
    fn off_middle(&self) -> Option<f64> {
        let (below, above) = self.turn.before.split(self.turn.guess);
        let (steps, most) = (below.abs_diff(above) / 2, (below + above) / 2);
        (most > 0).then(|| steps as f64 / most as f64)
    }

    /// Whether it is far from the middle, and no worse only because not every secret can be found.
    pub fn is_forgiven(&self) -> bool {
        self.is_best() && !self.was_sure && self.off_middle() > Some(NEAR_THE_MIDDLE)
    }

    /// Whether no other guess was better.
    pub fn is_best(&self) -> bool {
        self.best.as_ref().is_none_or(|best| best.contains(&self.turn.guess))
    }
}

/// A game's count, taken apart: `average + cost - luck == count`.
#[derive(Clone, Copy, Debug)]
pub struct Luck {
    /// Best play's mean count.
    pub average: f64,
    /// The guesses that the player's choices added to the mean.
    pub cost: f64,
    /// The guesses made, or the limit plus one for a loss.
    pub count: u32,
}

impl Luck {
    /// The guesses that chance saved; negative for bad luck.
    pub fn guesses(self) -> f64 {
        self.average + self.cost - f64::from(self.count)
    }
}

/// The verdict on a finished game.
#[derive(Clone, Debug)]
pub struct Review {
    pub steps: Vec<Step>,
    /// The mean skill of the guesses where the choice mattered, rounded.
    pub skill: u32,
    /// `None` where the solver's model does not hold: with closeness words or a
    /// devious host.
    pub luck: Option<Luck>,
    pub score: u32,
    /// The guesses that halving takes on this secret, if the host kept one.
    pub halving: Option<u32>,
}

impl Review {
    const POINTS_PER_UNUSED_ATTEMPT: u32 = 10;

    pub fn of(game: &Game) -> Self {
        let rules = game.rules();
        let judge = if rules.is_all_or_nothing() { Step::all_or_nothing } else { Step::new };
        let step =
            |(used, turn): (u32, &Turn)| judge(*turn, Position::new(rules, turn.before, used));
        let steps: Vec<Step> = (0..).zip(game.turns()).map(step).collect();

        let skills: Vec<f64> = steps.iter().filter_map(|step| step.skill).collect();
        let skill = match skills.len() {
            0 => 100,
            count => (skills.iter().sum::<f64>() / count as f64).round() as u32,
        };

        let won = game.status() == Status::Won;
        let cost = |step: &Step| step.excess as f64 / step.turn.before.count() as f64;
        let luck = (rules.host() == Host::Fair && !rules.has_closeness()).then(|| Luck {
            average: Position::opening(rules).average(),
            cost: steps.iter().map(cost).sum(),
            count: game.attempts_used() + u32::from(!won),
        });

        let bonus = Self::POINTS_PER_UNUSED_ATTEMPT * game.attempts_left().unwrap_or(0);
        let score = if won { skill + bonus } else { 0 };
        Self { steps, skill, luck, score, halving: halving(game) }
    }

    /// Skill cannot tell this, since it forgives most guesses once a win is no longer sure.
    pub fn aim(&self) -> Aim {
        let all = Vec::from_iter(self.steps.iter().filter_map(Step::off_middle));
        match all.iter().sum::<f64>() {
            0.0 => Aim::Middle,
            sum if sum <= NEAR_THE_MIDDLE * all.len() as f64 => Aim::NearTheMiddle,
            _ => Aim::Elsewhere,
        }
    }
}

fn halving(game: &Game) -> Option<u32> {
    let rules = game.rules().with_attempts(Attempts::UNLIMITED);
    let mut race = Game::with_secret(rules, game.secret()?)?;
    while race.guess(race.candidates().middle()).is_ok() {}
    Some(race.attempts_used())
}

#[cfg(test)]
mod tests;
