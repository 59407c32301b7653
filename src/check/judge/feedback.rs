//! `feedback`: the answers fit one secret inside the range, and are not reversed.

use super::finding::{Finding, Sighting, Stage, Trouble, in_the_draw, needs, saw, unknown};
use super::{ends, random, win};
use crate::assignment::Check;
use crate::check::experiment::{Budget, Experiment, Plan, Side};
use crate::check::read::{End, Evidence, Game, Meaning, Mishap, Turn, Way, only};
use crate::text;

pub fn feedback(case: &Evidence) -> Finding {
    points_a_way(case)?;
    if case.directions().is_reversed {
        case.weigh(case.in_games(reversal))?;
    }
    let restarts = case.in_games(starts_over);
    if !case.assignment.is_an_exercise() {
        // A game for two may rightly ask whose turn it is.
        case.ask_the_teacher(Check::Feedback, restarts.first().cloned())?;
    }
    case.weigh_feedback([case.in_games(two_answers), restarts])?;
    is_steady(case)?;
    stays_in_the_range(case)?;
    has_had_enough_games(case)?;
    points_both_ways(case)?;
    needs(case.weigh(case.in_games(win::wrong_guess_won)), "A guess wins that was ruled out")?;
    case.ask_the_teacher(Check::Feedback, withheld_direction(case))?;
    Ok("In no game did two answers contradict each other.".to_owned())
}

/// Whether a secret that seems to lie outside the range is another check's fault: `seeded` or
/// `random` owns a wrong draw, and `win` a right guess that is called wrong.
fn is_blamed_elsewhere(case: &Evidence) -> Result<bool, Trouble> {
    let draw = match case.assignment.requires(Check::Seeded) {
        true => random::seeded(case).map(drop),
        false if case.assignment.requires(Check::Random) => ends::are_drawn(case).map(drop),
        false => Ok(()),
    };
    match draw {
        Err(Trouble::Needs(more)) => Err(Trouble::Needs(more)),
        draw => Ok(matches!(draw, Err(Trouble::Fault(_))) || case.denies_a_win()),
    }
}

fn points_a_way(case: &Evidence) -> Stage {
    if case.assignment.is_an_exercise() {
        case.weigh(pointless(case))?;
    }
    let silence = "The checker heard nothing that says whether a guess is too high or too low.";
    if case.gives_directions() { Ok(()) } else { unknown(silence) }
}

/// First guesses whose answer cannot point a way in any language: it is the prompt alone, or it is
/// the same near both ends of the range. That is a game, but not the one an exercise asks for.
fn pointless(case: &Evidence) -> Vec<Sighting> {
    let probes = case.first_games().filter(|game| game.has_plan(Plan::Probe) && !game.is_won());
    let firsts = Vec::from_iter(probes.filter_map(|game| Some((game, game.turns.first()?))));
    let reply = |&(game, turn): &(&Game, &Turn)| game.heard.run.steps[turn.step].output.clone();
    let has_both_ends = only(firsts.iter().map(|(_, turn)| turn.guess)).is_none();
    let is_always_alike = has_both_ends && only(firsts.iter().map(reply)).is_some();
    let is_bare = |game: &Game, step| !case.gives_directions() && game.heard.only_asks_again(step);
    let undirected = firsts.iter().filter(|(_, turn)| turn.way().is_none());
    let pointless = undirected.filter(|(game, turn)| is_always_alike || is_bare(game, turn.step));
    pointless.map(|(game, turn)| unanswered(game, turn)).collect()
}

fn unanswered(game: &Game, turn: &Turn) -> Sighting {
    let seen = format!("{} was wrong, but the program did not say which way to go.", turn.guess);
    saw(seen, "Check that every guess is compared with the secret.").at_turn(game, turn)
}

fn is_steady(case: &Evidence) -> Stage {
    if !case.is_unsteady() {
        return Ok(());
    } else if case.has_plain_words() {
        // They may be reversed, which shows in the probes if those reach past the secret.
        case.play(Budget::Dozen, &[Plan::Probe])?;
        case.play(Budget::Several, case.stated().map_or(&[Plan::WideProbe], |_| &[]))?;
    }
    // Only a secret that changes can give one guess two answers.
    let changes = case.in_games(second_thoughts);
    if changes.len() < 2 {
        case.play(Budget::Dozen, &[Plan::Repeat])?;
    }
    case.weigh_feedback([changes, case.in_games(contradiction)])
}

fn stays_in_the_range(case: &Evidence) -> Stage {
    let outside = if is_blamed_elsewhere(case)? { Vec::new() } else { case.in_games(outside) };
    if outside.len() == 1 {
        case.play(Budget::Lucky, &[Plan::Ends])?;
    }
    case.weigh_feedback([outside, case.in_games(no_answer), first_answer_only(case)])
}

fn has_had_enough_games(case: &Evidence) -> Stage {
    case.play(Budget::Once, &[Plan::Repeat])?;
    win::tries_the_ruled_out(case)?;
    case.play(Budget::Twice, &[Plan::Ends])?;
    let is_few = case.independent(case.first_games()).len() < Budget::Several as usize;
    case.each_up_to(Budget::Dozen, is_few.then(|| case.fresh(Plan::Ends)))
}

