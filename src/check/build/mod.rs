//! From a student's game to a program that can run. It is built once, as the table of languages says.

mod builder;
mod crates;
mod failure;

pub use builder::build;
