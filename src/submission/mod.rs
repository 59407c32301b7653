//! What one student handed in: who they are, their files, and which of those is the game.

mod choice;
mod java;
mod language;
pub mod names;
mod notebook;
mod piece;
mod source;
mod student;
mod work;

pub use java::{JavaFile, LITERAL, run_name};
pub use language::{JAVA_DRAW, LANGUAGES, Recipe};
pub use piece::{Piece, absolute};
pub use source::{STRING, Source, hides_a_module};
pub use student::Student;
pub use work::{Command, Found, Handing, Setback, Withheld, Work};

pub struct Submission {
    pub student: Student,
    pub work: Work,
}
