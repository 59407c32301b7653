//! How output looks: drawn, coloured and wrapped, or words only.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal};

use anstyle::{AnsiColor, Style};

use crate::engine::Range;
use crate::play::words;

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();
pub const NOTICE: Style = AnsiColor::Yellow.on_default();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Longer lines are hard to read, however wide the terminal.
const WIDEST: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Words only, for pipes and screen readers.
    Plain,
    /// Drawings, with colour unless the user turned it off.
    Drawn { colour: bool },
}

impl Look {
    /// The best look that standard output can show.
    pub fn detect() -> Self {
        if !io::stdout().is_terminal() || env::var_os("TERM").is_some_and(|term| term == "dumb") {
            return Self::Plain;
        }
        let choice = anstream::AutoStream::choice(&io::stdout());
        Self::Drawn { colour: choice != anstream::ColorChoice::Never }
    }

    /// The columns to fill now, since a window can be resized; `None` for plain.
    pub fn width(self) -> Option<usize> {
        (self != Self::Plain).then(|| {
            let size = terminal_size::terminal_size_of(io::stdout());
            size.map_or(80, |(width, _)| usize::from(width.0).min(WIDEST))
        })
    }

    pub fn paint(self, style: Style, text: impl Display) -> String {
        match self {
            Self::Drawn { colour: true } => format!("{style}{text}{style:#}"),
            _ => text.to_string(),
        }
    }

    /// "a · b", or "a, b" for a screen reader.
    pub fn join(self, parts: &[String]) -> String {
        parts.join(if self == Self::Plain { ", " } else { " · " })
    }

    /// "1–100", or "1 to 100" for a screen reader.
    pub fn range(self, range: Range) -> String {
        match self {
            Self::Plain => words::range(range),
            Self::Drawn { .. } => words::dashed(range.min(), range.max()),
        }
    }

    /// A bar of up to `cells` cells for `part` of `whole`; nothing for plain.
    pub fn bar(self, part: u128, whole: u128, cells: usize) -> String {
        let filled = (part * cells as u128 / whole.max(1)) as usize;
        match self {
            Self::Plain => String::new(),
            Self::Drawn { .. } if filled == 0 && part > 0 => self.paint(ACCENT, "▏"),
            Self::Drawn { .. } => self.paint(ACCENT, "█".repeat(filled)),
        }
    }
}

/// Breaks `text` at spaces into lines of at most `width` columns.
pub fn wrap(text: &str, width: usize) -> String {
    let options = textwrap::Options::new(width).break_words(false);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}
