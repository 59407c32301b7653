//! `out-of-range`, `not-a-number` and `end-of-input`: input that is no ordinary guess.

use super::case::{Case, TRIES_TO_LOSE};
use super::finding::{Finding, Sighting, Trouble, doubt, saw, unknown};
use super::{runs, same_secret};
use crate::check::assignment::Cost;
use crate::check::experiment::{Experiment, Plan};
use crate::check::read::{End, Game, Next, Turn};
use crate::check::recording::{Input, State};

const BELOW_AND_ABOVE: [Experiment; 2] =
    [Experiment::Play(Plan::Below), Experiment::Play(Plan::Above)];

pub fn out_of_range(case: &Case) -> Finding {
    let Some(range) = case.stated() else {
        return Err(doubt("The program does not say its range.", case.range_remedy()));
    };
    case.each_up_to(1, &[BELOW_AND_ABOVE[0], BELOW_AND_ABOVE[1], Experiment::Play(Plan::Ends)])?;
    let outside = |experiment| {
        let games = case.first_games().filter(move |game| game.purpose() == experiment);
        let turns = games.filter_map(|game| Some((game, game.turns.first()?)));
        // A secret that is out of range itself is another check's business.
        turns.filter(|(game, turn)| !range.contains(turn.guess) && game.secret != Some(turn.guess))
    };
    let both = || BELOW_AND_ABOVE.into_iter().flat_map(outside);
    let refused_ends = case.in_games(|game| {
        let is_end =
            |turn: &&Turn| [range.min(), range.max()].contains(&turn.guess) && turn.is_possible();
        let is_refused = |turn: &&Turn| {
            both().any(|(_, refusal)| is_refusal(case, turn) && sound_alike(turn, refusal))
        };
        let turn = game.turns.iter().take(2).filter(is_end).find(is_refused)?;
        let seen = saw(format!(
            "{} is in the range, but was refused like a number outside it.",
            turn.guess
        ));
        Some(seen.advise("Check the range test: < is not <=.").at_turn(game, turn))
    });
    case.weigh([
        both().filter_map(|(game, turn)| let_through(case, game, turn)).collect(),
        refused_ends,
    ])?;

    let was_heard = |(game, _): (&Game, &Turn)| game.turns.len() > 1 || game.next != Next::Dies;
    if let Some(&untried) = BELOW_AND_ABOVE.iter().find(|&&side| !outside(side).any(was_heard)) {
        case.up_to(4, untried)?;
        return Err(unknown("No guess just outside the range could be tried."));
    }
    let own = "A guess just below or just above the range gets an answer of its own";
    match case.assignment.out_of_range {
        Some(required) => cost(case, required).map(|did| format!("{own}, and {did}.")),
        None => Ok(format!("{own}.")),
    }
}

fn let_through(case: &Case, game: &Game, turn: &Turn) -> Option<Sighting> {
    let advice = "Test for that first, and tell the player.";
    let is_inside = |game: &Game, turn: &Turn| {
        game.opening.range.contains(turn.guess) && (turn.is_miss || game.is_over())
    };
    let wrong_guesses = || {
        let turns = case
            .first_games()
            .flat_map(|game| game.turns.iter().filter(move |turn| is_inside(game, turn)));
        turns.filter(|turn| !is_refusal(case, turn))
    };
    let is_known = |id| wrong_guesses().any(|wrong| wrong.said.iter().any(|said| said.id == id));
    let [before, reply] = [turn.step - 1, turn.step].map(|step| &game.heard.run.steps[step].output);
    let only_asks_again = before.ends_with(reply.as_str());
    let is_ordinary = match case.vocabulary.gives_directions {
        true => turn.is_sure() && turn.said.iter().all(|said| is_known(said.id)),
        false => !only_asks_again && wrong_guesses().any(|wrong| sound_alike(wrong, turn)),
    };
    if game.turns.len() == 1 && game.heard.has_broken() && runs::has_answered(case) {
        return Some(runs::death(game.heard)?.advise(advice).at_end(game.run, game.heard));
    }
    let seen =
        saw(format!("{} is out of range, but was answered like any wrong guess.", turn.guess));
    is_ordinary.then(|| seen.advise(advice).at_turn(game, turn))
}

