//! Experiments: each chooses what to type, and adds runs to the recording. Play depends
//! on replies, so they are read as they come; but no verdict is passed here.

mod answers;
mod experiments;
mod explorer;
mod opening;
mod plan;
mod player;
mod rehearsal;
mod scout;

pub use explorer::Explorer;
pub use scout::find_route;
