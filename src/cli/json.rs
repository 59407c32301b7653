//! What `--json` prints.

use std::io::{self, Write};

use serde::Serialize;

use crate::engine::Rules;
use crate::engine::odds::Odds;

pub fn print_json(value: impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(&value)?)
}

/// The odds as `--json` prints them.
#[derive(Debug, Serialize)]
pub struct OddsJson {
    candidates: u128,
    winnable: u128,
    attempts_to_be_sure: u32,
    best_first_guess: Span,
    attempts: Option<u32>,
    win_chance: f64,
    average_guesses: f64,
    exact: bool,
    winnable_by_attempts: Vec<u128>,
}

#[derive(Debug, Serialize)]
struct Span {
    from: i64,
    to: i64,
}

impl From<Rules> for OddsJson {
    fn from(rules: Rules) -> Self {
        let odds = Odds::of(rules);
        let (from, to) = odds.opening.best_guesses().into_inner();
        let attempts_to_be_sure = odds.opening.attempts_to_be_sure();
        Self {
            candidates: odds.candidates(),
            winnable: odds.winnable(),
            attempts_to_be_sure,
            best_first_guess: Span { from, to },
            attempts: rules.attempts().limit(),
            win_chance: odds.winnable() as f64 / odds.candidates() as f64,
            average_guesses: odds.average(),
            exact: !rules.has_closeness(),
            winnable_by_attempts: (1..=attempts_to_be_sure).map(|n| odds.winnable_in(n)).collect(),
        }
    }
}
