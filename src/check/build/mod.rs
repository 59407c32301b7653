//! From one submission to a program that can run.
//!
//! `entry` finds the game among the files, and `builder` compiles it as the table in `language`
//! says.

mod builder;
mod crates;
mod entry;
mod java;
mod language;
pub mod names;
mod notebook;
mod setback;
mod source;
mod submission;

pub use java::{JavaFile, run_name};
pub use setback::Setback;
pub use source::{STRING, Source, hides_a_module};
pub use submission::{Label, Opened, Student, Submission, Withheld, Work};
