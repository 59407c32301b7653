//! A player's name.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::text;

/// Why some text is not a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("a name has 1 to {} characters", Name::LONGEST)]
    Length,
    #[error("a name cannot hold control characters")]
    Control,
}

/// A name in any script: trimmed, in NFC, and safe to print.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name(String);

impl Name {
    /// The most characters in a name.
    pub const LONGEST: usize = 32;
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(typed: &str) -> Result<Self, NameError> {
        let name: String = text::trim(typed).nfc().collect();
        if !(1..=Self::LONGEST).contains(&name.chars().count()) {
            Err(NameError::Length)
        } else if name.contains(text::is_control) {
            Err(NameError::Control)
        } else {
            Ok(Self(name))
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
