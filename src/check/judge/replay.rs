//! `replay`: after a win and after a loss, yes starts a new game and no exits.

use super::finding::{Finding, Sighting, Stage, all_of, needs, saw, unknown};
use super::obedience::{LETS_A_NO_THROUGH, Outcome, is_obeyed};
use super::same_secret;
use crate::check::experiment::{Budget, Experiment, Plan};
use crate::check::read::{End, Evidence, Game, Next};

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

    let endings = ENDINGS.into_iter().filter_map(|(end, name, first)| {
        let prompt = asked(end)?.last_prompt();
        // A search for a secret that moves breaks off at the contradiction, before any ending.
        let first = if case.is_unsteady() { Plan::Creep } else { first };
        let spellings = [(true, Plan::Same), (false, Plan::Once)].map(|(yes, second)| {
            let experiment = |spelling| Experiment::Again { first, yes, spelling, second };
            let outcome = |heard| outcome(case, case.games_in(heard), |it| it.end == end, name);
            let spellings = prompt.decisions(yes).len();
            is_obeyed(case, spellings, prompt.asks_to_replay(), experiment, outcome)
        });
        Some(all_of(spellings).map(|spellings| (name, prompt, spellings)))
    });
    let endings = all_of(endings)?;
    let Some((_, prompt, spellings)) = endings.first() else {
        return unknown("No game was played to its end.");
    };
    if prompt.asks_to_replay() {
        lasts(case, Experiment::Series { yes: spellings[0], no: spellings[1] })?;
    }
    if !case.first_games().any(|game| game.turns.iter().any(|turn| game.refuses(turn))) {
        case.weigh(case.wanted_sequels().filter_map(remembered))?;
    }
    let seen = Vec::from_iter(endings.iter().map(|(name, ..)| *name)).join(" and after ");
    Ok(format!("After {seen}, yes starts a new game and no exits."))
}

/// Whether a yes is still obeyed after a second game, and a no after a third.
fn lasts(case: &Evidence, series: Experiment) -> Stage {
    case.up_to(Budget::Once, series)?;
    let fault = |games, name| outcome(case, games, |game| game.is_over(), name)?.fault();
    case.weigh(case.runs_of(series).filter_map(|heard| {
        let games = case.games_in(heard).get(1..)?;
        let second = games.first().filter(|game| game.is_over() && is_ordinary(game))?;
        let third = || fault(&games[1..], "a third game");
        unasked(second, "a second game").or_else(|| fault(games, "a second game")).or_else(third)
    }))
}

/// What came of the answer after the first of `games`, if that game `has_ended` as it was to.
fn outcome<'a>(
    case: &Evidence<'a>,
    games: &[Game<'a>],
    has_ended: impl Fn(&Game) -> bool,
    name: &str,
) -> Option<Outcome> {
    let (game, sequels) = games.split_first().filter(|(game, _)| has_ended(game))?;
    let (heard, step) = (game.heard, game.last_step() + 1);
    let Some((yes, typed)) = game.decision() else {
        // If more was typed, the checker did not see at the time that the game was over.
        return (step > heard.last()).then_some(Outcome::Unclear);
    };
    let fault = |what: &str, advice: &str| {
        saw(format!("After {name}, answering {typed} {what}."), advice).at(heard, step, None)
    };
    Some(if !yes {
        Outcome::of_a_no(heard, sequels, fault("starts another game", LETS_A_NO_THROUGH))
    } else if sequels.iter().any(Game::is_played) || case.loss_after_a_yes(game).is_some() {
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

/// A guess that a game refuses because the game before has had it.
fn remembered((first, second): (&Game, &Game)) -> Option<Sighting> {
    let is_old = |guess| first.turns.iter().any(|turn| turn.guess == guess);
    let turn = second.turns.iter().find(|turn| second.refuses(turn) && is_old(turn.guess))?;
    let seen =
        format!("A new game refuses {}, which was guessed only in the last one.", turn.guess);
    Some(saw(seen, "Forget the earlier guesses when a game begins.").at_turn(second, turn))
}

fn never_waits(game: &Game) -> Option<Sighting> {
    let has_moved_on = matches!(game.next, Next::Exits | Next::AsksForAGuess);
    let line = (game.is_over() && has_moved_on).then(|| game.last_prompt().offer_to_replay())??;
    let seen = "The program asks whether to play again, but does not wait for an answer.";
    let advice = "If it reads a character or a line there, \
                  that may be the Enter left over from the last guess.";
    Some(saw(seen, advice).at(game.heard, game.last_step(), Some(line)))
}
