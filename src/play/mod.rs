//! One player's run of games, the same in a terminal and in a browser: typed
//! text becomes a move, and the move becomes something to say.

mod choice;
mod dealer;
pub mod odds;
pub mod reverse;
pub mod review;
mod run;
pub mod scores;
pub mod typed;
pub mod window;
pub mod words;

pub use choice::{Changes, Choice, ChoiceError, menu_facts};
pub use dealer::{Dealer, entropy};
pub use run::{Reply, Run};
