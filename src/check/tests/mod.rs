//! The checker, against programs in memory and against recordings.

mod babble;
mod fake;
mod fakes;
mod faults;
mod game;
mod recordings;
mod style;
mod tongues;
