//! Two small sites of plain forms and pages, on one `server`: the game, and `marking`.

mod connections;
mod guard;
mod keeper;
mod key;
mod lesson;
#[cfg(unix)]
pub mod marking;
mod pages;
mod player;
mod public_url;
mod room;
mod routes;
mod seat;
mod server;
mod site;
mod teacher;
mod token;

pub use public_url::PublicUrl;
pub use routes::{Options, serve};
pub use server::Server;