/// Whether the reply is not the one to an ordinary wrong guess.
fn is_refusal(case: &Case, turn: &Turn) -> bool {
    case.vocabulary.gives_directions && !turn.is_sure()
}

fn sound_alike(one: &Turn, other: &Turn) -> bool {
    one.said.iter().map(|said| said.id).eq(other.said.iter().map(|said| said.id))
}

fn cost(case: &Case, required: Cost) -> Result<&'static str, Trouble> {
    let (mut wrong, mut is_right) = (Vec::new(), false);
    let did = |cost| if cost == Cost::Costs { "costs an attempt" } else { "costs no attempt" };
    for game in case.first_games().filter(|game| game.purpose() == BELOW_AND_ABOVE[1]) {
        let Some((first, rest)) = game.turns.split_first() else { continue };
        let is_used_up = matches!(game.end, End::Lost | End::Unclear)
            && rest.iter().rev().skip(1).all(|turn| turn.is_miss);
        let cost = match case.limit().filter(|_| is_used_up) {
            Some(limit) if rest.len() == limit => Cost::Free,
            Some(limit) if rest.len() + 1 == limit => Cost::Costs,
            _ => continue,
        };
        let advice = match required {
            Cost::Free => "Count an attempt only for a guess in range.",
            Cost::Costs => "In this assignment, count every number that is typed.",
        };
        is_right |= cost == required;
        let seen = saw(format!("{} is out of range and {}.", first.guess, did(cost)));
        wrong.extend((cost != required).then(|| seen.advise(advice).at_turn(game, first)));
    }
    case.weigh([wrong])?;
    if is_right {
        return Ok(did(required));
    }
    case.find_the_limit()?;
    case.up_to(if case.limit().is_some() { TRIES_TO_LOSE } else { 0 }, BELOW_AND_ABOVE[1])?;
    Err(unknown(
        "A guess out of range gets an answer of its own, but no loss could be forced to see its cost.",
    ))
}

pub fn not_a_number(case: &Case) -> Finding {
    case.up_to(1, Experiment::Word)?;

    let (mut faults, mut goes_on) = (Vec::new(), false);
    for (run, heard) in case.runs_of(Experiment::Word) {
        let Some(step) = heard.step_of(|input| matches!(input, Input::Nonsense(_))) else {
            continue;
        };
        let praise = heard.said(step).iter().find(|said| case.vocabulary.is_own_praise(said));
        let sighting = match (case.next(heard, step), praise) {
            (Next::Dies, _) => runs::death(heard).map(|death| death.at_end(run, heard)),
            (_, Some(praise)) => Some(saw("Typing abc wins the game.").at_sentence(run, praise)),
            (Next::Exits | Next::AsksToPlay, _)
                if heard.last() == step && case.limit() != Some(1) =>
            {
                Some(saw("Typing abc ends the game.").at(run, step, None))
            }
            _ => None,
        };
        goes_on |= case.games_in(run).first().is_some_and(same_secret::is_played);
        faults.extend(sighting.map(|one| {
            one.advise("Check that the input is a number, and ask again if it is not.")
        }));
    }
    case.weigh([faults])?;
    match goes_on {
        true => Ok("The game goes on after abc.".to_owned()),
        false => Err(unknown("The checker could not tell whether the game goes on after abc.")),
    }
}

pub fn end_of_input(case: &Case) -> Finding {
    case.up_to(1, Experiment::EndOfInput)?;
    let ended = case.runs_of(Experiment::EndOfInput).filter_map(|(run, heard)| {
        Some((run, heard.step_of(|input| *input == Input::CtrlD)?, &heard.run.state))
    });
    let (stops, mut others): (Vec<_>, Vec<_>) =
        ended.partition(|(.., state)| matches!(state, State::Exited(_) | State::Killed(_)));
    others.retain(|(.., state)| matches!(state, State::Waiting | State::Flooded | State::Spinning));
    let seen = saw("The program keeps going after its input has ended.")
        .advise("Leave when a read fails.");
    case.weigh([others.iter().map(|&(run, step, _)| seen.clone().at(run, step, None)).collect()])?;
    if stops.is_empty() {
        return Err(unknown("The checker could not tell what happens when the input ends."));
    }
    Ok("The program stops when its input ends.".to_owned())
}
