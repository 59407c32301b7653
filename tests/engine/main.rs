//! The public engine, checked against CPython and against brute force.
#![cfg(test)]

mod game;
mod seeds;
