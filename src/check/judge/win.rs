//! `win`: a right guess is recognised and ends the game, on the last attempt too, and
//! nothing else ends it early.

use super::finding::{Finding, Sighting, Stage, needs, saw, unknown};
use super::proof::{chance_of, weigh_games};
use super::same_secret;
use crate::assignment::{Check, Standing};
use crate::check::experiment::{Budget, Experiment, Plan};
use crate::check::read::{End, Evidence, Game, Meaning, Mishap, Next, Turn, Way};

const CHECK_THE_TEST: &str = "Check the test for a right guess, and that the program reaches it.";
const ONLY_IF_LOST: &str = "Print that only if the secret was not found.";
const ONLY_IF_WRONG: &str = "Call a guess too high or too low only if it is.";
const ONLY_THE_SECRET: &str = "Congratulate only a guess that equals the secret.";

pub fn win(case: &Evidence) -> Finding {
    wrong_guesses_lose(case)?;
    let later = case.wanted_sequels().map(|(_, second)| second);
    let won_and_lost = Vec::from_iter(case.first_games().chain(later).filter_map(won_and_lost));
    let mut kinds = vec![won_and_lost.clone(), case.in_games(false_alarm)];
    // Where feedback contradicts itself, no guess is known to have been right.
    if !case.is_unsteady() {
        let (gaps, lost) = (case.in_games(not_recognised), case.in_games(right_but_lost));
        if !gaps.is_empty() || !lost.is_empty() {
            // A secret that changes looks like these too.
            case.play(Budget::Several, &[Plan::Miss, Plan::Repeat])?;
        }
        // So does a game that goes on after its win, which only an earlier win can show.
        let is_lost_too = !lost.is_empty() || !won_and_lost.is_empty();
        if is_lost_too {
            win_early(case)?;
        }
        if lost.len() == 1 || won_and_lost.len() == 1 {
            case.keep_trying(Experiment::Play(Plan::WinLast))?;
        }
        // Only forced dice make a first guess right often enough to see what comes of it.
        let silent = case.games.iter().filter_map(silent_stop).collect();
        let ignored = case.games.iter().filter_map(|game| ignored(case, game)).collect();
        kinds.extend([silent, gaps, lost, ignored]);
    }
    // Until a win has been heard, a question after a game may pass for a prompt to guess.
    case.try_to_win()?;
    same_secret::game_ends_with_the_win(case)?;
    case.weigh_feedback(kinds)?;
    tries_the_ruled_out(case)?;
    case.a_win().or_else(|trouble| secrets_are_known(case).and(Err(trouble)))?;

    case.find_the_limit()?;
    if case.limit() != Some(1) && case.ended(End::Won).all(|game| game.misses() == 0) {
        case.keep_trying(Experiment::Play(Plan::Win))?;
        return unknown("A right first guess wins, but no game could be won after a miss.");
    }
    let Some(limit) = case.limit().filter(|_| case.gives_directions()) else {
        return Ok("A right guess wins.".to_owned());
    };
    // A refused guess may have cost no attempt.
    if case.ended(End::Won).any(|game| game.misses() + 1 == limit) {
        return Ok("A right guess wins, on the last attempt too.".to_owned());
    }
    case.keep_trying(Experiment::Play(Plan::WinLast))?;
    Ok("A right guess wins. No game reached a right last attempt.".to_owned())
}

/// Guesses that cannot be right show faults that good play never meets.
pub fn tries_the_ruled_out(case: &Evidence) -> Stage {
    let tried = case.first_games().filter(|game| !game.turns.iter().all(Turn::is_possible));
    let is_enough = tried.filter(|game| game.is_bounded()).count() >= 2 || !case.gives_directions();
    case.play(if is_enough { Budget::Once } else { Budget::Dozen }, &[Plan::Miss])
}

/// Only a win with attempts left is sure to have none of a loss's words.
fn win_early(case: &Evidence) -> Stage {
    let has_one = case.ended(End::Won).any(|game| game.has_attempts_left);
    if has_one { Ok(()) } else { case.keep_trying(Experiment::Play(Plan::Win)) }
}

/// For checks that take a winning guess for the secret.
pub fn secrets_are_known(case: &Evidence) -> Stage {
    if case.is_unsteady() {
        return unknown("The feedback contradicts itself, which must be mended first.");
    }
    needs(wrong_guesses_lose(case), "Wrong guesses win")
}

fn wrong_guesses_lose(case: &Evidence) -> Stage {
    if !case.is_unsteady() {
        let wins = case.in_games(wrong_guess_won);
        if !wins.is_empty() {
            // A secret that changes lets such a guess win too.
            case.play(Budget::Several, &[Plan::Repeat])?;
            win_early(case)?;
        }
        case.weigh_feedback([wins])?;
    }
    let mut unheard = Way::BOTH.into_iter().filter(|&way| !case.has_said(way));
    unheard.try_for_each(|way| one_end_always_wins(case, way))
}

pub fn wrong_guess_won(game: &Game) -> Option<Sighting> {
    let turn = game.ending(End::Won).filter(|turn| !turn.surely_left.contains(turn.guess))?;
    let seen = format!("{} won, although earlier answers had ruled it out.", turn.guess);
    let advice = "Check the test for a right guess, and that those answers were true.";
    Some(saw(seen, advice).at_turn(game, turn))
}

