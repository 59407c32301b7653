//! `secret-hidden`: the secret is printed neither before play nor beside the feedback.

use std::collections::BTreeMap;

use super::finding::{Finding, saw, unknown};
use super::proof::weigh_odds;
use super::win;
use crate::check::experiment::{Budget, Plan};
use crate::check::read::{Evidence, Game, Sentence, Slot};
use crate::engine::Candidates;

/// Where a number is printed: in which step of the opening, if not with the feedback; after how
/// many like sentences in that step; and in which slot.
type Place = (Option<usize>, usize, Slot);

/// A number that a game printed while it was on.
struct Printed<'a> {
    game: &'a Game<'a>,
    sentence: &'a Sentence,
    number: i64,
    /// The chance that any number that was possible then would still fit at the end;
    /// `None` if this one does not.
    chance: Option<f64>,
}

pub fn secret_hidden(case: &Evidence) -> Finding {
    let mut places: BTreeMap<Place, Vec<Printed>> = BTreeMap::new();
    for (place, printed) in case.first_games().flat_map(printed) {
        places.entry(place).or_default().push(printed);
    }
    // One game in which a number was not the secret clears its place.
    places.retain(|_, all| all.iter().all(|printed| printed.chance.is_some()));
    if !places.is_empty() {
        win::secrets_are_known(case)?;
        // A secret that repeats is no new evidence, and a number that never changes is none at all.
        places.values_mut().for_each(|all| all.dedup_by_key(|printed| printed.number));
        for (&(step, ..), all) in &places {
            let when = step.map_or("beside the feedback", |_| "before the first guess");
            let sightings = all.iter().map(|&Printed { game, sentence, number, .. }| {
                let seen = format!("The secret, here {number}, is printed {when}.");
                saw(seen, "Remove that print.").at_sentence(game.heard, sentence)
            });
            weigh_odds(all.iter().filter_map(|printed| printed.chance).product(), sightings)?;
        }
        let changes = places.values().any(|all| all.len() > 1);
        case.up_to(if changes { Budget::Lucky } else { Budget::Several }, case.fresh(Plan::Halve))?;
        if changes || !case.secrets_differ() {
            let seen = "A number that is printed may be the secret, but that could be chance.";
            return unknown(seen);
        }
    }
    Ok("The secret was not printed before a game's end.".to_owned())
}

/// The first number in each place, up to the reply to the second guess.
fn printed<'a>(game: &'a Game<'a>) -> BTreeMap<Place, Printed<'a>> {
    let mut places = BTreeMap::new();
    let Some((secrets, first)) = game.secrets().zip(game.turns.first()) else { return places };
    let size = |left: Candidates| match game.opening.stated {
        Some(range) => left.within(range.into()).map_or(1, Candidates::count),
        // A range that is only assumed may be small.
        None => left.count().min(10),
    };
    let before = game.opening.sentences().map(|said| (Some(said.step), said, first.left));
    // Later on, a helpful program may rightly name the only number that is left.
    let misses = game.turns.iter().take(2).take_while(|turn| turn.is_miss());
    let during = misses.flat_map(|turn| {
        turn.said.iter().filter_map(|&said| Some((None, said, turn.narrow(turn.left)?)))
    });
    for (step, sentence, left) in before.chain(during) {
        let alike = game.heard.said(sentence.step).iter().filter(|other| other.id == sentence.id);
        let earlier = alike.filter(|other| other.line < sentence.line).count();
        for (slot, number) in sentence.slots() {
            let is_a_miss = game.turns.iter().any(|turn| turn.is_miss() && turn.guess == number);
            let chance = (size(secrets) as f64 / size(left) as f64).min(1.0);
            let chance = (secrets.contains(number) && !is_a_miss).then_some(chance);
            let printed = Printed { game, sentence, number, chance };
            places.entry((step, earlier, slot)).or_insert(printed);
        }
    }
    places
}
