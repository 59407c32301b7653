//! What a prompt offers to type: `(y/n)`, `press "s"`, `1. Easy`, `E for easy`.

use std::collections::HashSet;

use super::sentence::{Cue, Sentence, says, sentences};
use crate::check::recording::Basis;

/// Ways to answer a prompt, likeliest first.
pub type Spellings = Vec<(String, Basis)>;

const QUOTES: [char; 7] = ['"', '\'', '`', '‘', '’', '“', '”'];
const SLASHES: [char; 3] = ['/', '|', '\\'];

/// A word or a number as it is written in a prompt.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Prose,
    /// A lone letter or digit, which may be meant to be typed.
    Key,
    /// Slashes, quotes or a menu's punctuation show that it is.
    MarkedKey,
}

/// The words of `text`, in order.
pub fn words(text: &str) -> Vec<Word<'_>> {
    stretches(text).concat()
}

/// The last word of `text` that is `wanted`, and the key that goes with it. `is_label` knows
/// all the entries of such a menu, to tell "1 easy, 2 hard" from "easy 1, hard 2".
pub fn entry(
    text: &str,
    wanted: impl Fn(&str) -> bool,
    is_label: impl Fn(&str) -> bool,
) -> Option<(&str, Option<&str>)> {
    let found = stretches(text).into_iter().rev().filter_map(|words| {
        let is_long = |at: usize| words[at].text.chars().count() > 1;
        let labels = |at: &usize| is_long(*at) && is_label(words[*at].text);
        let is_key = |at: &usize| words[*at].role > Role::Prose && !labels(at);
        let place = (0..words.len()).find(|&at| is_long(at) && wanted(words[at].text))?;
        let keys_lead = (0..place).take_while(|at| !labels(at)).any(|at| is_key(&at));
        let key = match keys_lead {
            true => (0..place).rfind(is_key),
            false => (place..words.len()).find(is_key),
        };
        Some((words[place].text, key.map(|key| words[key].text)))
    });
    // A later mention without a key must not hide the menu above it.
    found.min_by_key(|(_, key)| key.is_none())
}

/// The stretches of `text` that can hold a menu's entry, or a row of them.
fn stretches(text: &str) -> Vec<Vec<Word<'_>>> {
    // A digit is a key only in a menu that counts from the start.
    let counts = text.split(is_gap).any(|word| matches!(word, "0" | "1"));
    text.split(['\n', '?']).map(|stretch| words_of(stretch, counts)).collect()
}

fn words_of(stretch: &str, counts: bool) -> Vec<Word<'_>> {
    let ranges = Vec::from_iter(sentences(stretch, 0).iter().flat_map(Sentence::ranges));
    let ends = ranges.iter().flat_map(|range| [range.min(), range.max()]);
    let ends = Vec::from_iter(ends.map(|end| end.to_string()));
    let (mut words, mut at) = (Vec::new(), 0);
    while let Some(gap) = stretch[at..].find(char::is_alphanumeric) {
        let (before, rest) = stretch.split_at(at + gap);
        let (text, after) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
        at = before.len() + text.len();
        let role = match text.as_bytes() {
            [b'0'..=b'9'] if !counts || before.ends_with('#') => Role::Prose,
            [b'0'..=b'9'] if words.is_empty() => Role::MarkedKey,
            [b'0'..=b'9'] if ends.iter().any(|end| end == text) => Role::Prose,
            [b'0'..=b'9', _, ..] => Role::Prose,
            _ => role(before, text, after),
        };
        words.push(Word { text, role });
    }
    words
}

fn role(before: &str, text: &str, after: &str) -> Role {
    let is_quoted = before.ends_with(QUOTES) && after.starts_with(QUOTES);
    let is_slashed =
        before.trim_end().ends_with(SLASHES) || after.trim_start().starts_with(SLASHES);
    let is_entry = after.trim_start().starts_with([')', ']', '=', '-', '.', ':']);
    // Neither "a" nor the s of "it's" is a key.
    let is_lone = text.chars().count() == 1 && !before.ends_with(QUOTES);
    let is_offered = is_quoted || is_slashed && !text.starts_with(char::is_numeric);
    match (is_lone, is_entry) {
        _ if is_offered => Role::MarkedKey,
        (true, true) if after.contains(char::is_alphabetic) => Role::MarkedKey,
        (true, false) if says(text, Cue::NoKey) => Role::Prose,
        (true, _) => Role::Key,
        (false, _) => Role::Prose,
    }
}

fn is_gap(c: char) -> bool {
    !c.is_alphanumeric()
}

/// The yes and the no that `text` offers, as in `(y/n)` or "yes or no".
pub fn yes_and_no(text: &str) -> Option<[&str; 2]> {
    let words = words(text);
    let best = |cue| {
        let found = words.iter().enumerate().filter(|(_, word)| says(word.text, cue));
        found.max_by_key(|(_, word)| (word.role == Role::MarkedKey, word.text.len()))
    };
    let ((at, yes), (other, no)) = (best(Cue::Yes)?, best(Cue::No)?);
    let is_pair = at.abs_diff(other) <= 2 || yes.role.min(no.role) == Role::MarkedKey;
    is_pair.then_some([yes.text, no.text])
}

/// The keys of a menu that has an entry for each of `cues`.
pub fn keys_for(text: &str, cues: [Cue; 2]) -> Option<[&str; 2]> {
    let [first, second] = cues.map(|cue| entry(text, is(cue), is_any(cues))?.1);
    Some([first?, second?]).filter(|_| first != second)
}

/// A test of whether a word has `cue`.
pub fn is(cue: Cue) -> impl Fn(&str) -> bool {
    move |word| says(word, cue)
}

pub fn is_any<const N: usize>(cues: [Cue; N]) -> impl Fn(&str) -> bool {
    move |word| cues.iter().any(|&cue| says(word, cue))
}

pub fn distinct(answers: impl IntoIterator<Item = (String, Basis)>) -> Spellings {
    let mut seen = HashSet::new();
    answers.into_iter().filter(|(text, _)| seen.insert(text.clone())).collect()
}
