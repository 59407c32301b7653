//! One sentence of a program's output: its shape, its numbers, and the cues in it.

use std::borrow::Borrow;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::tokens::{Token, tokens};
pub use super::words::Cue;
use super::words::WORDS;
use crate::engine::Range;

/// The same for sentences that differ only in their numbers.
pub type Id = u64;

/// The place of one number in a sentence, whatever the number is this time.
pub type Slot = (Id, usize);

#[derive(Clone, Debug)]
pub struct Sentence {
    pub id: Id,
    /// "Too low, 5 left!" has the shape " ^ too low # left $ ".
    shape: String,
    pub numbers: Vec<i64>,
    cues: Vec<(Cue, usize)>,
    /// Which step of its run printed it, and on which line.
    pub step: usize,
    pub line: usize,
}

/// The sentences of one step's output.
pub fn sentences(output: &str, step: usize) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    for (line, text) in output.lines().enumerate() {
        let tokens = tokens(text);
        let parts = tokens.split(|token| *token == Token::Stop).filter(|part| !part.is_empty());
        sentences.extend(parts.map(|part| Sentence::new(part, step, line)));
    }
    sentences
}

pub fn ids<'a>(sentences: &'a [&Sentence]) -> impl Iterator<Item = Id> + 'a {
    sentences.iter().map(|sentence| sentence.id)
}

/// Whether `text` has `cue` anywhere.
pub fn says(text: &str, cue: Cue) -> bool {
    sentences(text, 0).iter().any(|sentence| sentence.has(cue))
}

impl Sentence {
    fn new(tokens: &[Token], step: usize, line: usize) -> Self {
        let (mut words, mut numbers) = (Vec::new(), Vec::new());
        for token in tokens {
            match token {
                Token::Word(word) => words.push(word.as_str()),
                Token::Number(number) => {
                    words.push("#");
                    numbers.push(*number);
                }
                Token::Stop => {}
            }
        }
        let shape = format!(" ^ {} $ ", words.join(" "));
        // A list of guesses or a row of hearts is the same sentence, however long.
        words.dedup();
        let id = FixedState::default().hash_one(words);
        Self { id, cues: WORDS.cues(&shape), shape, numbers, step, line }
    }

    /// What is said to be above or below the `guess` itself can only be the secret.
    pub(super) fn compare_with(&mut self, guess: i64) {
        for (said, meant) in [(Cue::Above, Cue::TooLow), (Cue::Below, Cue::TooHigh)] {
            if self.numbers_of(said).any(|number| number == guess) {
                self.cues.push((meant, 0));
            }
        }
    }

    pub(super) fn has(&self, cue: Cue) -> bool {
        self.cues.iter().any(|&(found, _)| found == cue)
    }

    /// Whether it says in known words that a game is won, or lost.
    pub(super) fn names_an_end(&self) -> bool {
        self.has(Cue::Won) || self.has(Cue::Lost)
    }

    /// Whether one of `others` is the same, but for its numbers.
    pub fn is_among(&self, others: &[impl Borrow<Self>]) -> bool {
        others.iter().any(|other| other.borrow().id == self.id)
    }

    pub fn has_letters(&self) -> bool {
        self.shape.contains(char::is_alphabetic)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.shape.split_whitespace().filter(|word| !matches!(*word, "^" | "$" | "#"))
    }

    /// Whether this is `other`, perhaps behind text that lacked its line break.
    pub fn ends_like(&self, other: &Self) -> bool {
        self.id == other.id || self.shape.ends_with(&other.shape[" ^".len()..])
    }

    /// The first number of each phrase with `cue`: the 5 of "5 tries left".
    pub(super) fn numbers_of(&self, cue: Cue) -> impl Iterator<Item = i64> {
        self.places_of(cue).filter_map(|place| self.numbers.get(place).copied())
    }

    pub fn slots(&self) -> impl Iterator<Item = (Slot, i64)> {
        self.numbers.iter().enumerate().map(|(place, &number)| ((self.id, place), number))
    }

    /// The ranges that it names: "between 1 and 100", "1-10", "de 1 a 50".
    pub fn ranges(&self) -> impl Iterator<Item = Range> {
        let at = |place| Range::new(*self.numbers.get(place)?, *self.numbers.get(place + 1)?).ok();
        self.places_of(Cue::Range).filter_map(at)
    }

    fn places_of(&self, cue: Cue) -> impl Iterator<Item = usize> {
        self.cues.iter().filter(move |&&(found, _)| found == cue).map(|&(_, place)| place)
    }
}
