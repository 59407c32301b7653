//! `guess check`: plays somebody else's guessing game as a person would, and reports on it.
//!
//! `build` makes a program of the files. `explore` plays it through `run`, `read` turns
//! the runs into games, and `judge` either passes a verdict or asks for more experiments. The
//! verdicts come last, from all the runs read again, so a recording gives the same ones as the
//! program did.

mod build;
mod checker;
mod experiment;
mod explore;
mod judge;
mod read;
mod recording;
pub mod report;
mod run;
#[cfg(test)]
mod tests;
mod trial;

pub use checker::check_all;
pub use recording::Recording;
#[cfg(target_os = "linux")]
pub use run::enter_if_asked;
pub use run::{Confinement, Settings, cancel, has_room, is_cancelled, temporary};
pub use trial::replay;