/// If guesses never draw `way`, they may win instead. One secret cannot be both of the
/// last two numbers of the range, and a random one is seldom either.
fn one_end_always_wins(case: &Evidence, way: Way) -> Stage {
    let Some(won) = case.ended(End::Won).next() else { return Ok(()) };
    let (side, ends) = match (way, won.opening.range) {
        (Way::Down, range) => ("high", [range.max(), range.max() - 1]),
        (Way::Up, range) => ("low", [range.min(), range.min() + 1]),
    };
    let plans = ends.map(Plan::Try);
    case.play(Budget::Once, &plans)?;
    let games = plans.map(|plan| Vec::from_iter(case.games_of(Experiment::Play(plan))));
    let tries = games[0].len().max(games[1].len()) as f64;
    let is_won_at_once = |game: &&Game| game.is_won() && game.turns.len() == 1;
    let wins = games.map(|games| Vec::from_iter(games.into_iter().filter(is_won_at_once)));
    let hits = wins[0].len().min(wins[1].len()) as f64;
    // Chernoff's bound on so many hits in so many tries.
    // With `powf`, every game would have to load the maths library at its start.
    let chance = (std::f64::consts::E * tries * chance_of(&[won]) / hits).powi(hits as i32);
    let seen = format!("Every {side} guess wins, such as {} and {}.", ends[0], ends[1]);
    let wins = wins.concat();
    let verdict = weigh_games(chance, &wins, saw(seen, ONLY_THE_SECRET));
    if verdict.is_err() && case.stated().is_none() && !wins.iter().any(|game| game.is_praised()) {
        let seen = format!("Every {side} guess ends the game, perhaps for being out of range.");
        return case.range_doubt(&seen).at_last_turn(wins[0]).unknown();
    }
    verdict?;
    // Without directions, both ways are unheard in a correct game too.
    let is_suspect = case.gives_directions() || tries < 4.0 || 2.0 * hits > tries;
    if is_suspect && !wins.is_empty() { case.play(Budget::Many, &plans) } else { Ok(()) }
}

fn silent_stop(game: &Game) -> Option<Sighting> {
    let is_early = game.has_attempts_left && game.used_up().is_some();
    let turn = game.turns.last().filter(|turn| game.opening.range.contains(turn.guess))?;
    let (guess, how) = (turn.guess, "did not say whether it was won or lost");
    let seen = format!("The game stopped after {guess} with attempts left, and {how}.");
    let advice = "Check when the guessing loop ends, and that each way out of it has a message.";
    let is_wordless = matches!(game.mishap, Some(Mishap::Wordless));
    (is_early && is_wordless).then(|| saw(seen, advice).at(game.heard, turn.step, None))
}

fn won_and_lost(game: &Game) -> Option<Sighting> {
    let (said, also, advice) = match game.mishap? {
        Mishap::AlsoLost(said) => (said, "the game was lost", ONLY_IF_LOST),
        Mishap::AlsoMissed(said) => (said, "it was wrong", ONLY_IF_WRONG),
        Mishap::Wordless | Mishap::StartsOver => return None,
    };
    let seen = format!("{} won, but the program also said that {also}.", game.secret?);
    Some(saw(seen, advice).at_sentence(game.heard, said))
}

fn false_alarm(game: &Game) -> Option<Sighting> {
    let said = game.turns.first().filter(|_| game.turns.len() > 2)?.false_alarm()?;
    let seen = "After one miss the program says that the game is lost, and then it goes on.";
    let advice = "Print that after the guessing loop, not inside it.";
    Some(saw(seen, advice).at_sentence(game.heard, said))
}

fn not_recognised(game: &Game) -> Option<Sighting> {
    let turns = game.gap()?;
    let [low, high] = turns.map(|turn| turn.guess);
    let is_inside = game.opening.range.contains(low) && game.opening.range.contains(high);
    let seen = format!("{low} was too low and {high} too high, so no guess could win.");
    is_inside.then(|| saw(seen, CHECK_THE_TEST).at_turn(game, turns[0]).at_turn(game, turns[1]))
}

fn right_but_lost(game: &Game) -> Option<Sighting> {
    // A refused end of the range is another check's business.
    let turn = game.ending(End::Lost).filter(|turn| game.opening.is_well_inside(turn.guess))?;
    let was_right = game.secret.map_or(turn.is_forced(), |secret| secret == turn.guess);
    let seen = format!("{} was the secret, but the game was lost.", turn.guess);
    was_right.then(|| saw(seen, CHECK_THE_TEST).at_turn(game, turn))
}

fn ignored(case: &Evidence, game: &Game) -> Option<Sighting> {
    let goes_on = (game.end, game.next) == (End::Unfinished, Next::AsksForAGuess);
    // A refused end of the range is another check's business, if that check counts.
    let owns_the_ends = case.assignment.standing(Check::OutOfRange) == Standing::Skipped;
    let is_its_own = |&secret: &i64| owns_the_ends || game.opening.is_well_inside(secret);
    let secret = game.left().and(game.only_secret()).filter(is_its_own).filter(|_| goes_on)?;
    let (right, others): (Vec<_>, Vec<_>) = game.turns.iter().partition(|it| it.guess == secret);
    let turn = right.first().filter(|turn| turn.meaning == Meaning::Silent)?;
    let seen = format!("{secret} is the only number that fits, but the program just asked again.");
    let is_clear = others.iter().all(|turn| turn.sure_way().is_some());
    is_clear.then(|| saw(seen, CHECK_THE_TEST).at_turn(game, turn))
}
