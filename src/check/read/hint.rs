//! What a hint says about the secret.

use super::game::Game;
use super::sentence::{Cue, Sentence};

impl<'a> Game<'a> {
    /// What the turn at `place` draws that is new or is called a hint, apart from the feedback.
    pub fn hints(&self, place: usize) -> impl Iterator<Item = &'a Sentence> {
        let turn = &self.turns[place];
        let feedback = turn.feedback.map(|(_, said)| said.id);
        let others = turn.said.iter().filter(move |said| Some(said.id) != feedback);
        others.copied().filter(|said| said.is_among(&turn.news) || said.has(Cue::Hint))
    }

    pub fn names_a_hint(&self, place: usize) -> bool {
        self.hints(place).any(|said| said.has(Cue::Hint))
    }

    /// Whether all that `hint` claims is true of `secret`; `None` if no claim can be read.
    pub fn is_true_of(&self, hint: &Sentence, secret: i64) -> Option<bool> {
        // It may speak of something else, such as the secret's digits.
        let is_indirect = self.heard.line_of(hint).any(|said| said.has(Cue::Indirect));
        let divides = |by: i64| secret.checked_rem(by) == Some(0);
        let claims = (hint.ranges().map(|range| range.contains(secret)))
            .chain(hint.has(Cue::Even).then_some(divides(2)))
            .chain(hint.has(Cue::Odd).then_some(!divides(2)))
            .chain(hint.numbers_of(Cue::Divisible).map(divides))
            .chain(hint.numbers_of(Cue::Indivisible).map(|by| !divides(by)))
            // "Less than 50" is often said of 50 too.
            .chain(hint.numbers_of(Cue::Above).map(|bound| secret >= bound))
            .chain(hint.numbers_of(Cue::Below).map(|bound| secret <= bound));
        claims.min().filter(|_| !is_indirect)
    }
}
