//! A player's name.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::Arc;

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use crate::text;

/// Why some text is not a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("a name has 1 to {} characters", Name::LONGEST)]
    Length,
    #[error("a name cannot hold control characters")]
    Control,
    #[error("a name has 1 to {} characters, not all of them invisible", Name::LONGEST)]
    Invisible,
}

/// A name in any script: trimmed, in NFC, and safe to print. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
#[display("{text}")]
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

    /// Reads a name from a file, which may hold some that can no longer be typed.
    pub fn stored(text: &str) -> Result<Self, NameError> {
        let name: String = text::trim(text).nfc().collect();
        if !(1..=Self::LONGEST).contains(&name.chars().count()) {
            return Err(NameError::Length);
        } else if name.contains(text::is_control) {
            return Err(NameError::Control);
        }
        // Phones curl apostrophes, and nobody can see what kind of space is in a name.
        let plain = name.replace(['’', '‘', 'ʼ'], "'").replace(is_unseen, "");
        let plain = Vec::from_iter(plain.split_whitespace()).join(" ");
        let player = Player(String::from_iter(plain.nfd().default_case_fold()).into());
        Ok(Self { player, text: name.into() })
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(typed: &str) -> Result<Self, NameError> {
        let is_mark = |c: char| c.general_category_group() == GeneralCategoryGroup::Mark;
        let name = Self::stored(typed)?;
        let is_blank = name.text.chars().all(|c| c.is_whitespace() || is_unseen(c) || is_mark(c));
        if is_blank { Err(NameError::Invisible) } else { Ok(name) }
    }
}

/// Beside the format characters, Hangul's fillers, the empty Braille cell, a joiner and the
/// variation selectors draw nothing.
fn is_unseen(c: char) -> bool {
    c.general_category() == GeneralCategory::Format
        || matches!(c, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{2800}' | '\u{34f}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// Remembers names already read, since a score file repeats a few very often.
#[derive(Debug, Default)]
pub struct Names(HashMap<String, Name>);

impl Names {
    const MOST: usize = 10_000;

    pub fn read(&mut self, text: &str) -> Result<Name, NameError> {
        if let Some(name) = self.0.get(text) {
            return Ok(name.clone());
        }
        let name = Name::stored(text)?;
        if self.0.len() < Self::MOST {
            self.0.insert(text.to_owned(), name.clone());
        }
        Ok(name)
    }
}
