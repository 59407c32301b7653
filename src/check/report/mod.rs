//! From findings to a checklist, and the forms in which it is printed.

mod checklist;
mod clue;
mod code;
mod crashes;
pub mod formats;
mod item;
mod transcript;

pub use checklist::{Mark, Report};
pub use clue::Place;
pub use code::{Listing, excerpt};
pub use item::{Item, Verdict, name};
pub use transcript::Transcript;
