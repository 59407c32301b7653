//! The word lists of `words.toml`, and finding them in a sentence.

use std::collections::HashMap;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use serde::Deserialize;

use super::tokens::{Token, tokens};

/// Something that a sentence can say. `words.toml` has the phrases for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cue {
    TooLow,
    TooHigh,
    High,
    Low,
    Won,
    Lost,
    Reveal,
    Range,
    AboutTheSecret,
    Promise,
    Left,
    Used,
    Guess,
    Name,
    Seed,
    Min,
    Max,
    HowMany,
    Level,
    Easy,
    Medium,
    Hard,
    Pause,
    Choose,
    Yes,
    No,
    Play,
    Quit,
    Ready,
    Again,
    Retry,
    Confirm,
    Refusable,
    Scores,
    Hint,
    Indirect,
    Even,
    Odd,
    Divisible,
    Indivisible,
    Above,
    Below,
    Reverse,
    NoKey,
}

impl Cue {
    pub const LEVELS: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];
}

#[derive(Deserialize)]
pub struct Lists {
    parts: HashMap<String, String>,
    cues: HashMap<Cue, Phrases>,
    pub errors: Errors,
}

/// The patterns of a language's own report of a crash.
#[derive(Deserialize)]
pub struct Errors {
    pub start: String,
    /// The line that names the error.
    pub cause: String,
    /// An error that says that something is not installed.
    pub missing: String,
}

#[derive(Deserialize)]
struct Phrases {
    any: String,
    #[serde(default)]
    unless: String,
}

pub struct Words {
    pub lists: Lists,
    finder: AhoCorasick,
    /// For each of the finder's phrases: its cue, and whether it is an `unless`.
    meanings: Vec<(Cue, bool)>,
}

#[allow(clippy::expect_used, reason = "the file is built in, and every test reads it")]
pub static WORDS: LazyLock<Words> = LazyLock::new(|| Words::load().expect("valid word lists"));

impl Words {
    fn load() -> Result<Self, Box<dyn std::error::Error>> {
        let lists: Lists = toml::from_str(include_str!("words.toml"))?;
        let (mut phrases, mut meanings) = (Vec::new(), Vec::new());
        for (&cue, entry) in &lists.cues {
            for (list, is_unless) in [(&entry.any, false), (&entry.unless, true)] {
                phrases.extend(expand(list, &lists.parts).iter().map(|phrase| spaced(phrase)));
                meanings.resize(phrases.len(), (cue, is_unless));
            }
        }
        Ok(Self { finder: AhoCorasick::new(phrases)?, meanings, lists })
    }

    /// The cues in `shape`, in order, each with the count of numbers before it.
    pub fn cues(&self, shape: &str) -> Vec<(Cue, usize)> {
        let found = self.finder.find_overlapping_iter(shape);
        let found: Vec<_> = found.map(|hit| (self.meanings[hit.pattern()], hit.start())).collect();
        let is_vetoed = |cue| found.iter().any(|&(meaning, _)| meaning == (cue, true));
        let cues = found.iter().filter(|&&((cue, _), _)| !is_vetoed(cue));
        cues.map(|&((cue, _), start)| (cue, shape[..start].matches('#').count())).collect()
    }

    /// The phrases of `cue`, as they are written in the file.
    pub fn spellings(&self, cue: Cue) -> Vec<String> {
        self.lists.cues.get(&cue).map_or_else(Vec::new, |list| expand(&list.any, &self.lists.parts))
    }
}

/// The phrases of `list`, with every `{part}` filled in in every way.
fn expand(list: &str, parts: &HashMap<String, String>) -> Vec<String> {
    let fill = |phrase: &str| {
        let (before, rest) = phrase.split_once('{')?;
        let (name, after) = rest.split_once('}')?;
        let fillings = parts[name].split(['|', '\n']);
        Some(fillings.flat_map(|part| expand(&format!("{before}{part}{after}"), parts)).collect())
    };
    let phrases = list.split(['|', '\n']).filter(|phrase| !phrase.is_empty());
    phrases.flat_map(|phrase| fill(phrase).unwrap_or_else(|| vec![phrase.to_owned()])).collect()
}

/// A phrase as it would stand in a sentence's shape.
fn spaced(phrase: &str) -> String {
    let words = phrase.split(' ').flat_map(|part| match part.is_ascii() {
        true => vec![Token::Word(part.to_owned())],
        false => tokens(part),
    });
    words.fold(" ".to_owned(), |shape, token| match token {
        Token::Word(word) => shape + &word + " ",
        _ => shape,
    })
}
