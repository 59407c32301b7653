//! What a teacher asks of a program, read from a TOML file.

mod check;
mod points;
mod rubric;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;

use serde::{Deserialize, Deserializer, de};

pub use self::check::Check;
pub use self::points::Points;
pub use self::rubric::{Category, Rubric};
use crate::engine::{Attempts, Range};
use crate::text::encoding::decode;
use crate::text::printable;

const LARGEST_FILE: usize = 64 * 1024;

const BUILT_IN: [(&str, &str); 7] = [
    ("any", include_str!("built-in/any.toml")),
    ("classic", include_str!("built-in/classic.toml")),
    ("lab", include_str!("built-in/lab.toml")),
    ("levels", include_str!("built-in/levels.toml")),
    ("levels-125", include_str!("built-in/levels-125.toml")),
    ("cs50p", include_str!("built-in/cs50p.toml")),
    ("rust-book", include_str!("built-in/rust-book.toml")),
];

/// `docs/assignments.md` describes each key.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Assignment {
    required: Vec<Check>,
    #[serde(default)]
    optional: Vec<Check>,
    #[serde(default)]
    skip: Vec<Check>,
    #[serde(default)]
    points: BTreeMap<Check, Points>,
    #[serde(default)]
    pub rubric: Rubric,
    #[serde(default)]
    pub by_hand: Vec<String>,
    pub file: Option<String>,
    #[serde(default, deserialize_with = "range")]
    pub range: Option<Range>,
    #[serde(default, deserialize_with = "attempts")]
    pub attempts: Option<Attempts>,
    pub out_of_range: Option<Cost>,
    #[serde(default)]
    pub show_attempts_left: bool,
    /// Files from before this key existed all demanded it.
    #[serde(default = "yes")]
    pub reveal: bool,
    #[serde(default)]
    pub questions: Vec<Asked>,
    pub farewell: Option<String>,
    #[serde(default)]
    pub answers: Vec<String>,
    #[serde(default)]
    pub refused: Vec<String>,
    #[serde(default)]
    pub accepted: Vec<String>,
    #[serde(default)]
    pub refused_guesses: Vec<String>,
    #[serde(default)]
    pub phrases: Vec<String>,
    #[serde(default)]
    pub ignore_case: bool,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub trials: Vec<Trial>,
    /// The built-in name or the file, as it was given.
    #[serde(skip)]
    pub name: String,
}

/// How much a check matters to an assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Required,
    /// An extra, whose absence is reported but is no fault.
    Optional,
    /// Reported only if the program has the feature.
    Advice,
    Skipped,
}

/// A question that must come before the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Asked {
    /// Whether to play at all.
    Ready,
    Name,
    Level,
    Seed,
    Bounds,
}

/// Whether a guess out of range takes an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cost {
    Free,
    Costs,
}

/// One choice in the program's menu of levels.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub name: String,
    #[serde(default, deserialize_with = "range")]
    pub range: Option<Range>,
    #[serde(default, deserialize_with = "attempts")]
    pub attempts: Option<Attempts>,
}

/// Opening answers that must draw a certain phrase, such as a complaint.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trial {
    pub answers: Vec<String>,
    pub expect: String,
}

impl Assignment {
    /// The text of a built-in assignment, or of the file of that name.
    pub fn text(name: &str) -> Result<String, String> {
        if let Some((_, text)) = BUILT_IN.iter().find(|(known, _)| *known == name) {
            return Ok((*text).to_owned());
        }
        let read = || {
            let mut bytes = Vec::new();
            File::open(name)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
            if bytes.len() > LARGEST_FILE {
                return Err(std::io::Error::other("it is over 64 KiB"));
            }
            Ok(decode(&bytes).into_owned())
        };
        read().map_err(|error| {
            let known = Self::built_in();
            format!("cannot read the assignment {}: {error}; built in are {known}", printable(name))
        })
    }

    pub fn built_in() -> String {
        BUILT_IN.map(|(name, _)| name).join(", ")
    }

    pub fn standing(&self, check: Check) -> Standing {
        match check {
            Check::Runs => Standing::Required,
            _ if self.required.contains(&check) => Standing::Required,
            _ if self.optional.contains(&check) || self.points.contains_key(&check) => {
                Standing::Optional
            }
            _ if self.rubric.category_of(check).is_some() => Standing::Optional,
            _ if self.skip.contains(&check) => Standing::Skipped,
            Check::Hint | Check::Leaderboard => Standing::Skipped,
            _ => Standing::Advice,
        }
    }

    /// Whether it lays down how the game goes, as opposed to taking any game as it comes.
    pub fn is_an_exercise(&self) -> bool {
        !self.questions.is_empty() || !self.phrases.is_empty() || self.attempts_on(0).is_some()
    }

    pub fn worth(&self, check: Check) -> Points {
        match self.rubric.category_of(check) {
            Some(category) => category.share(check, |check| self.weight(check)),
            None if !self.rubric.categories().is_empty() => Points::ZERO,
            None if self.standing(check) == Standing::Required => self.weight(check),
            None => self.points.get(&check).copied().unwrap_or_default(),
        }
    }

    fn weight(&self, check: Check) -> Points {
        self.points.get(&check).copied().unwrap_or(Points::ONE)
    }

    /// The range on the level at `place`, if the assignment sets one.
    pub fn range_on(&self, place: usize) -> Option<Range> {
        self.levels.get(place).and_then(|level| level.range).or(self.range)
    }

    /// The attempts on the level at `place`, if the assignment sets them.
    pub fn attempts_on(&self, place: usize) -> Option<Attempts> {
        self.levels.get(place).and_then(|level| level.attempts).or(self.attempts)
    }

    /// `name` is where the `text` came from.
    pub fn read(name: &str, text: &str) -> Result<Self, String> {
        let assignment: Self = toml::from_str(text).map_err(|error: toml::de::Error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
            printable(&format!("{name}, line {line}: {}", error.message().replace('\n', "; ")))
        })?;
        let is_out_of_reach = |category: &&Category| {
            let shared: Points = category.checks.iter().map(|&check| assignment.worth(check)).sum();
            !category.checks.is_empty() && shared != category.points
        };
        match assignment.rubric.categories().iter().find(is_out_of_reach) {
            Some(Category { name: category, .. }) => Err(printable(&format!(
                "{name}: nobody can earn \"{category}\", since [points] gives each of its checks 0"
            ))),
            None => Ok(Self { name: printable(name), ..assignment }),
        }
    }

    #[cfg(test)]
    pub fn load(name: &str) -> Result<Self, String> {
        Self::read(name, &Self::text(name)?)
    }
}

fn yes() -> bool {
    true
}

fn range<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Range>, D::Error> {
    match Vec::<i64>::deserialize(input)?[..] {
        [min, max] => Range::new(min, max).map(Some).map_err(de::Error::custom),
        _ => Err(de::Error::custom("a range is two numbers, such as [1, 100]")),
    }
}

fn attempts<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Attempts>, D::Error> {
    let text = match toml::Value::deserialize(input)? {
        toml::Value::Integer(number) => number.to_string(),
        other => other.as_str().unwrap_or_default().to_owned(),
    };
    crate::play::typed::attempts(&text).map(Some).map_err(de::Error::custom)
}
