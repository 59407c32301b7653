//! Text as people type it, and text that is safe to show them.

pub mod encoding;
pub mod html;
pub mod lines;
pub mod number;
pub mod page;
mod pattern;
pub mod sheet;
pub mod typed;

use std::fmt::Display;

pub use pattern::pattern;

use crate::engine::Range;

/// Drops the white space and byte order marks around `text`.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// Whether `c` would steer a terminal, break a line or reverse the text after it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with a visible mark in place of each control character.
pub fn printable(text: &str) -> String {
    text.replace(is_control, "\u{fffd}")
}

/// The start of somebody's text, printable and in quotes, for use in a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("\"{}...\"", printable(&text[..end])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// "1 attempt", "2 attempts", "3 guesses".
pub fn count(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    let ending = match noun {
        _ if number == "1" => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{number} {noun}{ending}")
}

/// "1,000,000". What is no whole number stays as it is.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first_digit = usize::from(text.starts_with('-'));
    if !text[first_digit..].bytes().all(|byte| byte.is_ascii_digit()) {
        return text;
    }
    for place in (first_digit + 1..=text.len().saturating_sub(3)).rev().step_by(3) {
        text.insert(place, ',');
    }
    text
}

/// "1 to 100".
pub fn range(range: Range) -> String {
    format!("{} to {}", grouped(range.min()), grouped(range.max()))
}

/// `text` with its first letter in upper case.
pub fn capital(text: impl Display) -> String {
    let text = text.to_string();
    let mut chars = text.chars();
    let first = chars.next().into_iter().flat_map(char::to_uppercase);
    first.chain(chars).collect()
}

/// An error message, such as "no such file", as a sentence.
pub fn sentence(message: impl Display) -> String {
    capital(message) + "."
}

/// The first few of `all`.
pub fn some(all: impl IntoIterator<Item = impl Display>) -> String {
    let shown = |(place, one)| if place < 5 { format!("{one}") } else { "…".to_owned() };
    Vec::from_iter(all.into_iter().take(6).enumerate().map(shown)).join(", ")
}
