//! The higher/lower number-guessing game. Programs build on [`engine`]; the rest of the crate is
//! the `guess` command, which the default feature `cli` brings in.

// Some of the engine is only for the command.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub mod engine;

#[cfg(all(feature = "cli", unix))]
mod assignment;
#[cfg(all(feature = "cli", unix))]
mod check;
#[cfg(feature = "cli")]
mod cli;
#[cfg(all(feature = "cli", unix))]
mod download;
#[cfg(all(feature = "cli", unix))]
mod marks;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod scores;
#[cfg(all(feature = "cli", unix))]
mod submission;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(feature = "cli")]
mod text;
#[cfg(feature = "cli")]
mod web;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run;
