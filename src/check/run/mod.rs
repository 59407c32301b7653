//! Running a program: launch it, type a line, get the reply. Nothing else in the
//! checker knows processes or clocks, so tests can put a fake in their place.

mod activity;
mod children;
mod confine;
pub mod dice;
mod process;
mod program;
mod scratch;
mod subject;
mod terminal;
#[cfg(test)]
mod tests;
pub mod tool;

pub use confine::unprotected;
pub use dice::Dice;
pub use process::{Process, Settings, cancel, is_cancelled};
pub use program::{Program, absolute};
pub use scratch::{Piece, Scratch, has_room, temporary};
pub use subject::{Reply, Session, Subject};
