//! A rule as a short dialogue: what to type, and what must come of it.

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::check::Check;
use super::points::Points;
use crate::text::{is_control, pattern, quoted};

pub const MOST_SCENARIOS: usize = 20;
const MOST_STEPS: usize = 30;
const LONGEST_TEXT: usize = 200;
const BLANK: &str = r"\{ *(?:(secret|min|max) *([+-] *\d{1,9})?|(name|level|seed|yes|no)) *\}";

#[derive(Clone, Debug)]
pub struct Scenario {
    /// Its own, or else the built-in one that it is a part of.
    pub check: Check,
    pub start: Start,
    pub steps: Vec<Step>,
    pub outcome: Option<Outcome>,
}

/// What comes before the steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// The usual way to the first guess.
    Guess,
    Answers(Vec<String>),
    /// A no to playing.
    NoAtOnce,
    NoAfterAWin,
    NoAfterALoss,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    #[serde(rename = "type")]
    pub typed: String,
    pub expect: Option<String>,
    pub never: Option<String>,
    pub ends: Option<bool>,
}

/// What must have come of it all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// These words, anywhere in the run.
    Says(String),
    Refused,
    Accepted,
    /// The game is neither won nor over.
    PlaysOn,
}

/// A word in braces, which is filled in. A number has what is to be added to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blank {
    Secret(i64),
    Min(i64),
    Max(i64),
    Name,
    Level,
    Seed,
    Decision(bool),
}

/// A `[[scenario]]` as it is written.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Written {
    pub name: Spanned<Check>,
    pub points: Option<Points>,
    answers: Option<Vec<Spanned<String>>>,
    steps: Vec<Spanned<Step>>,
}

/// Where in the file something is wrong, and what.
pub type Mistake = (usize, String);

/// Each blank in `text`, after the way in which it is written.
pub fn blanks(text: &str) -> Vec<(String, Blank)> {
    let read = |found: regex_lite::Captures| {
        let by = found.get(2).map_or(Ok(0), |by| by.as_str().replace(' ', "").parse()).ok()?;
        let blank = match found.get(1).or(found.get(3))?.as_str() {
            "secret" => Blank::Secret(by),
            "min" => Blank::Min(by),
            "max" => Blank::Max(by),
            "name" => Blank::Name,
            "level" => Blank::Level,
            "seed" => Blank::Seed,
            word => Blank::Decision(word == "yes"),
        };
        Some((found[0].to_owned(), blank))
    };
    pattern(BLANK).captures_iter(text).filter_map(read).collect()
}

impl Written {
    pub fn read(&self) -> Result<Scenario, Mistake> {
        let answers = self.answers.as_deref().unwrap_or_default();
        if self.steps.is_empty() || self.steps.len().max(answers.len()) > MOST_STEPS {
            let why =
                format!("a scenario has 1 to {MOST_STEPS} steps, and no more answers than that");
            return Err((self.name.span().start, why));
        }
        for answer in answers {
            let mut blanks = blanks(answer.as_ref()).into_iter();
            let early = blanks.find(|(_, it)| matches!(it, Blank::Secret(_) | Blank::Decision(_)));
            let why = early.map(|(blank, _)| format!("{blank} can only be in a step"));
            why.or(flaw(answer.as_ref())).map_or(Ok(()), |why| Err((answer.span().start, why)))?;
        }
        let mut has_ended = false;
        for step in &self.steps {
            let Step { expect, never, ends, .. } = step.as_ref();
            let why = match [expect, never].into_iter().flatten().find(|it| it.trim().is_empty()) {
                _ if has_ended => Some("no step can follow one with ends = true".to_owned()),
                Some(_) => Some("expect and never need some text".to_owned()),
                None => step.as_ref().texts().find_map(|text| flaw(text)),
            };
            why.map_or(Ok(()), |why| Err((step.span().start, why)))?;
            has_ended = *ends == Some(true);
        }
        let answers = answers.iter().map(|it| it.as_ref().clone()).collect();
        let start = if self.answers.is_some() { Start::Answers(answers) } else { Start::Guess };
        let steps = self.steps.iter().map(|step| step.as_ref().clone()).collect();
        Ok(Scenario { check: *self.name.as_ref(), start, steps, outcome: None })
    }
}

fn flaw(text: &str) -> Option<String> {
    if text.chars().count() > LONGEST_TEXT || text.contains(is_control) {
        return Some(format!("a text is one line of at most {LONGEST_TEXT} characters"));
    }
    let known =
        "{secret}, {min} and {max}, with +n or -n, and {name}, {level}, {seed}, {yes} and {no}";
    let has_a_stray = pattern(BLANK).replace_all(text, "").contains('{');
    has_a_stray.then(|| format!("{} cannot be filled in; there are {known}", quoted(text)))
}

impl Blank {
    pub fn is_secret(self) -> bool {
        matches!(self, Self::Secret(_))
    }
}

impl Step {
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        [&self.typed].into_iter().chain(&self.expect).chain(&self.never)
    }

    pub fn names_the_secret(&self) -> bool {
        self.texts().flat_map(|it| blanks(it)).any(|(_, it)| it.is_secret())
    }

    pub fn types(&self, is_it: impl Fn(Blank) -> bool) -> bool {
        blanks(&self.typed).into_iter().any(|(_, blank)| is_it(blank))
    }

    /// Whether it types a number that may be the secret by chance.
    pub fn is_a_blind_guess(&self) -> bool {
        let is_an_end = |it| matches!(it, Blank::Min(0..) | Blank::Max(..=0));
        self.typed.trim().parse::<i64>().is_ok() || self.types(is_an_end)
    }
}
