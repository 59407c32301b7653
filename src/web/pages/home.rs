//! The first page: a name and a level.

use maud::{Markup, html};
use serde::Deserialize;

use super::{Section, field, frame, optional, span};
use crate::engine::Level;
use crate::play::{self, Changes, Choice, Run, typed};
use crate::scores::Name;
use crate::text::{capital, printable, sentence};

const MIN: &str = "Lowest number";
const MAX: &str = "Highest number";
const ATTEMPTS: &str = "Attempts";
const HINT: &str = "Hint after guess";

/// The form, as typed, so that it can be shown again with an error.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Setup {
    name: String,
    level: String,
    min: String,
    max: String,
    attempts: String,
    hint_after: String,
    closeness: Option<String>,
}

impl Setup {
    /// The form filled in with the name and level of `run`.
    pub fn like(run: &Run) -> Self {
        Self {
            name: run.name().to_string(),
            level: run.choice().level.to_string(),
            ..Self::default()
        }
    }

    pub fn read(&self) -> Result<(Name, Choice), String> {
        let name = self.name.parse().map_err(sentence)?;
        let level = self.level()?;
        if level != Level::Custom {
            return Ok((name, level.into()));
        }
        let changes = Changes {
            min: optional(MIN, &self.min, typed::bound)?,
            max: optional(MAX, &self.max, typed::bound)?,
            attempts: optional(ATTEMPTS, &self.attempts, typed::attempts)?,
            hint_after: optional(HINT, &self.hint_after, typed::hint_after)?,
            closeness: Some(self.closeness.is_some()),
        };
        Ok((name, Choice::new(level, changes).map_err(sentence)?))
    }

    fn level(&self) -> Result<Level, String> {
        Ok(optional("Level", &self.level, typed::level)?.unwrap_or(Level::Medium))
    }
}

pub fn page(setup: &Setup, game_waits: bool, error: Option<&str>) -> Markup {
    let chosen = setup.level().unwrap_or(Level::Medium);
    let content = html! {
        h1 { "Guess my secret number" }
        p.lead { "Higher or lower, with no turn wasted. Afterwards, see what was skill and what was luck." }
        @if game_waits {
            p.notice { "You have a game going. " a href="/play" { "Carry on with it" } ", or start another." }
        }
        @if let Some(error) = error {
            p.notice #error role="alert" { (error) }
        }
        form method="post" action="/start" {
            label {
                "Your name"
                input name="name" value=(printable(&setup.name)) required autofocus
                    autocomplete="nickname" aria-describedby=[error.map(|_| "error")];
            }
            fieldset.levels {
                legend { "Level" }
                @for &level in Level::ALL {
                    label {
                        input type="radio" name="level" value=(level) checked[level == chosen];
                        strong { (capital(level)) }
                        @if let Some((odds, rules)) = play::menu_facts(level, span).split_last() {
                            span { (rules.join(" · ")) }
                            span { (odds) }
                        }
                    }
                }
            }
            fieldset.custom {
                legend { "Custom rules" }
                div.fields {
                    (field("min", MIN, &setup.min, "1"))
                    (field("max", MAX, &setup.max, "100"))
                    (field("attempts", ATTEMPTS, &setup.attempts, "a number, or unlimited"))
                    (field("hint_after", HINT, &setup.hint_after, "3, or none"))
                }
                label.check {
                    input type="checkbox" name="closeness" checked[setup.closeness.is_some()];
                    "Say “slightly” and “much”"
                }
            }
            button { "Play" }
        }
    };
    frame(Section::Play, error.unwrap_or("Guess my secret number"), content)
}
