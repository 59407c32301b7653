//! The higher/lower number-guessing game. Programs build on [`engine`]; the
//! rest of the crate is the `guess` command.

pub mod engine;
