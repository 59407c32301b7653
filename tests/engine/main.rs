//! The public engine, checked against CPython and against brute force.
#![cfg(test)]

mod devious;
mod game;
mod seeds;
