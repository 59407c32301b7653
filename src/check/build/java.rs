//! Loads the dice into a copy of a Java program.

use regex_lite::Captures;

use crate::submission::{JAVA_DRAW, LITERAL};
use crate::text::pattern;

/// The folder in which the files are laid out for the compiler.
pub const SOURCES: &str = ".java";
pub const DICE: &str = ".java/guess_checker/Dice.java";

/// `text` with each draw passed through the checker's dice. The draw itself stays, and so do
/// its errors and the numbers of the lines.
pub fn with_dice(text: &str) -> String {
    let load = |found: &Captures| match found.name("draw") {
        Some(draw) => format!("guess_checker.Dice.of({})", draw.as_str()),
        None => found[0].to_owned(),
    };
    pattern(&format!("{LITERAL}|(?<draw>{JAVA_DRAW})")).replace_all(text, load).into_owned()
}
