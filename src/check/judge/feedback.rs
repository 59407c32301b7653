//! `feedback`: the answers fit one secret inside the range, and are not reversed.

use super::case::{Case, MANY_RUNS};
use super::finding::{Finding, Sighting, Stage, doubt, saw, unknown};
use crate::check::experiment::{Experiment, Plan};
use crate::check::read::{Cue, End, Game, Turn, Way};
use crate::play::words;

/// On a range this small, a secret one step outside it is common enough to look for,
/// for as long as this.
const SMALL_RANGE: u128 = 20;
const SPARE_MILLIS: u64 = 4000;

pub fn feedback(case: &Case) -> Finding {
    if !case.vocabulary.gives_directions {
        return Err(unknown(
            "The checker heard nothing that says whether a guess is too high or too low.",
        ));
    }
    if case.vocabulary.directions.is_reversed {
        case.weigh([case.in_games(reversal)])?;
    }
    if is_unsteady(case) {
        // Plain words may be reversed, which shows in the probes if they reach past the secret.
        if case.turns().flat_map(|turn| &turn.said).any(|said| said.has(Cue::TooLow)) {
            let is_stated = case.stated().is_some();
            case.up_to(12, Experiment::Play(Plan::Probe))?;
            case.up_to(if is_stated { 0 } else { 6 }, Experiment::Play(Plan::WideProbe))?;
        }
        // Only a secret that changes can give one guess two answers.
        let changes = case.in_games(second_thoughts);
        if changes.len() < 2 {
            case.up_to(16, Experiment::Play(Plan::Repeat))?;
        }
        case.weigh_feedback([changes, case.in_games(contradiction)])?;
    }
    // Where right guesses are taken for wrong ones, `win` has the fault.
    let is_robbed = |game: &Game| game.ending(End::Lost).is_some_and(Turn::is_forced);
    let has_gaps = case.first_games().any(|game| gap(game).is_some() || is_robbed(game));
    let outside = if has_gaps { Vec::new() } else { case.in_games(outside) };
    if outside.len() == 1 {
        case.up_to(MANY_RUNS, Experiment::Play(Plan::Ends))?;
    }
    case.weigh_feedback([outside, case.in_games(no_answer)])?;

    case.up_to(1, Experiment::Play(Plan::Repeat))?;
    tries_the_ruled_out(case)?;
    let range = case.stated();
    let ends = Experiment::Play(Plan::Ends);
    let spent: u64 = case
        .runs_of(ends)
        .map(|(_, heard)| heard.run.time[1].saturating_sub(heard.run.time[0]))
        .sum();
    let is_cheap = spent < SPARE_MILLIS && case.hunch().is_none();
    let small = range.filter(|range| range.size() <= SMALL_RANGE && is_cheap);
    case.up_to(small.map_or(3, |range| 3 * range.size() as usize), ends)?;
    if !Way::BOTH.iter().all(|&way| case.has_said(way)) {
        case.up_to(3, Experiment::Later(Plan::Ends))?;
        return Err(doubt(
            "The checker heard feedback in one direction only.",
            case.range_remedy(),
        ));
    }
    Ok("In no game did two answers contradict each other.".to_owned())
}

/// Guesses that cannot be right show faults that good play never meets.
pub fn tries_the_ruled_out(case: &Case) -> Stage {
    let tried = case.first_games().filter(|game| game.turns.iter().any(|turn| !turn.is_possible()));
    let is_enough =
        tried.filter(|game| game.has_said(Way::Up) && game.has_said(Way::Down)).count() >= 2;
    case.up_to(
        if is_enough || !case.vocabulary.gives_directions { 1 } else { 10 },
        Experiment::Play(Plan::Miss),
    )
}

/// Whether the secret seems to move during a game.
pub fn is_unsteady(case: &Case) -> bool {
    case.first_games().any(|game| clash(game).is_some_and(|[low, high]| low.guess >= high.guess))
}

