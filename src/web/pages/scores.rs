//! The leaderboards, sized for a projector.

use maud::{Markup, html};
use serde::Deserialize;

use super::{Section, frame};
use crate::play::scores as words;
use crate::scores::{Board, Order, RANKED};
use crate::text::capital;

/// How the boards are shown.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct View {
    pub by: Order,
    /// A page that keeps reloading is hard to use with a screen reader.
    pub paused: bool,
}

pub fn page(boards: Result<[Board; RANKED.len()], String>, view: View) -> Markup {
    let address = |by: Order, paused: bool| {
        let by = if by == Order::Mean { "mean" } else { "best" };
        format!("/scores?by={by}&paused={paused}")
    };
    let content = html! {
        div.heading {
            h1 { "Leaderboard" }
            p {
                @for (by, label) in [(Order::Best, "Best win"), (Order::Mean, "Mean score")] {
                    a href=(address(by, view.paused)) aria-current=[(by == view.by).then_some("true")] {
                        (label)
                    }
                }
                a href=(address(view.by, !view.paused)) {
                    @if view.paused { "Resume updates" } @else { "Pause updates" }
                }
            }
        }
        @match boards {
            Err(why) => p.notice { "The score file cannot be read. " (why) },
            Ok(boards) if boards.iter().all(|board| board.entries.is_empty()) => {
                p.lead { (words::nobody_yet(view.by, None)) }
                p { a.button href="/" { "Play a game" } }
            }
            Ok(boards) => div.boards.by-mean[view.by == Order::Mean] {
                @for board in boards.iter().filter(|board| !board.entries.is_empty()) { (table(board)) }
            },
        }
    };
    frame(Section::Scores, "Leaderboard", content)
}

fn table(board: &Board) -> Markup {
    let (headings, rows) = words::board_cells(board);
    let classes: Vec<String> =
        headings.iter().map(|text| text.to_lowercase().replace(' ', "-")).collect();
    html! {
        section.card {
            h2 { (capital(board.level)) }
            table {
                thead { tr {
                    @for (heading, class) in headings.iter().zip(&classes) { th class=(class) { (heading) } }
                } }
                tbody {
                    @for row in rows {
                        tr { @for (cell, class) in row.iter().zip(&classes) { td class=(class) { (cell) } } }
                    }
                }
            }
        }
    }
}
