//! `secret-hidden`: the secret is printed neither before play nor beside the feedback.

use std::collections::BTreeMap;

use super::case::{Case, MANY_RUNS, weigh_odds};
use super::finding::{Finding, saw, unknown};
use super::win;
use crate::check::experiment::Plan;
use crate::check::read::{Game, Sentence, Slot};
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

pub fn secret_hidden(case: &Case) -> Finding {
    let mut slots: BTreeMap<Place, Vec<Printed>> = BTreeMap::new();
    for game in case.first_games() {
        for (slot, printed) in printed(game) {
            slots.entry(slot).or_default().push(printed);
        }
    }
    // One game in which a number was not the secret clears its place in the sentence.
    slots.retain(|_, all| all.iter().all(|printed| printed.chance.is_some()));
    if slots.is_empty() {
        return Ok("The secret was not printed before a game's end.".to_owned());
    }
    win::secrets_are_known(case)?;
    for all in slots.values_mut() {
        // A secret that repeats is no new evidence, and a number that never changes is none at all.
        all.dedup_by_key(|printed| printed.number);
        let sightings = all.iter().map(|printed| {
            let when = if printed.sentence.step <= printed.game.opening.last_step() {
                "before the first guess"
            } else {
                "beside the feedback"
            };
            let seen = saw(format!("The secret, here {}, is printed {when}.", printed.number));
            seen.advise("Remove that print.").at_sentence(printed.game.run, printed.sentence)
        });
        weigh_odds(all.iter().filter_map(|printed| printed.chance).product(), sightings)?;
    }
    let numbers = slots.values().map(Vec::len).max().unwrap_or(0);
    case.up_to(if numbers > 1 { MANY_RUNS } else { 6 }, case.fresh(Plan::Halve))?;
    if numbers > 1 || !case.secrets_differ() {
        return Err(unknown(
            "A number that is printed may be the secret, but that could be chance.",
        ));
    }
    Ok("The secret was not printed before a game's end.".to_owned())
}

/// The first number in each slot, up to the reply to the second guess.
fn printed<'a>(game: &'a Game<'a>) -> BTreeMap<Place, Printed<'a>> {
    let mut slots = BTreeMap::new();
    let Some(secrets) = game.secrets() else { return slots };
    let size = |left: Candidates| match game.opening.stated {
        Some(range) => left.within(range.into()).map_or(1, Candidates::count),
        // A range that is only assumed may be small.
        None => left.count().min(10),
    };
    let before = game
        .turns
        .iter()
        .take(1)
        .flat_map(|turn| game.opening.sentences().map(|said| (said, turn.left)));
    // Later on, a helpful program may rightly name the only number that is left.
    let misses = game.turns.iter().take(2).take_while(|turn| turn.is_miss);
    let during = misses.flat_map(|turn| {
        turn.said.iter().filter_map(|&said| Some((said, turn.narrow(turn.left)?)))
    });
    for (sentence, left) in before.chain(during) {
        for (slot, number) in sentence.slots() {
            let is_a_miss = game.turns.iter().any(|turn| turn.is_miss && turn.guess == number);
            let chance = (size(secrets) as f64 / size(left) as f64).min(1.0);
            let chance = (secrets.contains(number) && !is_a_miss).then_some(chance);
            let earlier =
                game.heard.said(sentence.step).iter().filter(|other| other.line < sentence.line);
            let step = Some(sentence.step).filter(|step| game.opening.steps.contains(step));
            let place = (step, earlier.filter(|other| other.id == sentence.id).count(), slot);
            slots.entry(place).or_insert(Printed { game, sentence, number, chance });
        }
    }
    slots
}
