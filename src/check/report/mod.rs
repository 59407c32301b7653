//! From findings to a checklist with a mark, and the forms in which it is given out.

mod checklist;
mod class;
mod clue;
mod code;
mod crashes;
mod feedback;
pub mod formats;
mod item;
mod page;
pub mod results;
mod transcript;

pub use checklist::Report;
pub use code::excerpt;
pub use item::{Item, Verdict, name};
pub use transcript::Transcript;
