//! What every page is set in, and the pieces that several share.

use std::fmt::Display;

use axum::response::{IntoResponse, Response};
use maud::{Markup, html};
use serde::Deserialize;
use unicode_width::UnicodeWidthStr;

use crate::engine::Range;
use crate::play::{Choice, words};
use crate::scores::Order;
use crate::web::base::{REFRESH, framed};

/// A wider name gets smaller letters, since none is ever cut short.
const LONG_NAME: usize = 14;

/// How a page that refreshes itself is shown.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct View {
    /// A page that keeps reloading is hard to use with a screen reader.
    pub paused: bool,
    pub by: Order,
    /// Whether a list goes on to its last player.
    pub all: bool,
    /// The round to show, in place of the latest.
    pub round: Option<usize>,
}

impl View {
    pub fn refreshing(self, page: Markup) -> Response {
        ((!self.paused).then_some(REFRESH), page).into_response()
    }

    pub(super) fn address(self, path: &str) -> String {
        let by = if self.by == Order::Mean { "by=mean&" } else { "" };
        let round = self.round.map(|number| format!("round={number}&")).unwrap_or_default();
        let all = if self.all { "&all=true" } else { "" };
        format!("{path}?{by}{round}paused={}{all}", self.paused)
    }

    pub(super) fn pause_link(self, path: &str) -> Markup {
        html! {
            a href=(Self { paused: !self.paused, ..self }.address(path)) {
                @if self.paused { "Resume updates" } @else { "Pause updates" }
            }
        }
    }
}

/// The part of the site that a page belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Play,
    Liar,
    Reverse,
    Scores,
    Class,
    Teacher,
}

/// A whole page of the game's site.
pub fn frame(section: Section, title: &str, content: Markup) -> Markup {
    let links = [
        (Section::Play, "/", "Play"),
        (Section::Liar, "/liar", "Liar"),
        (Section::Reverse, "/reverse", "Reverse"),
        (Section::Scores, "/scores", "Scores"),
    ];
    let nav = html! { nav { @for (place, address, label) in links {
        a href=(address) aria-current=[(place == section).then_some("true")] { (label) }
    } } };
    let class = if matches!(section, Section::Scores | Section::Class) { "wide" } else { "" };
    framed(title, class, nav, content)
}

/// The level's name, range, attempts and odds.
pub fn headline(choice: Choice) -> Markup {
    html! { p.facts { strong { (choice.title()) } " · " (choice.facts(span).join(" · ")) } }
}

pub fn span(range: Range) -> String {
    words::dashed(range.min(), range.max())
}

/// A player's name, in its own direction.
pub fn name(name: &impl Display) -> Markup {
    let name = name.to_string();
    html! { bdi.long[name.width() > LONG_NAME] { (name) } }
}

/// Phones show no minus sign on the numeric keypad.
pub fn keyboard(range: Range) -> &'static str {
    if range.min() < 0 { "text" } else { "numeric" }
}
