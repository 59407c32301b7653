//! `feedback`: the answers fit one secret inside the range, and are not reversed.

use super::ends;
use super::finding::{Finding, Sighting, Stage, Trouble, in_the_draw, saw, unknown};
use crate::check::assignment::Standing;
use crate::check::experiment::{Budget, Experiment, Plan, Side};
use crate::check::id::Check;
use crate::check::read::{Evidence, Game, Mishap, Reply, Turn, Way, only};
use crate::play::words;

/// On a range this small, a secret one step outside it is common enough to look for,
/// for as long as this.
const SMALL_RANGE: u128 = 20;
const SPARE_MILLIS: u64 = 4000;

pub fn feedback(case: &Evidence) -> Finding {
    if !case.gives_directions() {
        return unknown(
            "The checker heard nothing that says whether a guess is too high or too low.",
        );
    } else if case.directions().is_reversed {
        case.weigh(case.in_games(reversal))?;
    }
    case.weigh_feedback([case.in_games(two_answers), case.in_games(starts_over)])?;
    is_steady(case)?;
    let ends = match case.assignment.standing(Check::Random) {
        Standing::Required => ends::are_drawn(case),
        _ => Ok(false),
    };
    // `random` has the fault of a wrong draw, and `win` that of a right guess that is called wrong.
    let is_elsewhere = matches!(ends, Err(Trouble::Fault(_))) || case.denies_a_win();
    let are_ends_tried = is_elsewhere || ends?;
    let outside = if is_elsewhere { Vec::new() } else { case.in_games(outside) };
    if outside.len() == 1 {
        case.play(Budget::Lucky, &[Plan::Ends])?;
    }
    case.weigh_feedback([outside, case.in_games(no_answer), first_answer_only(case)])?;

    case.play(Budget::Once, &[Plan::Repeat])?;
    tries_the_ruled_out(case)?;
    let times = case.runs_of(Experiment::Play(Plan::Ends)).map(|heard| heard.run.time);
    let spent: u64 = times.map(|[from, to]| to.saturating_sub(from)).sum();
    let is_cheap = spent < SPARE_MILLIS && case.hunch().is_none() && !are_ends_tried;
    let is_small = case.stated().is_some_and(|range| range.size() <= SMALL_RANGE);
    case.play(if is_small && is_cheap { Budget::Many } else { Budget::Few }, &[Plan::Ends])?;
    if !are_ends_tried && case.independent(case.first_games()).len() < Budget::Several as usize {
        case.up_to(Budget::Dozen, case.fresh(Plan::Ends))?;
    }
    if !case.has_said_both_ways() {
        case.up_to(Budget::Few, Experiment::Later(Plan::Ends))?;
        return case.range_doubt("The checker heard feedback in one direction only.").unknown();
    }
    Ok("In no game did two answers contradict each other.".to_owned())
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

/// Guesses that cannot be right show faults that good play never meets.
pub fn tries_the_ruled_out(case: &Evidence) -> Stage {
    let tried = case.first_games().filter(|game| !game.turns.iter().all(Turn::is_possible));
    let is_enough = tried.filter(|game| game.is_bounded()).count() >= 2 || !case.gives_directions();
    case.play(if is_enough { Budget::Once } else { Budget::Dozen }, &[Plan::Miss])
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
    let seen = format!("{seen}, but the range is {}.", words::range(range));
    Some(
        in_the_draw(seen, "Check the ends of the random number, and the comparisons.")
            .at_turn(game, turn),
    )
}

/// A guess that the rest of the game shows to have been wrong, and that drew nothing.
fn no_answer(game: &Game) -> Option<Sighting> {
    let secrets = game.opening.stated.and(game.secrets())?;
    let silent = game.turns.iter().filter(|turn| turn.reply == Reply::Silent && turn.is_possible());
    let mut wrong = silent.filter(|turn| !secrets.contains(turn.guess));
    let turn = wrong.find(|turn| game.opening.is_well_inside(turn.guess))?;
    let seen = format!("{} was wrong, but the program did not say which way to go.", turn.guess);
    Some(saw(seen, "Check that every guess is compared with the secret.").at_turn(game, turn))
}

/// Games that give one and the same reply to every guess after the first, if all games do.
fn first_answer_only(case: &Evidence) -> Vec<Sighting> {
    let later = || case.first_games().flat_map(|game| game.turns.iter().skip(1));
    let replies =
        later().filter(|turn| turn.is_possible()).map(|it| (it.reply, it.gist().map(|it| it.id)));
    if !matches!(only(replies), Some((Reply::Refused | Reply::Silent, _))) {
        return Vec::new();
    }
    case.in_games(|game| {
        let turn = game.turns.get(1).filter(|_| game.turns.len() > 2 && game.turns[0].is_miss())?;
        let seen = "Only the first guess of a game is called too high or too low.";
        Some(
            saw(seen, "Check that each new guess is read afresh, and compared.")
                .at_turn(game, turn),
        )
    })
}
