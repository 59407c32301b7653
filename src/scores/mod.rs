//! The score file, and the leaderboard and statistics made from it.
//! `docs/scores.md` describes the format.

mod board;
mod book;
mod cells;
mod columns;
mod error;
mod file;
mod hidden;
mod layout;
mod name;
mod reader;
mod recent;
mod row;
pub mod stats;
mod time;

pub use board::{Board, Entry, Order, RANKED};
pub use book::{Book, Saved, default_path};
pub use error::Error;
pub use hidden::Hidden;
pub use name::Name;
pub use row::Record;
