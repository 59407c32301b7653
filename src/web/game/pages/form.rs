//! The form that chooses a level or rules, and the boxes that all forms are made of.

use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use crate::engine::Level;
use crate::play::{self, Changes, Choice, Run};
use crate::scores::Name;
use crate::text::{self, capital, sentence, typed};
use crate::web::game::lesson::Round;

/// What a form means, or else what is wrong with it.
pub type Checked<T> = Result<T, Mistake>;

/// A text box: its name in the form, and its label.
#[derive(Clone, Copy)]
pub struct Field(pub &'static str, pub &'static str);

pub const MIN: Field = Field("min", "Lowest number");
pub const MAX: Field = Field("max", "Highest number");
pub const ATTEMPTS: Field = Field("attempts", "Attempts");
const HINT: Field = Field("hint_after", "Hint after guess");
const LEVEL: Field = Field("level", "Level");

impl Field {
    /// Reads a box that may be left empty.
    pub fn read<T>(self, typed: &str, read: fn(&str) -> Result<T, String>) -> Checked<Option<T>> {
        let typed = Some(text::trim(typed)).filter(|typed| !typed.is_empty());
        typed.map(read).transpose().map_err(|why| Mistake::new(self.0, sentence(why)))
    }

    /// Its keyboard is the full one, which has a minus sign.
    pub fn show(self, value: &str, placeholder: &str, mistake: Option<&Mistake>) -> Markup {
        let is_wrong = mistake.is_some_and(|mistake| mistake.field == self.0);
        html! {
            (alert(mistake, self.0))
            label {
                (self.1)
                input name=(self.0) value=(value) placeholder=(placeholder) maxlength="40"
                    autocomplete="off" autofocus[is_wrong] aria-invalid=[is_wrong.then_some("true")]
                    aria-describedby=[is_wrong.then_some("error")];
            }
        }
    }
}

/// What is wrong with a form, and the name of the control that gets the focus.
#[derive(Debug)]
pub struct Mistake {
    pub field: &'static str,
    pub why: String,
    /// Whether what was typed must not be shown again.
    pub is_hidden: bool,
}

impl Mistake {
    pub fn new(field: &'static str, why: String) -> Self {
        Self { field, why, is_hidden: false }
    }

    pub fn hidden_name() -> Self {
        let why = "That name cannot be used here. Please choose another.";
        Self { is_hidden: true, ..Self::new("name", why.to_owned()) }
    }

    pub fn name_in_use(name: &Name) -> Self {
        let why = format!("Somebody is playing as \u{2068}{name}\u{2069} just now: is that you?");
        Self::new("confirm", why)
    }
}

