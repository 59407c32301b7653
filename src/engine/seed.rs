//! Seeded secrets, exactly as CPython's `random` module draws them.

use std::fmt;
use std::str::FromStr;

use num_bigint::{BigInt, Sign};
use rand_mt::Mt;

use super::candidates::Candidates;
use super::range::Range;

/// Why some text is not a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SeedError {
    /// It is not decimal digits after an optional minus sign.
    #[error("a seed is a whole number")]
    NotANumber,
    /// It has more digits than Python reads.
    #[error("a seed has at most {} digits", Seed::MOST_DIGITS)]
    TooLong,
}

/// The whole number that a run of [`Secrets`] follows from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seed(BigInt);

impl Seed {
    /// Python refuses to read a longer number.
    const MOST_DIGITS: usize = 4300;

    /// The seed that these bytes spell.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        Self(BigInt::from_bytes_le(Sign::Plus, bytes))
    }

    /// The seed one above this one.
    pub(crate) fn next(&self) -> Self {
        Self(&self.0 + 1)
    }
}

impl From<i64> for Seed {
    fn from(number: i64) -> Self {
        Self(number.into())
    }
}

impl FromStr for Seed {
    type Err = SeedError;

    fn from_str(text: &str) -> Result<Self, SeedError> {
        let digits = text.strip_prefix('-').unwrap_or(text);
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            Err(SeedError::NotANumber)
        } else if digits.len() > Self::MOST_DIGITS {
            Err(SeedError::TooLong)
        } else {
            text.parse().map(Self).map_err(|_| SeedError::NotANumber)
        }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An endless run of secrets.
///
/// ```
/// use guess::engine::{Range, Secrets, Seed};
///
/// // In Python: random.seed(20); random.randint(1, 100)
/// assert_eq!(Secrets::new(&Seed::from(20)).draw(Range::USUAL), 93);
/// ```
#[derive(Clone, Debug)]
pub struct Secrets(Box<Mt>);

impl Secrets {
    /// Python's `random.seed(seed)`, which ignores the sign.
    #[must_use]
    pub fn new(seed: &Seed) -> Self {
        let mut key = seed.0.magnitude().to_u32_digits();
        if key.is_empty() {
            key.push(0);
        }
        Self(Box::new(Mt::new_with_key(key)))
    }

    /// Python's `random.randint(min, max)`.
    pub fn draw(&mut self, range: Range) -> i64 {
        // Drawing again keeps all secrets equally likely; a remainder would not.
        loop {
            let index = self.bits(range.size().ilog2() + 1);
            if index < range.size() {
                return Candidates::from(range).nth(index);
            }
        }
    }

    /// Python's `random.getrandbits(count)`: the low word comes first, and a
    /// part word gives its high bits.
    fn bits(&mut self, count: u32) -> u128 {
        (0..count).step_by(32).fold(0, |bits, done| {
            let word = self.0.next_u32() >> 32_u32.saturating_sub(count - done);
            bits | u128::from(word) << done
        })
    }
}