fn points_both_ways(case: &Evidence) -> Stage {
    if case.has_said_both_ways() {
        return Ok(());
    }
    case.up_to(Budget::Few, Experiment::Later(Plan::Ends))?;
    case.range_doubt("The checker heard feedback in one direction only.").unknown()
}

/// A wrong guess that drew other words than a direction, such as "warm", in an exercise.
fn withheld_direction(case: &Evidence) -> Option<Sighting> {
    // Above every guess that drew a direction, the program's own range may have ended.
    let misses = case.first_games().flat_map(|game| &game.turns).filter(|turn| turn.is_miss());
    let top = misses.map(|turn| turn.guess).max().filter(|_| case.assignment.is_an_exercise())?;
    case.ended(End::Won).find_map(|game| {
        let mut wrong = game.turns.iter().filter(|turn| game.secret != Some(turn.guess));
        wrong.find(|turn| game.refuses(turn) && turn.guess <= top).map(|it| unanswered(game, it))
    })
}

fn two_answers(game: &Game) -> Option<Sighting> {
    let turn = game.turns.iter().find(|turn| turn.is_answered_twice)?;
    let seen = format!("One guess, {}, got two answers.", turn.guess);
    let advice = "Read a whole number, not one character at a time, and answer it once.";
    Some(saw(seen, advice).at_turn(game, turn))
}

fn starts_over(game: &Game) -> Option<Sighting> {
    let seen = "After one wrong guess the program goes back to its opening question.";
    let seen = saw(seen, "Ask that, and draw the secret, before the guessing loop.");
    matches!(game.mishap, Some(Mishap::StartsOver)).then(|| seen.at_end(game.heard))
}

fn contradiction(game: &Game) -> Option<Sighting> {
    let [low, high] = game.clash().filter(|[low, high]| low.guess >= high.guess)?;
    let seen = format!("{} was too low, yet {} was too high.", low.guess, high.guess);
    let advice = "Check that every guess is compared with the same secret, and as a number.";
    Some(saw(seen, advice).at_turn(game, low).at_turn(game, high))
}

fn second_thoughts(game: &Game) -> Option<Sighting> {
    let [low, high] = game.clash().filter(|[low, high]| low.guess == high.guess)?;
    let seen = format!("{} was both too low and too high in one game.", low.guess);
    let advice = "The secret changes between guesses. Draw it once, before the guessing loop.";
    Some(in_the_draw(seen, advice).at_turn(game, low).at_turn(game, high))
}

fn reversal(game: &Game) -> Option<Sighting> {
    let said = |way| game.turns.iter().find(|turn| turn.way() == Some(way));
    let (up, down) = said(Way::Up).zip(said(Way::Down)).filter(|(a, b)| a.guess < b.guess)?;
    let (low, high) = (up.guess, down.guess);
    let seen = format!("The feedback is reversed: {low} is called too high, and {high} too low.");
    Some(saw(seen, "Swap the two messages, or < and >.").at_turn(game, up).at_turn(game, down))
}

fn outside(game: &Game) -> Option<Sighting> {
    let (range, (turn, side)) = (game.opening.stated?, game.outside()?);
    let seen = match (game.secret.filter(|&secret| !range.contains(secret)), side) {
        (Some(secret), _) => format!("The secret was {secret}"),
        (_, Side::Lowest) => format!("The answer to {} puts the secret below it", turn.guess),
        (_, Side::Highest) => format!("The answer to {} puts the secret above it", turn.guess),
    };
    let seen = format!("{seen}, but the range is {}.", text::range(range));
    let advice = "Check the ends of the random number, and the comparisons.";
    Some(in_the_draw(seen, advice).at_turn(game, turn))
}

/// A guess that the rest of the game shows to have been wrong, and that drew nothing.
fn no_answer(game: &Game) -> Option<Sighting> {
    let secrets = game.opening.stated.and(game.secrets())?;
    let silent = game.turns.iter().filter(|turn| turn.meaning == Meaning::Silent);
    let mut wrong = silent.filter(|turn| turn.is_possible() && !secrets.contains(turn.guess));
    wrong.find(|turn| game.opening.is_well_inside(turn.guess)).map(|turn| unanswered(game, turn))
}

/// Games that give one and the same reply to every guess after the first, if all games do.
fn first_answer_only(case: &Evidence) -> Vec<Sighting> {
    let later = case.first_games().flat_map(|game| game.turns.iter().skip(1));
    let reply = |turn: &Turn| (turn.meaning, turn.gist().map(|said| said.id));
    let replies = later.filter(|turn| turn.is_possible()).map(reply);
    if !matches!(only(replies), Some((Meaning::Refused | Meaning::Silent, _))) {
        return Vec::new();
    }
    case.in_games(|game| {
        let [first, second, _, ..] = &game.turns[..] else { return None };
        let seen = "Only the first guess of a game is called too high or too low.";
        let advice = "Check that each new guess is read afresh, and compared.";
        first.is_miss().then(|| saw(seen, advice).at_turn(game, second))
    })
}