/// Two neighbours that were called too low and too high, which leaves no number between.
pub fn gap<'a>(game: &'a Game) -> Option<[&'a Turn<'a>; 2]> {
    clash(game).filter(|[low, high]| low.guess < high.guess)
}

/// A guess that was too low and one that was too high, which no number fits.
fn clash<'a>(game: &'a Game) -> Option<[&'a Turn<'a>; 2]> {
    let (last, earlier) = game.turns.split_last()?;
    let left =
        Some(last.surely_left).filter(|&left| last.is_sure() && last.narrow(left).is_none())?;
    let other = |way, guess: i64| {
        earlier.iter().rfind(|turn| turn.way() == Some(way) && turn.guess == guess)
    };
    match last.way()? {
        Way::Up => Some([last, other(Way::Down, left.highest().checked_add(1)?)?]),
        Way::Down => Some([other(Way::Up, left.lowest().checked_sub(1)?)?, last]),
    }
}

fn contradiction(game: &Game) -> Option<Sighting> {
    let [low, high] = clash(game).filter(|[low, high]| low.guess >= high.guess)?;
    let seen = saw(format!("{} was too low, yet {} was too high.", low.guess, high.guess));
    let advice = "Check that every guess is compared with the same secret, and as a number.";
    Some(seen.advise(advice).at_turn(game, low).at_turn(game, high))
}

fn second_thoughts(game: &Game) -> Option<Sighting> {
    let [low, high] = clash(game).filter(|[low, high]| low.guess == high.guess)?;
    let seen = saw(format!("{} was both too low and too high in one game.", low.guess));
    let advice = "The secret changes between guesses. Draw it once, before the guessing loop.";
    Some(seen.advise(advice).at_turn(game, low).at_turn(game, high))
}

fn reversal(game: &Game) -> Option<Sighting> {
    let said = |way| game.turns.iter().find(|turn| turn.way() == Some(way));
    let (low, high) = (said(Way::Up)?, said(Way::Down)?);
    let seen = format!(
        "The feedback is reversed: {} is called too high, and {} too low.",
        low.guess, high.guess
    );
    let sighting = saw(seen).advise("Swap the two messages, or < and >.");
    (low.guess < high.guess).then(|| sighting.at_turn(game, low).at_turn(game, high))
}

fn outside(game: &Game) -> Option<Sighting> {
    let range = game.opening.stated?;
    let points_out = |turn: &&Turn| match turn.way().filter(|_| turn.is_sure()) {
        Some(Way::Up) => turn.guess == range.max(),
        Some(Way::Down) => turn.guess == range.min(),
        None => false,
    };
    let advice = "Check the ends of the random number, and the comparisons.";
    if let Some(secret) = game.secret.filter(|&secret| !range.contains(secret)) {
        let seen = format!("The secret was {secret}, but the range is {}.", words::range(range));
        return Some(saw(seen).advise(advice).at_last_turn(game));
    }
    let turn = game.turns.iter().find(points_out)?;
    let side = if turn.way() == Some(Way::Up) { "above" } else { "below" };
    let seen = format!(
        "The answer to {} puts the secret {side} it, but the range is {}.",
        turn.guess,
        words::range(range)
    );
    Some(saw(seen).advise(advice).at_turn(game, turn))
}

/// A guess that the rest of the game shows to have been wrong, and that drew nothing.
fn no_answer(game: &Game) -> Option<Sighting> {
    let secrets = game.opening.stated.and(game.secrets())?;
    let went_on = &game.turns[..game.turns.len() - usize::from(game.end != End::Unfinished)];
    let turn = went_on.iter().find(|turn| {
        let is_inside = game.opening.is_well_inside(turn.guess) && turn.is_possible();
        is_inside && turn.way().is_none() && turn.news.is_empty() && !secrets.contains(turn.guess)
    })?;
    let seen = format!("{} was wrong, but the program did not say which way to go.", turn.guess);
    Some(
        saw(seen).advise("Check that every guess is compared with the secret.").at_turn(game, turn),
    )
}
