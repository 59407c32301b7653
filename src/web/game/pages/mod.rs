//! The pages. `maud` escapes every value put into them.

pub mod class;
pub mod form;
mod frame;
pub mod game;
pub mod home;
pub mod liar;
mod number_line;
mod picture;
pub mod result;
pub mod reverse;
pub mod scores;
pub mod teacher;

pub use frame::View;
