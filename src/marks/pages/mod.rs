//! What teachers and students read. Each file stands alone.

mod class;
mod code;
pub mod feedback;
mod sheet;
mod style;

pub use class::{class, index, notices};
pub use code::{changes, coloured, link, source, transcript};
pub use feedback::{feedback, feedback_with, is_current, state};
pub use sheet::marks;
