//! Players and their results.

mod name;

pub use name::Name;
