//! What a teacher asks of a program, read from a TOML file.

mod check;
mod explain;
mod file;
mod points;
mod rubric;
mod scenario;

pub use check::Check;
pub use file::{Asked, Assignment, Cost, Standing};
pub use points::Points;
pub use rubric::{Category, Rubric};
pub use scenario::{Blank, Outcome, Scenario, Start, Step, blanks};
