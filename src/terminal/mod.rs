//! The game in a terminal or on a pipe: the console, and a file for each dialogue.

pub mod classic;
mod console;
pub mod game;
pub mod lab;
mod menu;
pub mod reverse;
pub mod seed;

pub use console::{Console, Stop};
