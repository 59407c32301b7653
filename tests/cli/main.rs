//! The `guess` command, run as its users run it.
#![cfg(test)]

mod boards;
#[cfg(unix)]
mod check;
#[cfg(unix)]
mod class;
#[cfg(target_os = "linux")]
mod confinement;
mod dialects;
#[cfg(unix)]
mod dice;
#[cfg(unix)]
mod download;
mod exercises;
#[cfg(unix)]
mod export;
mod fairness;
#[cfg(unix)]
mod feedback;
mod flags;
mod game;
#[cfg(unix)]
mod homework;
mod http;
mod input;
#[cfg(unix)]
mod languages;
mod lesson;
mod liar;
mod manual;
#[cfg(unix)]
mod marking;
#[cfg(target_os = "linux")]
mod processes;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod results;
mod reverse;
mod rounds;
mod sandbox;
mod saving;
#[cfg(unix)]
mod scenarios;
mod serve;
mod stale;
mod teaching;
