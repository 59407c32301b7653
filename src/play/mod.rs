//! One player's run of games, the same in a terminal and in a browser: typed
//! text becomes a move, and the move becomes something to say.

mod choice;
mod dealer;
pub mod liar;
pub mod odds;
pub mod reverse;
pub mod review;
mod run;
pub mod scores;
pub mod window;
pub mod words;

pub use choice::{Changes, Choice, ChoiceError, OTHER_GAMES, menu_line};
pub use dealer::{Dealer, dice, entropy};
pub use run::{Reaction, Run};
