//! What a hint says about the secret.

use super::game::Game;
use super::sentence::Sentence;
use super::words::Cue;

pub struct Hint<'a> {
    pub sentence: &'a Sentence,
    /// Whether it speaks of something else, such as the secret's digits.
    is_indirect: bool,
}

impl<'a> Game<'a> {
    /// What the turn at `place` draws that is new or is called a hint, apart from the feedback.
    pub fn hints(&self, place: usize) -> impl Iterator<Item = Hint<'a>> {
        let turn = &self.turns[place];
        let feedback = turn.feedback.map(|(_, said)| said.id);
        let others = turn.said.iter().filter(move |said| Some(said.id) != feedback);
        others.filter(|said| said.is_among(&turn.news) || said.has(Cue::Hint)).map(|&sentence| {
            let is_indirect = self.heard.line_of(sentence).any(|said| said.has(Cue::Indirect));
            Hint { sentence, is_indirect }
        })
    }
}

impl Hint<'_> {
    /// Whether all that it claims is true of `secret`; `None` if no claim can be read.
    pub fn is_true_of(&self, secret: i64) -> Option<bool> {
        let hint = Some(self.sentence).filter(|_| !self.is_indirect)?;
        let divides = |by: i64| secret.checked_rem(by) == Some(0);
        let claims = (hint.ranges().map(|range| range.contains(secret)))
            .chain(hint.has(Cue::Even).then_some(divides(2)))
            .chain(hint.has(Cue::Odd).then_some(!divides(2)))
            .chain(hint.numbers_of(Cue::Divisible).map(divides))
            .chain(hint.numbers_of(Cue::Indivisible).map(|by| !divides(by)))
            // "Less than 50" is often said of 50 too.
            .chain(hint.numbers_of(Cue::Above).map(|bound| secret >= bound))
            .chain(hint.numbers_of(Cue::Below).map(|bound| secret <= bound));
        claims.min()
    }
}
