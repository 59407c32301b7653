//! The `guess` command, run as its users run it.
#![cfg(test)]

mod boards;
#[cfg(unix)]
mod check;
mod dialects;
mod exercises;
mod flags;
mod game;
mod http;
mod input;
#[cfg(unix)]
mod pty;
mod reverse;
mod sandbox;
mod saving;
mod serve;
mod teaching;
