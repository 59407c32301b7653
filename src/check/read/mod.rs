//! From a recording to games. Nothing else in the checker knows any human language.
//!
//! Output is cut into sentences (`heard`), and the last ones are a `prompt`. The `reader` makes
//! a `turn` of each guess and a `game` of the turns, by the program's own `vocabulary`. All the
//! games together are the `evidence`.

mod clock;
mod counts;
mod directions;
mod ending;
mod evidence;
mod game;
mod heard;
mod hint;
mod offers;
mod opening;
mod prompt;
mod reader;
mod reveal;
mod sentence;
mod spellings;
#[cfg(test)]
mod tests;
mod tokens;
mod turn;
mod vocabulary;
mod words;

pub use directions::Way;
pub use evidence::Evidence;
pub use game::{End, Game, Mishap, Next};
pub use heard::{Answer, Heard, squeezed};
pub use offers::Spellings;
pub use opening::only;
pub use prompt::Prompt;
pub use reader::Reader;
pub use sentence::{Sentence, Slot};
pub use turn::{Meaning, Turn};
pub use vocabulary::Vocabulary;
