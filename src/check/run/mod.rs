//! Running a program: launch it, type a line, get the reply. Nothing else in the
//! checker knows processes or clocks, so tests can put a fake in their place.

mod activity;
mod children;
mod confine;
mod environment;
mod process;
mod program;
mod scratch;
mod terminal;
#[cfg(test)]
mod tests;
pub mod tool;
pub mod toolchain;

pub use children::{cancel, is_cancelled};
pub use confine::Confinement;
#[cfg(target_os = "linux")]
pub use confine::enter_if_asked;
pub use process::Process;
pub use program::{Program, Settings};
pub use scratch::{Scratch, has_room, temporary};
