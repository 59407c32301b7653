//! Reads settings, whether from a flag, a question or a form. Each error is a
//! message for the player.

use std::num::NonZeroU32;

use super::number::Number;
use super::quoted;
use crate::engine::{Attempts, Level, RulesError, Seed};

fn number(text: &str) -> Result<Number, String> {
    Number::read(text).map_err(|error| error.to_string())
}

/// One end of a range.
pub fn bound(text: &str) -> Result<i64, String> {
    let out_of_range = || {
        let (text, min, max) = (quoted(text), i64::MIN, i64::MAX);
        format!("{text} is out of range: the game counts from {min} to {max}")
    };
    number(text)?.fit().ok_or_else(out_of_range)
}

/// A limit on attempts, or `unlimited`.
pub fn attempts(text: &str) -> Result<Attempts, String> {
    if text.eq_ignore_ascii_case("unlimited") {
        return Ok(Attempts::UNLIMITED);
    }
    let count = Number::read(text).ok().and_then(|number| number.fit());
    let attempts = count.map_or(Err(RulesError::Attempts), Attempts::new);
    attempts.map_err(|error| error.to_string())
}

/// A whole number of 1 or more. One too large to reach is as good as the largest.
pub fn positive(text: &str) -> Result<NonZeroU32, String> {
    let value = number(text)?.saturated().max(0);
    NonZeroU32::new(value.try_into().unwrap_or(u32::MAX))
        .ok_or_else(|| "the number must be 1 or more".to_owned())
}

/// The wrong guesses that earn the hint, or `none`.
pub fn hint_after(text: &str) -> Result<Option<NonZeroU32>, String> {
    let wanted = "the hint comes after 1 or more wrong guesses, or none";
    match text.to_ascii_lowercase().as_str() {
        "none" | "never" | "no" => Ok(None),
        _ => positive(text).map(Some).map_err(|_| wanted.to_owned()),
    }
}

/// A seed, as long as Python reads.
pub fn seed(text: &str) -> Result<Seed, String> {
    let seed = number(text)?.to_string().parse::<Seed>();
    seed.map_err(|error| error.to_string())
}

/// A level, by its name, first letter or number in the menu.
pub fn level(text: &str) -> Result<Level, String> {
    let place = number(text).ok().and_then(|number| number.fit::<usize>());
    let short = (1..).zip(Level::ALL).find(|&(number, level)| {
        place == Some(number) || level.name()[..1].eq_ignore_ascii_case(text)
    });
    Level::named(text).or(short.map(|(_, &level)| level)).ok_or_else(|| {
        let names: Vec<&str> = Level::ALL.iter().map(|level| level.name()).collect();
        format!("{} is not a level: choose one of {}", quoted(text), names.join(", "))
    })
}
