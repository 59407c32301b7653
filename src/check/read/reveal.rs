//! Which number in a losing message is the secret. One is believed after it has
//! fitted the feedback in several games, and has never failed to.

use foldhash::HashMap;

use super::game::{End, Game};
use super::opening::only;
use super::sentence::{Cue, Slot};

/// One slot's numbers in the games that were lost.
#[derive(Default)]
struct Record {
    numbers: Vec<i64>,
    /// Whether words such as "the number was" come before them.
    is_named: bool,
    has_misfit: bool,
}

impl Record {
    /// A number that never changes may be the limit, and fit by chance.
    fn is_the_secret(&self) -> bool {
        let is_telling = self.is_named || only(&self.numbers).is_none();
        self.numbers.len() > 1 && is_telling && !self.has_misfit
    }
}

pub fn fill_in_secrets(games: &mut [Game]) {
    let mut records: HashMap<Slot, Record> = HashMap::default();
    for game in games.iter().filter(|game| !game.is_second) {
        let Some((turn, left)) = game.ending(End::Lost).zip(game.left()) else { continue };
        for said in &turn.news {
            for (slot, number) in said.slots().filter(|&(_, number)| number != turn.guess) {
                let record = records.entry(slot).or_default();
                record.numbers.push(number);
                record.is_named |= said.numbers_of(Cue::Reveal).any(|named| named == number);
                record.has_misfit |= !left.contains(number);
            }
        }
    }
    records.retain(|_, record| record.is_the_secret());
    for game in games {
        if let Some(turn) = game.ending(End::Lost) {
            let slots = turn.news.iter().flat_map(|said| said.slots());
            let believed = slots.filter(|(slot, _)| records.contains_key(slot));
            game.secret = only(believed.map(|(_, number)| number));
        }
    }
}

impl Game<'_> {
    /// Whether it was lost with no number in its last reply that can be the secret.
    pub fn keeps_its_secret(&self) -> bool {
        let last = self.ending(End::Lost).filter(|turn| self.opening.range.contains(turn.guess));
        let Some((turn, left)) = last.zip(self.left()) else { return false };
        let mut named = turn.said.iter().flat_map(|said| said.numbers_of(Cue::Reveal));
        let mut numbers = turn.said.iter().flat_map(|said| &said.numbers);
        named.all(|number| number == turn.guess) && !numbers.any(|&number| left.contains(number))
    }
}
