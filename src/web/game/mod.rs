//! The game in a browser, and its lesson.

mod keeper;
mod lesson;
mod pages;
mod player;
mod room;
mod routes;
mod seat;
mod site;
mod teacher;

pub use routes::{Options, serve};
