//! An assignment's file: its keys, and what they make of each check.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::check::Check;
use super::points::Points;
use super::rubric::{Category, Rubric};
use super::scenario::{MOST_SCENARIOS, Mistake, Outcome, Scenario, Start, Step, Written};
use crate::engine::{Attempts, Range};
use crate::text::encoding::decode;
use crate::text::{printable, quoted, typed};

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
    #[serde(default)]
    scenario: Vec<Written>,
    /// Those that are written, and those that other keys stand for.
    #[serde(skip)]
    pub scenarios: Vec<Scenario>,
    /// All that is written, but for the rubric.
    #[serde(skip)]
    keys: toml::Table,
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

    /// All the checks, in reading order.
    pub fn checks(&self) -> impl Iterator<Item = Check> {
        Check::built_in().chain(self.scenario.iter().map(|it| *it.name.as_ref()))
    }

    pub fn standing(&self, check: Check) -> Standing {
        match check {
            Check::Runs => Standing::Required,
            _ if self.required.contains(&check) => Standing::Required,
            _ if self.optional.contains(&check) => Standing::Optional,
            Check::Scenario(_) => Standing::Required,
            _ if self.points.contains_key(&check) => Standing::Optional,
            _ if self.rubric.category_of(check).is_some() => Standing::Optional,
            _ if self.skip.contains(&check) => Standing::Skipped,
            Check::Hint | Check::Leaderboard => Standing::Skipped,
            _ => Standing::Advice,
        }
    }

    pub fn requires(&self, check: Check) -> bool {
        self.standing(check) == Standing::Required
    }

    /// Whether it lays down how the game goes, as opposed to taking any game as it comes.
    pub fn is_an_exercise(&self) -> bool {
        !self.questions.is_empty() || !self.phrases.is_empty() || self.attempts_on(0).is_some()
    }

    pub fn worth(&self, check: Check) -> Points {
        match self.rubric.category_of(check) {
            Some(category) => category.share(check, |check| self.weight(check)),
            None if self.rubric.leaves_out(check) => Points::ZERO,
            None if self.requires(check) => self.weight(check),
            None => self.points.get(&check).copied().unwrap_or_default(),
        }
    }

    /// Without any bonus.
    pub fn out_of(&self) -> Points {
        match self.rubric.categories() {
            [] => self.checks().map(|check| self.worth(check)).sum(),
            all => all.iter().filter(|it| !it.bonus).map(|it| it.points).sum(),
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
        let on_its_line = |(start, why): Mistake| {
            let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
            printable(&format!("{name}, line {line}: {}", why.replace('\n', "; ")))
        };
        let mut assignment: Self = toml::from_str(text).map_err(|error: toml::de::Error| {
            on_its_line((error.span().map_or(0, |span| span.start), error.message().to_owned()))
        })?;
        assignment.read_the_scenarios().map_err(on_its_line)?;
        assignment.knows_its_checks(text).map_err(on_its_line)?;
        let is_out_of_reach = |category: &&Category| {
            let shared: Points = category.checks.iter().map(|&check| assignment.worth(check)).sum();
            !category.checks.is_empty() && shared != category.points
        };
        if let Some(category) = assignment.rubric.categories().iter().find(is_out_of_reach) {
            let (lost, why) = (&category.name, "[points] gives each of its checks 0");
            return Err(printable(&format!("{name}: nobody can earn \"{lost}\", since {why}")));
        }
        let mut keys: toml::Table = text.parse().unwrap_or_default();
        keys.remove("rubric");
        Ok(Self { name: printable(name), keys, ..assignment })
    }

    /// All that can change a verdict.
    pub fn rules(&self) -> impl Serialize {
        (&self.keys, &self.answers, self.range.map(|range| [range.min(), range.max()]))
    }

    fn read_the_scenarios(&mut self) -> Result<(), Mistake> {
        for (place, written) in self.scenario.iter().enumerate() {
            let (check, start) = (*written.name.as_ref(), written.name.span().start);
            if place == MOST_SCENARIOS {
                return Err((start, format!("a file may have {MOST_SCENARIOS} scenarios")));
            } else if self.checks().filter(|other| *other == check).count() > 1 {
                let name = quoted(&check.to_string());
                return Err((start, format!("another check is called {name}")));
            } else if self.skip.contains(&check) {
                return Err((start, "a scenario cannot be skipped; take it out".to_owned()));
            }
            self.points.insert(check, written.points.unwrap_or(self.weight(check)));
            self.scenarios.push(written.read()?);
        }
        self.scenarios.extend(self.short_scenarios());
        Ok(())
    }

    /// The scenarios that `refused`, `accepted`, `refused_guesses`, `trials` and `farewell` stand for.
    fn short_scenarios(&self) -> Vec<Scenario> {
        let scenario = |check, start, typed: Option<&String>, outcome| {
            let step = typed.map(|typed| Step { typed: typed.clone(), ..Step::default() });
            Scenario { check, start, steps: Vec::from_iter(step), outcome: Some(outcome) }
        };
        let says = |check, at, it: &String| scenario(check, at, None, Outcome::Says(it.clone()));
        let mut all = Vec::new();
        for (texts, check, start, outcome) in [
            (&self.refused, Check::Opening, Start::Answers(Vec::new()), Outcome::Refused),
            (&self.accepted, Check::Opening, Start::Answers(Vec::new()), Outcome::Accepted),
            (&self.refused_guesses, Check::NotANumber, Start::Guess, Outcome::PlaysOn),
        ] {
            let typing = |typed| scenario(check, start.clone(), Some(typed), outcome.clone());
            all.extend(texts.iter().map(typing));
        }
        for Trial { answers, expect } in &self.trials {
            all.push(says(Check::Wording, Start::Answers(answers.clone()), expect));
        }
        let Some(farewell) = &self.farewell else { return all };
        // A farewell that is a required phrase counts there alone, so that one slip costs one check.
        if self.phrases.contains(farewell) && self.requires(Check::Wording) {
            let noes = [Start::NoAtOnce, Start::NoAfterAWin, Start::NoAfterALoss];
            all.extend(noes.map(|start| says(Check::Wording, start, farewell)));
        } else if self.questions.contains(&Asked::Ready) {
            all.push(says(Check::Opening, Start::NoAtOnce, farewell));
        }
        all
    }

    /// Any name can be read as a scenario's, so only now does a slip in one show.
    fn knows_its_checks(&self, text: &str) -> Result<(), Mistake> {
        let in_the_rubric = self.rubric.categories().iter().flat_map(|it| &it.checks);
        let listed = [&self.required, &self.optional, &self.skip].into_iter().flatten();
        let mut named = listed.chain(self.points.keys()).chain(in_the_rubric);
        let Some(name) = named.find(|&&it| self.checks().all(|known| known != it)) else {
            return Ok(());
        };
        let start = text.find(&format!("\"{name}\"")).or(text.find(&name.to_string()));
        let known = Vec::from_iter(self.checks().map(String::from)).join(", ");
        Err((start.unwrap_or(0), format!("there is no check `{name}`; there are {known}")))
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
    typed::attempts(&text).map(Some).map_err(de::Error::custom)
}
