//! `out-of-range`: a guess just outside the range gets an answer of its own, and the ends do not.

use super::finding::{Finding, Sighting, Trouble, saw, unknown};
use super::runs;
use crate::assignment::Cost;
use crate::check::experiment::{Budget, Experiment, Plan};
use crate::check::read::{Evidence, Game, Meaning, Next, Turn};

const SIDES: [Plan; 2] = [Plan::Below, Plan::Above];

pub fn out_of_range(case: &Evidence) -> Finding {
    let Some(range) = case.stated() else {
        return case.range_doubt("The program does not say its range.").unknown();
    };
    case.play(Budget::Once, &[Plan::Below, Plan::Above, Plan::Ends])?;
    let outside = |side| {
        let games = case.games_of(Experiment::Play(side));
        let turns = games.filter_map(|game| Some((game, game.turns.first()?)));
        // A secret that is out of range itself is another check's business.
        turns.filter(|(game, turn)| !range.contains(turn.guess) && game.secret != Some(turn.guess))
    };
    let both = || SIDES.into_iter().flat_map(outside);
    let is_like_a_refusal = |turn: &Turn| {
        let is_unanswered =
            turn.is_possible() && matches!(turn.meaning, Meaning::Refused | Meaning::Silent);
        is_unanswered && both().any(|(_, refusal)| turn.sounds_like(refusal))
    };
    let firsts = case.first_games().filter_map(|game| Some((game, game.turns.first()?)));
    let inner = firsts.filter(|(game, turn)| game.opening.is_well_inside(turn.guess));
    if inner.filter(|(_, turn)| is_like_a_refusal(turn)).count() > 1 {
        return unknown("A first guess gets the same answer inside the range as outside it.");
    }
    let refused_ends = case.in_games(|game| {
        let range = game.opening.stated?;
        let is_an_end = |turn: &&Turn| [range.min(), range.max()].contains(&turn.guess);
        let turn = game.turns.iter().take(2).filter(is_an_end).find(|it| is_like_a_refusal(it))?;
        let seen =
            format!("{} is in the range, but was refused like a number outside it.", turn.guess);
        Some(saw(seen, "Check the range test: < is not <=.").at_turn(game, turn))
    });
    let taken = both().filter_map(|(game, turn)| let_through(case, game, turn));
    case.weigh_kinds([taken.collect(), refused_ends])?;

    let was_heard = |(game, _): (&Game, &Turn)| game.turns.len() > 1 || game.next != Next::Dies;
    if let Some(untried) = SIDES.into_iter().find(|&side| !outside(side).any(was_heard)) {
        case.play(Budget::Few, &[untried])?;
        return unknown("No guess just outside the range could be tried.");
    }
    let own = "A guess just below or just above the range gets an answer of its own";
    match case.assignment.out_of_range {
        Some(required) => cost(case, required).map(|did| format!("{own}, and {did}.")),
        None => Ok(format!("{own}.")),
    }
}

fn let_through(case: &Evidence, game: &Game, turn: &Turn) -> Option<Sighting> {
    let advice = "Test for that first, and tell the player.";
    if game.turns.len() == 1 && game.heard.has_broken() {
        return Some(Sighting { advice: advice.to_owned(), ..runs::death(game.heard)? });
    }
    let ordinary = case.first_games().flat_map(|game| {
        let answered = game.turns.iter().filter(|turn| turn.is_miss() || game.is_over());
        answered.filter(|turn| game.opening.range.contains(turn.guess) && !is_refusal(case, turn))
    });
    let is_ordinary = if case.gives_directions() {
        let known = Vec::from_iter(ordinary.flat_map(|turn| turn.said.iter().copied()));
        !is_refusal(case, turn) && turn.said.iter().all(|said| said.is_among(&known))
    } else {
        let [before, reply] = [turn.step - 1, turn.step].map(|at| &game.heard.run.steps[at].output);
        !before.ends_with(reply.as_str()) && ordinary.into_iter().any(|it| it.sounds_like(turn))
    };
    let seen = format!("{} is out of range, but was answered like any wrong guess.", turn.guess);
    is_ordinary.then(|| saw(seen, advice).at_turn(game, turn))
}

/// Whether the reply is not the one to an ordinary wrong guess.
fn is_refusal(case: &Evidence, turn: &Turn) -> bool {
    case.gives_directions() && turn.sure_way().is_none()
}

fn cost(case: &Evidence, required: Cost) -> Result<&'static str, Trouble> {
    let did = |cost| if cost == Cost::Costs { "costs an attempt" } else { "costs no attempt" };
    let advice = match required {
        Cost::Free => "Count an attempt only for a guess in range.",
        Cost::Costs => "In this assignment, count every number that is typed.",
    };
    let costs = case.games_of(Experiment::Play(Plan::Above)).filter_map(|game| {
        let spent = case.limit()?.checked_sub(game.used_up(1)?)?;
        Some((game, *[Cost::Free, Cost::Costs].get(spent)?))
    });
    let (right, wrong): (Vec<_>, Vec<_>) = costs.partition(|&(_, cost)| cost == required);
    case.weigh(wrong.into_iter().map(|(game, cost)| {
        let seen = format!("{} is out of range and {}.", game.turns[0].guess, did(cost));
        saw(seen, advice).at_turn(game, &game.turns[0])
    }))?;
    if !right.is_empty() {
        return Ok(did(required));
    }
    case.find_the_limit()?;
    case.each_up_to(Budget::Many, case.limit().map(|_| Experiment::Play(Plan::Above)))?;
    let own = "A guess out of range gets an answer of its own";
    unknown(format!("{own}, but no loss could be forced to see its cost."))
}
