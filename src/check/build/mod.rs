//! From one submission to a program that can run.
//!
//! `entry` finds the game among the files, and `builder` compiles it as the table in `language`
//! says.

mod builder;
mod entry;
mod java;
mod language;
pub mod names;
mod notebook;
mod pattern;
mod setback;
mod source;
mod submission;

pub use java::run_name;
pub use pattern::pattern;
pub use setback::Setback;
pub use source::{STRING, Source, hides_a_module};
pub use submission::{Label, Opened, Student, Submission, Withheld, Work};
