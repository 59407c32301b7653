//! What the rest of the checker knows of a program.

use std::time::Duration;

use super::dice::Dice;
use super::recording::{File, Input, State};
use crate::text;

/// More output than this in one reply is a flood, of which only the start is kept.
pub const MOST_OUTPUT: usize = 64 * 1024;
pub const FLOOD_SAMPLE: usize = 1024;

/// A program to check.
pub trait Subject: Sync {
    /// A fresh folder, in which the program can be launched with these `dice`.
    fn session(&self, dice: Dice) -> Box<dyn Session + '_>;
    /// The time since the check began. For a program with dice only `sleep` moves it on, so that
    /// no verdict depends on how fast the machine is.
    fn now(&self) -> Duration;
    fn sleep(&self, time: Duration);
    fn has_time(&self) -> bool;
    /// Whether there is time for a search that may take a thousand runs.
    fn has_time_to_spare(&self) -> bool;
    /// How many runs can go side by side: more than one if they mostly sleep.
    fn width(&self) -> usize;
}

/// A program in a folder of its own. Dropping it ends the program.
pub trait Session {
    /// Gives the input and waits until the program wants more, or never will.
    /// A second launch ends the first, and keeps the folder.
    fn send(&mut self, input: &Input) -> Reply;
    /// The files that the program has made or changed. `None` if there are none, but it may
    /// have tried to save where it could not.
    fn files(&self) -> Option<Vec<File>>;
}

/// What was printed, as plain lines without the echo of the input.
#[derive(Clone, Debug)]
pub struct Reply {
    pub output: String,
    pub state: State,
}

/// Output as plain lines: no escapes, and no other control characters.
pub fn readable(output: &[u8]) -> String {
    let text = String::from_utf8_lossy(output);
    let text = anstream::adapter::strip_str(&text).to_string().replace('\t', " ");
    text.replace(|c| c != '\n' && text::is_control(c), "")
}
