//! From findings, a rubric and the teacher's decisions to marks, and every file that is made of them.
//!
//! A `batch` follows a `plan` to put `findings` into the `results`, which live in a `folder`.
//! A `mark` is a pure
//! function of the findings and a `decision`. The `pages` and the `export` only show marks.

mod batch;
mod brief;
mod decision;
mod digest;
mod error;
pub mod export;
mod findings;
mod fix;
mod folder;
mod handed;
mod ledger;
mod mark;
pub mod pages;
mod plan;
mod results;
mod roll;
mod stored;

pub use batch::{Batch, Mode};
pub use brief::Brief;
pub use decision::{Adjustment, Decision, Fix};
pub use error::Error;
pub use folder::{CLASS_PAGE, FEEDBACK, MARKS, is_part};
pub use handed::Handed;
pub use mark::{Marked, Part, Status, done};
pub use results::Results;
pub use roll::Answers;
