//! What teachers and students read. Each file stands alone.

mod class;
mod code;
mod feedback;
mod sheet;
mod style;

pub use class::{class, index, notices};
pub use code::{coloured, link, source, transcript};
pub use feedback::{as_text, feedback, is_current, state};
pub use sheet::marks;
