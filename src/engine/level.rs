//! The named sets of rules.

use std::fmt;
use std::num::NonZeroU32;

use super::host::Host;
use super::ladder::Rung;
use super::range::Range;
use super::rules::{Attempts, Rules};

/// A level of the main game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Ten attempts, closeness words and the hint.
    Easy,
    /// Seven attempts and the hint.
    Medium,
    /// Five attempts and the hint.
    Hard,
    /// Seven attempts against a host that picks no secret.
    Devious,
    /// A ladder of ever wider ranges; its rules are those of the bottom rung.
    Adaptive,
    /// Rules of the player's own, starting from medium's.
    Custom,
}

impl Level {
    /// Every level, in the order of the menu.
    pub(crate) const ALL: &[Self] =
        &[Self::Easy, Self::Medium, Self::Hard, Self::Devious, Self::Adaptive, Self::Custom];

    /// The rules that the level starts with.
    #[must_use]
    pub fn rules(self) -> Rules {
        let usual = |attempts| Rules::new(Range::USUAL, Attempts::nearest(attempts));
        let hinted = |attempts| usual(attempts).with_hint_after(NonZeroU32::new(3));
        match self {
            Self::Easy => hinted(10).with_closeness(true),
            Self::Medium | Self::Custom => hinted(7),
            Self::Hard => hinted(5),
            Self::Devious => usual(7).with_host(Host::Devious),
            Self::Adaptive => Rung::default().rules(),
        }
    }

    /// The level's name, in lower case.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Devious => "devious",
            Self::Adaptive => "adaptive",
            Self::Custom => "custom",
        }
    }

    /// The level with this name, in any case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let mut levels = Self::ALL.iter().copied();
        levels.find(|level| level.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
