//! The higher/lower number-guessing game. Programs build on [`engine`]; the
//! rest of the crate is the `guess` command.

#[cfg(unix)]
mod check;
mod cli;
pub mod engine;
mod play;
mod scores;
mod terminal;
mod text;
mod web;

#[doc(hidden)]
pub use cli::run;
