//! What both sites stand on. It knows neither of them.

mod connections;
mod frame;
mod guard;
mod key;
mod problem;
mod public_url;
mod server;
mod token;

pub use frame::{REFRESH, framed, pane};
pub use guard::Door;
pub use key::{Key, admit};
pub use problem::Problem;
pub use public_url::PublicUrl;
pub use server::Server;
pub use token::{Cookie, Token};
