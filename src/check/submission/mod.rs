//! From a download to one submission for each student, and from that to a program.
//!
//! `layout` says whose files are whose, `contents` lists one student's files, `entry` finds
//! the game among them, and `build` compiles it.

mod archive;
mod build;
mod contents;
mod entry;
mod handed_in;
mod java;
mod layout;
mod neighbours;
mod pattern;
mod platform;
mod setback;
mod source;

pub use handed_in::{Label, Opened, Submission};
pub use layout::{Layout, named};
pub use setback::Setback;
