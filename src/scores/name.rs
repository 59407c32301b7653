//! A player's name.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use crate::text;

/// Why some text is not a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("a name has 1 to {} characters", Name::LONGEST)]
    Length,
    #[error("a name cannot hold control characters")]
    Control,
}

/// A name in any script: trimmed, in NFC, and safe to print. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    text: Arc<str>,
    player: Player,
}

/// What all spellings of a name share: `ada` and `Ada` are one player.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(Arc<str>);

impl Name {
    /// The most characters in a name.
    pub const LONGEST: usize = 32;

    pub fn player(&self) -> &Player {
        &self.player
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(typed: &str) -> Result<Self, NameError> {
        let name: String = text::trim(typed).nfc().collect();
        let is_invisible =
            |c: char| c.is_whitespace() || c.general_category() == GeneralCategory::Format;
        if name.chars().count() > Self::LONGEST || name.chars().all(is_invisible) {
            Err(NameError::Length)
        } else if name.contains(text::is_control) {
            Err(NameError::Control)
        } else {
            Ok(Self {
                player: Player(name.nfd().default_case_fold().collect::<String>().into()),
                text: name.into(),
            })
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

/// Remembers names already read, since a score file repeats a few very often.
#[derive(Debug, Default)]
pub struct Names(foldhash::HashMap<String, Name>);

impl Names {
    const MOST: usize = 10_000;

    pub fn read(&mut self, text: &str) -> Result<Name, NameError> {
        if let Some(name) = self.0.get(text) {
            return Ok(name.clone());
        }
        let name: Name = text.parse()?;
        if self.0.len() < Self::MOST {
            self.0.insert(text.to_owned(), name.clone());
        }
        Ok(name)
    }
}
