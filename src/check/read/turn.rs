//! One guess, and what the reply to it meant.

use super::directions::{Feedback, Way};
use super::sentence::{Cue, Sentence};
use crate::engine::Candidates;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The guess was wrong, and the game went on. The turn's feedback says which way.
    Missed,
    /// The game went on, with other words than those for a miss.
    Refused,
    /// The game went on, with no word about the guess.
    Silent,
    /// The game ended or broke off, and its `end` tells how.
    Ended,
}

#[derive(Clone, Debug)]
pub struct Turn<'a> {
    pub guess: i64,
    pub meaning: Meaning,
    pub feedback: Feedback<'a>,
    /// Whether the program asked again, and gave more feedback without waiting.
    pub is_answered_twice: bool,
    /// The step of the guess, and the last step of the questions in passing after it.
    pub step: usize,
    pub last_step: usize,
    pub said: Vec<&'a Sentence>,
    /// The sentences that are no part of ordinary feedback.
    pub(super) news: Vec<&'a Sentence>,
    /// The numbers that earlier feedback left, inside the range or not.
    pub left: Candidates,
    /// The numbers left by those earlier turns that are beyond doubt: no new game can
    /// have begun since, and their words are the usual ones.
    pub surely_left: Candidates,
}

impl<'a> Turn<'a> {
    pub fn way(&self) -> Option<Way> {
        self.feedback.map(|(way, _)| way)
    }

    pub fn is_miss(&self) -> bool {
        self.meaning == Meaning::Missed
    }

    pub fn is_possible(&self) -> bool {
        self.left.contains(self.guess)
    }

    /// Whether no other number can have been the secret.
    pub fn is_forced(&self) -> bool {
        self.surely_left.count() == 1 && self.surely_left.contains(self.guess)
    }

    /// Where it points, if it does so in plain or usual words.
    pub fn sure_way(&self) -> Option<Way> {
        self.feedback.filter(|(_, said)| !said.is_among(&self.news)).map(|(way, _)| way)
    }

    pub(super) fn is_sure(&self) -> bool {
        self.sure_way().is_some()
    }

    /// Whether the guess cannot have been right, by this reply or by earlier ones.
    pub(super) fn is_wrong(&self) -> bool {
        self.is_sure() || !self.is_possible()
    }

    /// Whether it says nothing new but a hint, and so cannot hide the end of a game.
    pub fn is_routine(&self) -> bool {
        self.news.iter().all(|said| said.has(Cue::Hint))
    }

    /// Whether the two replies differ only in their numbers.
    pub fn sounds_like(&self, other: &Turn) -> bool {
        self.said.iter().map(|said| said.id).eq(other.said.iter().map(|said| said.id))
    }

    /// The sentence that tells the most: its feedback, or else its first news.
    pub fn gist(&self) -> Option<&'a Sentence> {
        self.feedback.map(|(_, said)| said).or(self.news.first().copied())
    }

    /// The words that a game's ending has of its own.
    pub fn last_words(&self) -> Option<&'a Sentence> {
        self.news_of(Cue::Reveal).or(self.news_of(Cue::Lost)).or(self.news.first().copied())
    }

    /// Words that declare the game lost, though it went on. A wish for better luck does not.
    pub fn false_alarm(&self) -> Option<&'a Sentence> {
        let mut lost = self.said.iter().copied().filter(|said| said.has(Cue::Lost));
        lost.find(|said| said.words().all(|word| word != "luck")).filter(|_| self.is_miss())
    }

    /// The first of its news that has `cue`.
    pub(super) fn news_of(&self, cue: Cue) -> Option<&'a Sentence> {
        self.news.iter().copied().find(|said| said.has(cue))
    }

    /// Those of `candidates` that fit this turn's feedback, if any do.
    pub fn narrow(&self, candidates: Candidates) -> Option<Candidates> {
        let guess = i128::from(self.guess);
        match self.way() {
            Some(Way::Up) => candidates.between(guess + 1, i128::MAX),
            Some(Way::Down) => candidates.between(i128::MIN, guess - 1),
            None => Some(candidates),
        }
    }
}
