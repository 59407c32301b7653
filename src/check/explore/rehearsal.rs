//! Types the steps of a scenario.
//!
//! The secret at a step is found by typing the steps before it, and then playing. A new launch with
//! the same dice has the same secret there. Since not every program obeys the dice, that is tried
//! again once the steps have been typed.

use super::player::{MOST_ASIDES, Player};
use crate::assignment::{Blank, Scenario, Start, Step, blanks};
use crate::check::experiment::Plan;
use crate::check::read::Heard;
use crate::check::recording::{Basis, Input, Question, State};
use crate::engine::{Candidates, Range};

/// The dice that are tried for a secret that keeps the guesses in range.
const MOST_GAMES: usize = 40;
/// The launches in which one secret is sought.
const MOST_LAUNCHES: usize = 20;
/// A secret must come again so often that chance would do that once in so many times.
const ODDS: u128 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
enum Hitch {
    #[error("The checker did not get to a guess.")]
    NoGame,
    #[error("The checker could not find the secret, which these steps need.")]
    NotFound,
    #[error("The secret cannot be known in advance: the checker's dice do not steer this program.")]
    Changes,
    #[error("No game had a secret that keeps these guesses in range.")]
    OutOfRange,
    #[error("The program does not say its range, and nor does the assignment.")]
    NoRange,
    #[error("The program's question does not say what to type for yes and no.")]
    NoWord,
}

struct Rehearsal<'a> {
    scenario: &'a Scenario,
    /// Each of these players has the same dice.
    new_player: &'a dyn Fn() -> Player<'a>,
    /// For each step so far, the secret of the latest game.
    secrets: Vec<Option<i64>>,
}

/// The run with all the steps. If it proves nothing, it is prevented, with the reason.
/// `player` gives one with the dice of that number.
pub fn rehearse<'a>(scenario: &'a Scenario, player: &dyn Fn(usize) -> Player<'a>) -> Heard {
    let in_game = |game| {
        let new_player = || player(game);
        Rehearsal { scenario, new_player: &new_player, secrets: Vec::new() }.perform()
    };
    let mut runs = (0..MOST_GAMES).map(in_game);
    let run = runs.find(|run| !matches!(run, Err(Hitch::OutOfRange)));
    run.unwrap_or(Err(Hitch::OutOfRange)).unwrap_or_else(|hitch| {
        let mut player = player(0);
        player.send(Input::Launch);
        player.heard.run.state = State::Prevented(hitch.to_string());
        player.heard
    })
}

impl<'a> Rehearsal<'a> {
    fn perform(mut self) -> Result<Heard, Hitch> {
        let Scenario { steps, check, .. } = self.scenario;
        let last = steps.iter().rposition(Step::names_the_secret).filter(|_| check.is_a_scenario());
        for place in 0..last.map_or(0, |last| last + 1) {
            let before = self.secrets.last().copied().flatten();
            let secret = self.secret_at(place, before)?.or(before);
            self.secrets.push(secret);
            self.confirm(place)?;
        }
        let (player, range) = self.up_to(steps.len())?;
        for _ in 0..(ODDS - 1).ilog(range.map_or(10, Range::size)).max(1) {
            (0..self.secrets.len()).try_for_each(|place| self.confirm(place))?;
        }
        Ok(player.heard)
    }

    /// Whether a secret that is new at `place` comes there again.
    fn confirm(&self, place: usize) -> Result<(), Hitch> {
        let secret = self.secrets[place];
        let is_new = secret.is_some() && (place == 0 || self.secrets[place - 1] != secret);
        let has_changed = is_new && self.secret_at(place, secret)? != secret;
        if has_changed { Err(Hitch::Changes) } else { Ok(()) }
    }

    /// The secret before the step at `place`, where the `likely` one is tried first. `None` if no
    /// game is on.
    fn secret_at(&self, place: usize, likely: Option<i64>) -> Result<Option<i64>, Hitch> {
        let mut left: Option<Candidates> = None;
        for launch in 0..MOST_LAUNCHES {
            let (mut player, _) = self.up_to(place)?;
            if !player.next().may_take_a_guess() {
                return Ok(None);
            }
            (player.memory.hunch, player.memory.serial) = (left, launch);
            player.play(likely.filter(|_| launch == 0).map_or(Plan::Win, Plan::Try));
            let games = player.games();
            let Some(game) = games.first().filter(|it| it.is_played() || it.is_over()) else {
                return Ok(None);
            };
            if game.secret.is_some() {
                return Ok(game.secret);
            }
            // With few attempts, each launch goes on from what the last has shown.
            left = game.secrets().map(|now| left.and_then(|old| old.within(now)).unwrap_or(now));
        }
        Err(Hitch::NotFound)
    }

