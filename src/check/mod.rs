//! `guess check`: plays somebody else's guessing game as a person would, and reports on it.
//!
//! `explore` plays a `subject`, which is a process (`build`, `run`) or else runs in a `browser`.
//! `read` turns the runs into games, and `judge` either passes a verdict or asks for more
//! experiments. The verdicts come last, from all the runs read again, so a recording gives the same
//! ones as the program did.

#[cfg(target_os = "wasi")]
pub mod browser;
#[cfg(unix)]
mod build;
#[cfg(unix)]
mod checker;
mod dice;
mod excuse;
mod experiment;
mod explore;
mod judge;
mod read;
mod recording;
pub mod report;
#[cfg(unix)]
mod run;
mod setup;
mod subject;
#[cfg(test)]
#[cfg(unix)]
mod tests;
mod trial;

#[cfg(unix)]
pub use checker::check_all;
pub use recording::Recording;
#[cfg(target_os = "linux")]
pub use run::enter_if_asked;
#[cfg(unix)]
pub use run::{Confinement, Settings, cancel, has_room, is_cancelled, temporary};
pub use trial::replay;