/// Says what is wrong, if it is with this `field`. It stands just above the field, so that it is in
/// view when that has the focus.
pub fn alert(mistake: Option<&Mistake>, field: &str) -> Markup {
    let mistake = mistake.filter(|mistake| mistake.field == field);
    html! { @if let Some(mistake) = mistake { p.notice #error role="alert" { (mistake.why) } } }
}

/// Names and values that a form sends on without showing them.
pub fn unseen(fields: &[(&str, &str)]) -> Markup {
    html! { @for (name, value) in fields { input type="hidden" name=(name) value=(value); } }
}

/// Lets the server tell a form that has outlived its `round`.
pub fn made_for(round: Option<&Round>) -> Markup {
    html! { @if let Some(round) = round { input type="hidden" name="round" value=(round.number); } }
}

/// The form, as typed, so that it can be shown again with a mistake.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Setup {
    pub name: String,
    level: String,
    min: String,
    max: String,
    attempts: String,
    hint_after: String,
    closeness: Option<String>,
    /// The name that the player has said is theirs.
    confirm: Option<String>,
    /// The seat's step, when the form was shown.
    step: Option<String>,
    /// The round that was on, when the form was shown.
    pub round: Option<usize>,
    /// Whether this is a post that has been sent back.
    #[serde(skip_serializing)]
    pub sent: bool,
}

impl Setup {
    /// The form filled in with the name and the rules of `run`.
    pub fn like(run: &Run) -> Self {
        Self { name: run.name.to_string(), ..Self::of(run.choice()) }
    }

    /// With the hint, halving would need a guess fewer than the lesson says.
    pub fn for_a_lesson() -> Self {
        Self { level: Level::Custom.to_string(), hint_after: "none".to_owned(), ..Self::default() }
    }

    /// A script sends no step, and is taken to know its own game.
    pub fn has_seen(&self, step: u64) -> bool {
        self.confirm.is_none() && self.step.as_ref().is_none_or(|seen| *seen == step.to_string())
    }

    /// The rules, to be sent on unseen.
    pub fn hidden_rules(&self) -> Markup {
        html! {
            (unseen(&[(LEVEL.0, &self.level), (MIN.0, &self.min), (MAX.0, &self.max)]))
            (unseen(&[(ATTEMPTS.0, &self.attempts), (HINT.0, &self.hint_after)]))
            @if self.closeness.is_some() { input type="hidden" name="closeness"; }
        }
    }

    /// A box stays empty if that gives the same rule, so the attempts still follow the range.
    pub fn of(Choice { level, rules }: Choice) -> Self {
        let setup = Self { level: level.to_string(), ..Self::default() };
        if level != Level::Custom {
            return setup;
        }
        let usual = level.rules().with_range(rules.range());
        let unless = |is_usual: bool, text: String| if is_usual { String::new() } else { text };
        // A tiny range has no hint anyway, and an empty box would bring it back with a wider one.
        let hint =
            rules.hint_after().map(|it| unless(Some(it) == usual.hint_after(), it.to_string()));
        Self {
            min: rules.range().min().to_string(),
            max: rules.range().max().to_string(),
            attempts: unless(rules.attempts() == usual.attempts(), rules.attempts().to_string()),
            hint_after: hint.unwrap_or("none".to_owned()),
            closeness: rules.has_closeness().then(String::new),
            ..setup
        }
    }

    pub fn name(&self) -> Result<Name, Mistake> {
        self.name.parse().map_err(|why| Mistake::new("name", sentence(why)))
    }

    pub fn is_confirmed(&self, name: &Name) -> bool {
        self.confirm.as_ref().is_some_and(|confirmed| confirmed.parse().as_ref() == Ok(name))
    }

    fn level(&self) -> Result<Level, Mistake> {
        Ok(LEVEL.read(&self.level, typed::level)?.unwrap_or(Level::Medium))
    }

    pub fn choice(&self) -> Result<Choice, Mistake> {
        let level = self.level()?;
        if level != Level::Custom {
            return Ok(level.into());
        }
        let changes = Changes {
            min: MIN.read(&self.min, typed::bound)?,
            max: MAX.read(&self.max, typed::bound)?,
            attempts: ATTEMPTS.read(&self.attempts, typed::attempts)?,
            hint_after: HINT.read(&self.hint_after, typed::hint_after)?,
            closeness: Some(self.closeness.is_some()),
        };
        Choice::new(level, changes).map_err(|why| Mistake::new(MIN.0, sentence(why)))
    }

    pub fn rules_of_a_round(&self) -> Result<Choice, Mistake> {
        self.choice()?.for_a_round().map_err(|why| Mistake::new(LEVEL.0, sentence(why)))
    }

    /// The `levels` to choose from, and the boxes for custom rules.
    pub fn rules(&self, levels: impl Iterator<Item = Level>, mistake: Option<&Mistake>) -> Markup {
        let chosen = self.level().unwrap_or(Level::Medium);
        let is_wrong = mistake.is_some_and(|mistake| mistake.field == LEVEL.0);
        html! {
            fieldset.levels {
                legend { (LEVEL.1) }
                @for level in levels {
                    @if level == chosen { (alert(mistake, LEVEL.0)) }
                    label {
                        input type="radio" name=(LEVEL.0) value=(level) checked[level == chosen]
                            autofocus[is_wrong && level == chosen];
                        strong { (capital(level)) }
                        span { (capital(play::menu_line(level))) }
                    }
                }
            }
            fieldset.custom {
                legend { "Custom rules" }
                div.fields {
                    (MIN.show(&self.min, "1", mistake))
                    (MAX.show(&self.max, "100", mistake))
                    (ATTEMPTS.show(&self.attempts, "a number, or unlimited", mistake))
                    (HINT.show(&self.hint_after, "3, or none", mistake))
                }
                label.check {
                    input type="checkbox" name="closeness" checked[self.closeness.is_some()];
                    "Say “slightly” and “much”"
                }
            }
        }
    }
}
