//! What a check is worth.

use std::ops::Sub;

use derive_more::{Add, Display, Sum};
use serde::{Deserialize, Serialize, Serializer};

/// Counted in hundredths, so that sums are exact.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Add, Sum, Display, Deserialize,
)]
#[display("{}", self.number())]
#[serde(try_from = "f64")]
pub struct Points(u64);

impl Points {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(100);

    pub fn number(self) -> f64 {
        self.0 as f64 / 100.0
    }

    /// As large a part of these points as `part` is of `whole`, to the nearest hundredth.
    pub fn share(self, part: Self, whole: Self) -> Self {
        Self((self.0 * part.0 + whole.0 / 2).checked_div(whole.0).unwrap_or(0))
    }

    /// Reads a number with either decimal mark.
    pub fn read(typed: &str) -> Option<Self> {
        typed.replace(',', ".").parse::<f64>().ok()?.try_into().ok()
    }
}

impl TryFrom<f64> for Points {
    type Error = &'static str;

    fn try_from(points: f64) -> Result<Self, Self::Error> {
        match (0.0..=1000.0).contains(&points) {
            true => Ok(Self((points * 100.0).round() as u64)),
            false => Err("points are a number from 0 to 1000"),
        }
    }
}

/// Never less than nothing.
impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// Whole points are written as integers.
impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_u64(self.0 / 100),
            _ => serializer.serialize_f64(self.number()),
        }
    }
}
