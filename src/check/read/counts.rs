//! The counts of attempts that a program shows: left, and used.

use super::game::{End, Game, Mishap};
use super::sentence::{Cue, Sentence};
use super::turn::Turn;

impl<'a> Game<'a> {
    /// The count in its winning message.
    pub fn count_used(&self) -> Option<(&'a Sentence, i64)> {
        let turn = self.ending(End::Won).filter(|_| self.is_countable())?;
        let own = turn.news.iter().copied().filter(|said| !self.opening.has_said(said));
        shown(&Vec::from_iter(own), Cue::Used, self.turns.len() as i64)
    }

    /// Whether it was lost with no words of its own, not even in the count of attempts left.
    pub fn is_lost_in_silence(&self) -> bool {
        let [.., before, last] = &self.turns[..] else { return false };
        let mut counts = last.said.iter().filter(|said| said.has(Cue::Left));
        let is_wordless = matches!((self.end, self.mishap), (End::Lost, Some(Mishap::Wordless)));
        is_wordless && counts.all(|said| said.is_among(&before.said))
    }

    /// Whether its first two replies differ by a count, in digits or in pictures.
    pub fn counts_down(&self) -> bool {
        let [one, next, ..] = &self.turns[..] else { return false };
        let numbers =
            |turn: &Turn| Vec::from_iter(turn.said.iter().flat_map(|it| &it.numbers).copied());
        let mut pairs = numbers(one).into_iter().zip(numbers(next));
        let steps =
            pairs.any(|pair| pair.0.abs_diff(pair.1) == 1 && pair != (one.guess, next.guess));
        let words = |turn: &Turn| {
            let feedback = turn.feedback.map(|(_, said)| said.line);
            let lines = self.heard.run.steps[turn.step].output.lines().enumerate();
            let others = lines.filter(|&(line, _)| Some(line) != feedback);
            String::from_iter(others.map(|(_, text)| text.replace(char::is_numeric, "")))
        };
        steps || words(one) != words(next) || one.said.iter().any(|said| said.has(Cue::Left))
    }
}

impl<'a> Turn<'a> {
    /// The count of attempts left, which should be `truth`.
    pub fn count_left(&self, truth: i64) -> Option<(&'a Sentence, i64)> {
        shown(&self.said, Cue::Left, truth)
    }
}

/// A number that goes with `cue`. Of several, the true one if it is there.
fn shown<'a>(sentences: &[&'a Sentence], cue: Cue, truth: i64) -> Option<(&'a Sentence, i64)> {
    let all = sentences.iter().flat_map(|&said| said.numbers_of(cue).map(move |it| (said, it)));
    all.min_by_key(|&(_, number)| number != truth)
}
