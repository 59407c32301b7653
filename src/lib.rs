//! The higher/lower number-guessing game. Programs build on [`engine`]; the rest of the crate is
//! the `guess` command, which the default feature `cli` brings in. Built for WASI, the command is
//! the checker of `check.html`.

// Only the whole command, on a system that can run the checker, has a use for everything.
#![cfg_attr(not(all(feature = "cli", unix)), allow(dead_code, unused_imports))]

pub mod engine;

#[cfg(feature = "cli")]
mod assignment;
#[cfg(feature = "cli")]
mod check;
#[cfg(all(feature = "cli", not(target_os = "wasi")))]
mod cli;
#[cfg(all(feature = "cli", unix))]
mod download;
#[cfg(feature = "cli")]
mod marks;
#[cfg(all(feature = "cli", target_os = "wasi"))]
mod page;
#[cfg(all(feature = "cli", not(target_os = "wasi")))]
mod play;
#[cfg(all(feature = "cli", unix))]
mod results;
#[cfg(all(feature = "cli", not(target_os = "wasi")))]
mod scores;
#[cfg(feature = "cli")]
mod submission;
#[cfg(all(feature = "cli", not(target_os = "wasi")))]
mod terminal;
#[cfg(feature = "cli")]
mod text;
#[cfg(all(feature = "cli", not(target_os = "wasi")))]
mod web;

#[cfg(all(feature = "cli", not(target_os = "wasi")))]
#[doc(hidden)]
pub use cli::run;
#[cfg(all(feature = "cli", target_os = "wasi"))]
#[doc(hidden)]
pub use page::run;
