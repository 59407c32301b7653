//! The questions before a main game: the name, the level, custom rules.

use std::fmt::Display;

use super::console::{Console, Stop, at_end, yes_or_no};
use super::look::STRONG;
use super::table::{Align, table};
use crate::engine::{Level, Range};
use crate::play::{Choice, OTHER_GAMES, menu_line};
use crate::scores::Name;
use crate::text::{sentence, typed};

pub fn ask_name(console: &mut Console, last: Option<Name>) -> Result<Name, Stop> {
    let help = "Type the name that you want to play under.";
    match last {
        Some(last) => ask_or(console, "What is your name?", last, help, str::parse),
        None => console.ask_with_help("What is your name? ", help, str::parse),
    }
}

#[derive(Clone, Copy)]
pub enum Pick {
    Level(Level),
    Liar,
    Reverse,
}

pub fn ask_level(console: &mut Console) -> Result<Pick, Stop> {
    let levels = Level::ALL.iter().map(|&level| (level.name(), menu_line(level)));
    let games = levels.chain(OTHER_GAMES.map(|(name, line)| (name, line.to_owned())));
    let row = |(number, (name, line)): (u8, _)| {
        [number.to_string(), console.look.paint(STRONG, name), line]
    };
    let rows = Vec::from_iter((1..).zip(games).map(row));
    console.say(table(console.look, &[Align::Left; 3], &rows))?;
    let read = |typed: &str| match typed.to_ascii_lowercase().as_str() {
        "7" | "l" | "liar" => Ok(Pick::Liar),
        "8" | "r" | "reverse" => Ok(Pick::Reverse),
        _ => typed::level(typed).map(Pick::Level),
    };
    let help = "Type a number, a name or its first letter.";
    ask_or(console, "Which level?", Level::Medium, help, read)
}

/// The rules of `level`; for custom, the player is asked for them.
pub fn ask_rules(console: &mut Console, level: Level) -> Result<Choice, Stop> {
    if level != Level::Custom {
        return Ok(level.into());
    }
    let rules = level.rules().with_range(ask_range(console)?);

    let help = "Type a number from 1 to 1000, or unlimited.";
    let attempts = ask_or(console, "How many attempts?", rules.attempts(), help, typed::attempts)?;

    let usual = level.rules().hint_after().unwrap_or_default();
    let help = "The hint tells if the secret is even or odd. Type a number, or none.";
    let hint_after = ask_or(console, "Hint after which guess?", usual, help, typed::hint_after)?;

    let help = "With yes, feedback says \"slightly\" or \"much\".";
    let closeness = ask_or(console, "Closeness words? (yes/no)", "no", help, yes_or_no);

    let rules = rules.with_attempts(attempts).with_hint_after(hint_after);
    Ok(Choice { level, rules: rules.with_closeness(closeness.or_else(at_end(false))?) })
}

fn ask_range(console: &mut Console) -> Result<Range, Stop> {
    let help = "The secret lies from the lowest to the highest number, both included.";
    loop {
        let min = ask_or(console, "Lowest number?", Range::USUAL.min(), help, typed::bound)?;
        let max = ask_or(console, "Highest number?", Range::USUAL.max(), help, typed::bound)?;
        match Range::new(min, max) {
            Ok(range) => return Ok(range),
            Err(why) => console.say(sentence(why))?,
        }
    }
}

/// Asks a question where Enter alone types the `usual` answer.
fn ask_or<T, E: Display>(
    console: &mut Console,
    question: &str,
    usual: impl Display,
    help: &str,
    read: impl Fn(&str) -> Result<T, E>,
) -> Result<T, Stop> {
    let usual = usual.to_string();
    let help = format!("{help} Enter alone takes {usual}.");
    console.ask_with_help(&format!("{question} [{usual}] "), &help, |typed| {
        read(if typed.is_empty() { &usual } else { typed })
    })
}