    /// A player who has typed so many `steps`, and the range if it is known.
    fn up_to(&self, steps: usize) -> Result<(Player<'a>, Option<Range>), Hitch> {
        let (mut player, all) = ((self.new_player)(), &self.scenario.steps);
        let is_in_a_game = self.begin(&mut player)?;
        let range = player.reader.begin(&player.heard, player.heard.last(), &[]).opening.stated;
        for place in 0..=steps {
            let next = all.get(place).filter(|_| player.question().is_some());
            pass_by(&mut player, next, is_in_a_game);
            if place < steps && player.question().is_some() {
                player.send(Input::Step(self.filled(place, &player, range)?));
            }
        }
        Ok((player, range))
    }

    /// Gets to where the steps begin, and tells whether that is the first guess.
    fn begin(&self, player: &mut Player<'a>) -> Result<bool, Hitch> {
        player.send(Input::Launch);
        let Start::Answers(answers) = &self.scenario.start else {
            return player.open().then_some(true).ok_or(Hitch::NoGame);
        };
        player.wishes.answers = answers;
        if self.scenario.steps.first().is_some_and(Step::names_the_secret) {
            return Ok(player.open());
        }
        for answer in answers {
            let question = player.question().unwrap_or(Question::Unknown);
            player.send(player.wishes.fill(answer, question));
        }
        Ok(player.question() == Some(Question::Guess))
    }

    /// The step at `place`, with its blanks filled in.
    fn filled(&self, place: usize, player: &Player, range: Option<Range>) -> Result<Step, Hitch> {
        let mut step = self.scenario.steps[place].clone();
        // The keys that stand for scenarios have no blanks.
        if !self.scenario.check.is_a_scenario() {
            return Ok(step);
        }
        let likely = range.unwrap_or(Range::USUAL);
        let value = |blank, is_typed: bool| match blank {
            Blank::Secret(by) => {
                let secret = self.secrets.get(place).copied().flatten().ok_or(Hitch::NotFound)?;
                let number = secret.saturating_add(by);
                let is_fair = by == 0 || !is_typed || likely.contains(number);
                is_fair.then(|| number.to_string()).ok_or(Hitch::OutOfRange)
            }
            Blank::Decision(yes) => match player.prompt().decisions(yes).swap_remove(0) {
                (word, Basis::Invited) => Ok(word),
                _ => Err(Hitch::NoWord),
            },
            Blank::Min(_) | Blank::Max(_) if range.is_none() => Err(Hitch::NoRange),
            _ => player.wishes.value(blank, likely).map(|(text, _)| text).ok_or(Hitch::NotFound),
        };
        let sought = step.expect.iter_mut().chain(&mut step.never).map(|text| (text, false));
        for (text, is_typed) in [(&mut step.typed, true)].into_iter().chain(sought) {
            for (written, blank) in blanks(text) {
                *text = text.replace(&written, &value(blank, is_typed)?);
            }
        }
        Ok(step)
    }
}

/// Answers the questions in passing that the `next` step is not meant for.
fn pass_by(player: &mut Player, next: Option<&Step>, is_in_a_game: bool) {
    for _ in 0..MOST_ASIDES {
        let is_in_the_way = match (player.question(), next) {
            (Some(Question::Pause), _) => next.is_none_or(|it| !it.typed.is_empty()),
            _ if !is_in_a_game => false,
            (Some(Question::Name), Some(next)) => !next.types(|it| it == Blank::Name),
            _ => next.is_some_and(|it| it.is_a_blind_guess() || it.types(Blank::is_secret)),
        };
        let answer = player.reader.aside(&player.heard, player.wishes.player);
        let Some(answer) = answer.filter(|_| is_in_the_way) else { break };
        player.send(Input::Aside(answer));
    }
}
