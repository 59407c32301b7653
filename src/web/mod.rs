//! Two small sites of plain forms and pages, the `game` and `marking`, on one `base`.

mod base;
pub mod game;
#[cfg(unix)]
pub mod marking;

pub use base::{PublicUrl, Server};
