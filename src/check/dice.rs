//! Steers a program's random numbers. The files in `dice/` do it from inside each language,
//! and the variable `GUESS_DICE` tells them how.

use std::path::Path;
use std::{fs, io};

use regex_lite::Captures;

use crate::check::experiment::Side;
use crate::engine::{Range, Secrets, Seed};
use crate::submission::{JAVA_DRAW, LITERAL};
use crate::text::pattern;

pub const FOR_C: &str = include_str!("dice/dice.c");
pub const FOR_CPP: &str = include_str!("dice/dice.hpp");
pub const FOR_GO: &str = include_str!("dice/dice.go");
pub const FOR_PYTHON: &str = include_str!("dice/sitecustomize.py");
pub const FOR_JAVA: &str = include_str!("dice/Dice.java");

/// Only so many draws are forced, since a program may draw until the value is new.
const FORCED_DRAWS: u32 = 1000;

/// A little under the largest value of C's `rand`, which some ways to scale it get wrong.
const RAND_TOP: u128 = (1 << 31) - 10_000;

/// The dice of one run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dice {
    /// The run's number.
    pub serial: usize,
    /// The side to which the draws are forced, and the range that the secret should have.
    pub forced: Option<(Side, Range)>,
}

impl Dice {
    /// A seed for each launch in the run. Some generators begin alike if their seeds are near.
    pub fn seed(self, launch: usize) -> i64 {
        let seed = Seed::from((2 * self.serial + launch) as i64);
        Range::new(0, i32::MAX.into()).map_or(0, |seeds| Secrets::new(&seed).draw(seeds))
    }

    /// The value of `GUESS_DICE`.
    pub fn setting(self, launch: usize) -> String {
        let forcing = self.forced.map_or("0 0 0".to_owned(), |(side, range)| {
            let is_highest = u8::from(side == Side::Highest);
            format!("{FORCED_DRAWS} {is_highest} {}", rand_value(side, range.size()))
        });
        format!("{} {forcing}", self.seed(launch))
    }

    /// Puts in `folder` what Python and Node load at their start.
    pub fn install(folder: &Path) -> io::Result<()> {
        fs::create_dir(folder)?;
        fs::write(folder.join("sitecustomize.py"), FOR_PYTHON)?;
        fs::write(folder.join("dice.cjs"), include_str!("dice/dice.cjs"))
    }
}

/// Java's `text` with each draw passed through the checker's dice. The draw itself stays, and so do
/// its errors and the numbers of the lines.
pub fn load_into_java(text: &str) -> String {
    let load = |found: &Captures| match (found.name("draw"), found.name("holder")) {
        (Some(draw), _) => format!("guess_checker.Dice.of({})", draw.as_str()),
        (_, Some(holder)) => format!("guess_checker.Dice {}", holder.as_str()),
        _ => found[0].to_owned(),
    };
    let parts = format!(r"{LITERAL}|(?<draw>{JAVA_DRAW})|\bThreadLocalRandom +(?<holder>\w)");
    pattern(&parts).replace_all(text, load).into_owned()
}

/// The value of `rand` that gives an end of `size` numbers. It must do so whether the program
/// scales it or takes a remainder, and even if the divisor is one too large or too small.
fn rand_value(side: Side, size: u128) -> u128 {
    let size = size.clamp(2, RAND_TOP);
    let period = Some((size - 1) * size * (size + 1)).filter(|&it| it <= RAND_TOP).unwrap_or(size);
    // By how many numbers a program that scales misses the end, if `rand` misses its own by `gap`.
    let miss = |gap: u128| gap * size / RAND_TOP;
    match side {
        Side::Lowest => Some(period).filter(|&period| miss(period) == 0).unwrap_or(0),
        Side::Highest => {
            let mut values = (1..=RAND_TOP / period).rev().map(|periods| periods * period - 1);
            // A near miss would look like a fault. A far one only leaves the end untried.
            values.find(|value| !matches!(miss((1 << 31) - value), 1 | 2)).unwrap_or(0)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_correct_way_to_use_rand_comes_out_one_short() {
        for size in 5..3000 {
            let [low, high] = Side::BOTH.map(|side| rand_value(side, size));
            assert_eq!([low % size, high % size], [0, size - 1], "{size}");
            assert_eq!((low * size) >> 31, 0, "{size}");
            assert_ne!((high * size) >> 31, size - 2, "{size}");
        }
    }

    #[test]
    fn a_divisor_that_is_off_by_one_gives_its_own_ends() {
        for size in [10, 20, 50, 100, 1000] {
            let [low, high] = Side::BOTH.map(|side| rand_value(side, size));
            for divisor in [size - 1, size + 1] {
                assert_eq!([low % divisor, high % divisor], [0, divisor - 1]);
            }
        }
    }
}
