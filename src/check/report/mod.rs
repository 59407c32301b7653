//! From findings to a checklist.

mod checklist;
mod clue;
mod code;
mod crashes;
mod item;
mod transcript;

pub use checklist::{Report, Tally};
pub use clue::Place;
pub use code::{Listing, excerpt};
pub use item::{Item, Verdict};
pub use transcript::{Line, Transcript};
