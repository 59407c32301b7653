//! A `mark` is a pure function of what the checker found, the rubric and the teacher's `decision`.
//! The `pages` only show marks.

mod decision;
mod digest;
mod handed;
mod mark;
pub mod pages;

pub use decision::{Adjustment, Decision, Filed, Fix};
pub use digest::digest;
pub use handed::{HANDED_IN, Handed, Kept, Surveyed, is_inside};
pub use mark::{Marked, Part, Row, Status, done};
