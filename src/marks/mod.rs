//! From findings, a rubric and the teacher's decisions to marks, and every file that is made of them.
//!
//! A `batch` puts `findings` into the `results`, which live in a `folder`. A `mark` is a pure
//! function of the findings and a `decision`. The `pages` and the `export` only show marks.

mod batch;
mod decision;
mod error;
pub mod export;
mod findings;
mod folder;
mod mark;
pub mod pages;
mod results;
mod roll;

pub use batch::{Batch, Mode};
pub use decision::{Adjustment, Change, Decision};
pub use error::Error;
pub use findings::{Brief, Handed};
pub use folder::{CLASS_PAGE, FEEDBACK, MARKS, is_part};
pub use mark::{Marked, Part, Status, done};
pub use results::Results;
