//! `out-of-range`: a guess just outside the range gets an answer of its own, and the ends do not.

use super::finding::{Finding, Sighting, Trouble, saw, unknown};
use super::runs;
use crate::assignment::{Check, Cost};
use crate::check::experiment::{Budget, Experiment, Plan};
use crate::check::read::{End, Evidence, Game, Meaning, Next, Turn};

/// Each side at the first guess, and both after a miss.
const TRIES: [Experiment; 3] =
    [Experiment::Play(Plan::Below), Experiment::Play(Plan::Above), Experiment::Stray];

pub fn out_of_range(case: &Evidence) -> Finding {
    let Some(range) = case.stated() else {
        return case.range_doubt("The program does not say its range.").unknown();
    };
    case.each_up_to(Budget::Once, TRIES.into_iter().chain([Experiment::Play(Plan::Ends)]))?;
    let outside = |experiment| {
        let games = case.games_of(experiment);
        let turns = games.flat_map(|game| game.turns.iter().map(move |turn| (game, turn)));
        // A secret that is out of range itself is another check's business.
        turns.filter(|(game, turn)| !range.contains(turn.guess) && game.secret != Some(turn.guess))
    };
    let both = || TRIES.into_iter().flat_map(outside);
    let is_like_a_refusal = |turn: &Turn| {
        let is_unanswered = matches!(turn.meaning, Meaning::Refused | Meaning::Silent);
        is_unanswered && turn.is_possible() && both().any(|(_, refusal)| turn.sounds_like(refusal))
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
        let guess = turn.guess;
        let seen = format!("{guess} is in the range, but was refused like a number outside it.");
        Some(saw(seen, "Check the range test: < is not <=.").at_turn(game, turn))
    });
    let taken = both().filter_map(|(game, turn)| let_through(case, game, turn));
    case.weigh_kinds([taken.collect(), refused_ends])?;

    let was_heard = |(game, _): (&Game, &Turn)| game.turns.len() > 1 || game.next != Next::Dies;
    let mut possible = TRIES.into_iter().take(if case.limit() == Some(1) { 2 } else { 3 });
    if let Some(untried) = possible.find(|&one| !outside(one).any(was_heard)) {
        case.up_to(Budget::Several, untried)?;
        return unknown("No guess just outside the range could be tried.");
    }
    let own = "A guess just below or just above the range gets an answer of its own";
    let did = case.assignment.out_of_range.map(|required| cost(case, required)).transpose()?;
    let direction = both().find_map(|(game, turn)| also_directed(case, game, turn));
    case.ask_the_teacher(Check::OutOfRange, direction)?;
    Ok(did.map_or(format!("{own}."), |did| format!("{own}, and {did}.")))
}

fn also_directed(case: &Evidence, game: &Game, turn: &Turn) -> Option<Sighting> {
    let (_, said) = turn.feedback.filter(|_| turn.is_miss() && turn.sure_way().is_some())?;
    let is_usual = |game: &Game| {
        let mut inside = game.turns.iter().filter(|it| game.opening.allows(it.guess));
        inside.any(|it| said.is_among(&it.said))
    };
    let seen = format!("{} is called out of range, and then answered like any guess.", turn.guess);
    let seen = saw(seen, "Go on to the next guess after that message.").at_turn(game, turn);
    case.first_games().any(is_usual).then_some(seen)
}

fn let_through(case: &Evidence, game: &Game, turn: &Turn) -> Option<Sighting> {
    let advice = "Check that the range is tested first, and that the test holds for such a number.";
    if turn.last_step == game.last_step() {
        let may_be_lost = game.is_over() || game.turns.len() > case.survived();
        if may_be_lost && game.turns.len() > 1 {
            // The last attempt needs no answer but the ending.
            return None;
        } else if game.heard.has_broken() {
            return Some(Sighting { advice: advice.to_owned(), ..runs::death(game.heard)? });
        } else if game.next == Next::Exits && game.opening.offers_a_way_out() {
            return None;
        } else if has_stopped_early(game) {
            let seen = format!("{} is out of range, and ends the game.", turn.guess);
            return Some(saw(seen, "Say so, and go on to the next guess.").at_turn(game, turn));
        }
    }
    let ordinary = case.first_games().flat_map(|game| {
        let answered = game.turns.iter().filter(|turn| turn.is_miss() || game.is_over());
        answered.filter(|turn| game.opening.range.contains(turn.guess) && !is_refusal(case, turn))
    });
    let is_ordinary = if case.gives_directions() {
        let known = Vec::from_iter(ordinary.flat_map(|turn| turn.said.iter().copied()));
        turn.said.iter().all(|said| said.is_among(&known))
    } else {
        game.heard.only_asks_again(turn.step) || ordinary.into_iter().any(|it| it.sounds_like(turn))
    };
    let how = match is_refusal(case, turn) || game.heard.only_asks_again(turn.step) {
        true => "the program did not say so",
        false => "was answered like any wrong guess",
    };
    let is_later = turn.step > game.turns[0].step;
    let when = if is_later { " It was not the game's first guess." } else { "" };
    let seen = format!("{} is out of range, but {how}.{when}", turn.guess);
    is_ordinary.then(|| saw(seen, advice).at_turn(game, turn))
}

fn has_stopped_early(game: &Game) -> bool {
    let has_stopped = game.is_over() && !game.next.may_take_a_guess();
    has_stopped && game.has_attempts_left && !game.opening.offers_a_way_out()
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
    let games = TRIES.into_iter().flat_map(|one| case.games_of(one));
    let costs = games.filter_map(|game| Some((game, cost_in(game, case.limit()?)?)));
    let (right, wrong): (Vec<_>, Vec<_>) = costs.partition(|&(_, cost)| cost == required);
    case.weigh(wrong.into_iter().filter_map(|(game, cost)| {
        let mut counted = game.turns.iter().take(case.limit()?);
        let turn = counted.rfind(|turn| !game.opening.allows(turn.guess))?;
        let seen = format!("{} is out of range and {}.", turn.guess, did(cost));
        Some(saw(seen, advice).at_turn(game, turn))
    }))?;
    if !right.is_empty() {
        return Ok(did(required));
    }
    case.find_the_limit()?;
    case.each_up_to(Budget::Many, case.limit().map(|_| Experiment::Play(Plan::Above)))?;
    let own = "A guess out of range gets an answer of its own";
    unknown(format!("{own}, but no loss could be forced to see its cost."))
}

/// What the guesses outside the range have cost, by when the game was lost.
fn cost_in(game: &Game, limit: usize) -> Option<Cost> {
    let (last, earlier) = game.turns.split_last()?;
    let is_inside = |turn: &&Turn| game.opening.allows(turn.guess);
    let (made, inside) = (game.turns.len(), game.turns.iter().filter(is_inside).count());
    match game.end {
        _ if made == inside || !earlier.iter().filter(is_inside).all(Turn::is_miss) => None,
        End::Lost | End::Unclear if made == limit => Some(Cost::Costs),
        End::Lost | End::Unclear if inside == limit => Some(Cost::Free),
        End::Unfinished if made > limit && !is_inside(&last) => Some(Cost::Free),
        _ => None,
    }
}
