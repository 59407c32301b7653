//! `replay`: after a win and after a loss, yes starts a new game and no exits.

use super::finding::{Finding, Sighting, Trouble, needs, saw, unknown};
use super::obedience::{LETS_A_NO_THROUGH, Outcome, is_obeyed};
use super::same_secret;
use crate::check::experiment::{Budget, Experiment, Plan};
use crate::check::read::{End, Evidence, Game, Heard, Next};
use crate::check::recording::Input;

/// Each ending, its name, and the plan that leads to it.
const ENDINGS: [(End, &str, Plan); 2] =
    [(End::Won, "a win", Plan::Win), (End::Lost, "a loss", Plan::Miss)];

pub fn replay(case: &Evidence) -> Finding {
    case.weigh(case.in_games(never_waits))?;
    case.play(Budget::Once, &[Plan::Win, Plan::Creep])?;
    case.try_to_win()?;
    needs(same_secret::game_ends_with_the_win(case), "A win does not end the game")?;
    let ended = |end| case.ended(end).filter(|game| is_ordinary(game));
    let asked = |end| ended(end).find(|game| game.next.may_take_a_yes());
    let unasked =
        ENDINGS.map(|(end, name, _)| ended(end).filter_map(|it| unasked(it, name)).collect());
    match asked(End::Won).or(asked(End::Lost)) {
        Some(game) if game.last_prompt().asks_to_replay() => case.weigh_kinds(unasked)?,
        Some(_) => {}
        None => case.weigh_absence(unasked.concat())?,
    }

    let (mut needs, mut seen) = (Vec::new(), Vec::new());
    for (end, name, first) in ENDINGS {
        let Some(prompt) = asked(end).map(Game::last_prompt) else { continue };
        // A search for a secret that moves breaks off at the contradiction, before any ending.
        let first = if case.is_unsteady() { Plan::Creep } else { first };
        for (yes, second) in [(true, Plan::Same), (false, Plan::Once)] {
            let experiment = |spelling| Experiment::Again { first, yes, spelling, second };
            let outcome = |heard| outcome(case, heard, end, name);
            let spellings = prompt.decisions(yes).len();
            match is_obeyed(case, spellings, prompt.asks_to_replay(), experiment, outcome) {
                Err(Trouble::Needs(more)) => needs.extend(more),
                other => other?,
            }
        }
        seen.push(name);
    }
    match seen.join(" and after ") {
        _ if !needs.is_empty() => Err(Trouble::Needs(needs)),
        seen if seen.is_empty() => unknown("No game was played to its end."),
        seen => Ok(format!("After {seen}, yes starts a new game and no exits.")),
    }
}

/// What came of the answer after the first game of a run, if that game had this `end`.
fn outcome<'a>(case: &Evidence<'a>, heard: &'a Heard, end: End, name: &str) -> Option<Outcome> {
    let (game, sequels) = case.games_in(heard).split_first().filter(|(game, _)| game.end == end)?;
    let step = game.last_step() + 1;
    let (yes, typed) = match heard.run.steps.get(step).map(|step| &step.input) {
        Some(Input::Decision(yes, typed)) => (yes, typed),
        // At the time, the checker did not see that the game was over.
        Some(_) => return None,
        None => return Some(Outcome::Unclear),
    };
    let fault = |what: &str, advice: &str| {
        saw(format!("After {name}, answering {typed} {what}."), advice).at(heard, step, None)
    };
    Some(if !yes {
        Outcome::of_a_no(heard, sequels, fault("starts another game", LETS_A_NO_THROUGH))
    } else if sequels.iter().any(Game::is_played) || case.loss_after_a_yes(heard).is_some() {
        // A game that is over at once has been started; `attempts` has that fault.
        Outcome::Obeyed
    } else if sequels.is_empty() && (heard.has_exited() || heard.asks_again(step)) {
        let advice = "Check the test of the answer, and that the whole game is inside the loop.";
        Outcome::Disobeyed(fault("does not start a new game", advice))
    } else {
        Outcome::Unclear
    })
}

/// A program may rightly leave on a guess that is out of range or repeated.
fn is_ordinary(game: &Game) -> bool {
    let is_in_range = game.turns.iter().all(|turn| game.opening.allows(turn.guess));
    is_in_range && !game.has_plan(Plan::Repeat) && game.next != Next::Dies
}

fn unasked(game: &Game, ending: &str) -> Option<Sighting> {
    let does = if game.next == Next::Exits { "ends" } else { "goes on" };
    let seen = format!("After {ending} the program {does} without asking to play again.");
    let line = game.last_prompt().sentence().map(|said| said.line);
    let seen = saw(seen, "Ask after every game, won or lost.");
    (!game.next.may_take_a_yes()).then(|| seen.at(game.heard, game.last_step(), line))
}

fn never_waits(game: &Game) -> Option<Sighting> {
    let has_moved_on = game.is_over() && matches!(game.next, Next::Exits | Next::AsksForAGuess);
    let line = has_moved_on.then(|| game.last_prompt().offer_to_replay())??;
    let seen = "The program asks whether to play again, but does not wait for an answer.";
    let advice = "If it reads a character or a line there, \
                  that may be the Enter left over from the last guess.";
    Some(saw(seen, advice).at(game.heard, game.last_step(), Some(line)))
}
