//! What a host can say about a guess, and what it means.

use std::ops::RangeInclusive;

use super::range::Range;

/// The host's answer to a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feedback {
    /// The guess is the secret.
    Right,
    /// The secret is above the guess.
    TooLow(Closeness),
    /// The secret is below the guess.
    TooHigh(Closeness),
}

impl Feedback {
    /// The same direction, with nothing said about distance.
    pub(crate) fn direction(self) -> Self {
        match self {
            Self::Right => Self::Right,
            Self::TooLow(_) => Self::TooLow(Closeness::Untold),
            Self::TooHigh(_) => Self::TooHigh(Closeness::Untold),
        }
    }

    /// The secrets that would draw this feedback. The ends are `i128` because
    /// they may lie beyond the range, and so beyond `i64`.
    pub(super) fn secrets(self, guess: i64, range: Range) -> RangeInclusive<i128> {
        let guess = i128::from(guess);
        match self {
            Self::Right => guess..=guess,
            Self::TooLow(closeness) => {
                let (least, most) = closeness.distances(range).into_inner();
                guess + least..=guess + most
            }
            Self::TooHigh(closeness) => {
                let (least, most) = closeness.distances(range).into_inner();
                guess - most..=guess - least
            }
        }
    }

    /// Whether this is a true answer to `guess` when the secret is `secret`.
    pub(crate) fn fits(self, guess: i64, secret: i64, range: Range) -> bool {
        self.secrets(guess, range).contains(&secret.into())
    }
}

/// A guess, and what was said of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    pub guess: i64,
    pub feedback: Feedback,
}

impl Answer {
    /// Whether it is true when the secret is `secret`.
    pub(crate) fn fits(self, secret: i64, range: Range) -> bool {
        self.feedback.fits(self.guess, secret, range)
    }
}

/// How far a wrong guess is from the secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Closeness {
    /// The rules have no closeness words.
    Untold,
    /// Within 5% of the range's size, rounded down, and at least 1.
    Slightly,
    /// Neither slightly nor much.
    Plain,
    /// Beyond 25% of the range's size.
    Much,
}

impl Closeness {
    /// The distances that this word stands for. `Plain` has none on a tiny range.
    pub(crate) fn distances(self, range: Range) -> RangeInclusive<i128> {
        let size = range.size().cast_signed();
        let near = (size / 20).max(1);
        let far = (size / 4).max(near);
        match self {
            Self::Untold => 1..=size,
            Self::Slightly => 1..=near,
            Self::Plain => near + 1..=far,
            Self::Much => far + 1..=size,
        }
    }
}

/// The hint: whether the secret is even or odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    /// Divisible by two.
    Even,
    /// Not divisible by two.
    Odd,
}

impl Parity {
    pub(super) fn of(number: i64) -> Self {
        if number % 2 == 0 { Self::Even } else { Self::Odd }
    }
}
