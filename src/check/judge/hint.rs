//! `hint`: something new is said after the third miss, and is true where it can be read.

use super::finding::{Finding, Sighting, saw, unknown};
use super::win;
use crate::check::experiment::{Budget, Plan};
use crate::check::read::{Evidence, Game, only};

/// The place of the turn that draws the hint.
const THIRD: usize = 2;

pub fn hint(case: &Evidence) -> Finding {
    let is_due = |game: &&Game| game.turns.iter().take_while(|it| it.is_miss()).count() > THIRD;
    let games = || case.first_games().filter(is_due);
    if games().count() < 2 {
        case.play(Budget::Several, &[Plan::Creep])?;
        return unknown("No game went on after three misses.");
    } else if games().all(|game| game.hints(THIRD).next().is_none()) {
        let advice = "Give a hint there, such as even or odd.";
        let seen = saw("Nothing new is said after the third miss.", advice);
        case.weigh_absence(games().map(|game| seen.clone().at_turn(game, &game.turns[THIRD])))?;
    }
    win::secrets_are_known(case)?;
    case.weigh(games().filter_map(falsehood))?;
    let is_readable = |game: &&Game| game.hints(THIRD).any(|it| game.is_true_of(it, 0).is_some());
    if games().find(is_readable).is_none() {
        return follows_the_secret(case, &Vec::from_iter(games()));
    }
    // A hint that is false half of the time passes this many games once in 250.
    let proven = games().filter(is_readable).filter(|game| game.secret.is_some()).count();
    if proven < Budget::Several as usize {
        case.play(Budget::Dozen, &[Plan::Win])?;
    }
    match proven {
        0 => unknown("A hint comes after the third miss, but no such game showed its secret."),
        _ => Ok("A hint comes after the third miss, and was true in every game.".to_owned()),
    }
}

/// Words that the checker cannot read are a hint only if they change from game to game.
fn follows_the_secret(case: &Evidence, games: &[&Game]) -> Finding {
    let words = |it: &&Game| Vec::from_iter(it.hints(THIRD).map(|it| (it.id, it.numbers.clone())));
    if only(games.iter().map(words)).is_none() {
        let seen = "A hint comes after the third miss. The checker cannot tell if it is true.";
        return Ok(seen.to_owned());
    }
    case.play(Budget::Dozen, &[Plan::Creep])?;
    let seen = "The same words come after the third miss, whatever the secret is.";
    let cheers = games.iter().filter(|game| !game.names_a_hint(THIRD));
    let fault = saw(seen, "Say something about the secret there, such as even or odd.");
    case.weigh_absence(cheers.map(|game| fault.clone().at_turn(game, &game.turns[THIRD])))?;
    unknown(seen)
}

fn falsehood(game: &Game) -> Option<Sighting> {
    let secret = game.secret?;
    let hint = game.hints(THIRD).find(|hint| game.is_true_of(hint, secret) == Some(false))?;
    let seen = format!("The hint is false: the secret was {secret}.");
    let advice = "Check how the hint is worked out from the secret.";
    Some(saw(seen, advice).at_sentence(game.heard, hint))
}
