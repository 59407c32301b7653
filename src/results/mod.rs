//! The results folder of a class, and the way from there back to the platform.
//!
//! A `batch` follows a `plan` to put `findings` into the results of a `class`, which live in a `folder`.

mod batch;
mod brief;
mod class;
mod error;
pub mod export;
mod findings;
mod fix;
mod folder;
mod ledger;
mod plan;
mod roll;
mod stored;

pub use batch::{Batch, Mode};
pub use brief::Brief;
pub use class::Results;
pub use error::Error;
pub use folder::{CLASS_PAGE, FEEDBACK, MARKS, is_part};
pub use roll::Answers;
