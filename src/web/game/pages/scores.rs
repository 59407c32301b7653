//! The leaderboards, sized for a projector.

use maud::{Markup, html};

use super::frame::{Section, View, frame, name};
use crate::play::scores;
use crate::scores::{Board, Order, RANKED};
use crate::text::capital;

const PATH: &str = "/scores";

pub fn page(boards: Result<[Board; RANKED.len()], String>, view: View) -> Markup {
    let content = html! {
        div.heading {
            h1 { "Leaderboard" }
            p {
                @for (by, label) in [(Order::Best, "Best win"), (Order::Mean, "Mean score")] {
                    a href=(View { by, ..view }.address(PATH)) aria-current=[(by == view.by).then_some("true")] {
                        (label)
                    }
                }
                @if view.all { a href=(View { all: false, ..view }.address(PATH)) { "Top ten" } }
                (view.pause_link(PATH))
            }
        }
        @match boards {
            Err(why) => p.notice { "The score file cannot be read. " (why) },
            Ok(boards) if boards.iter().all(|board| board.entries.is_empty()) => {
                p.lead { (scores::nobody_yet(view.by, None)) }
                p { a.button href="/" { "Play a game" } }
            }
            Ok(boards) => div.boards.by-mean[view.by == Order::Mean] {
                @for board in boards.iter().filter(|board| !board.entries.is_empty()) { (table(board, view)) }
            },
        }
    };
    frame(Section::Scores, "Leaderboard", content)
}

fn table(board: &Board, view: View) -> Markup {
    let (headings, rows) = scores::board_cells(board);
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
                        tr { @for (cell, class) in row.iter().zip(&classes) { td class=(class) { @if class == "name" { (name(cell)) } @else { (cell) } } } }
                    }
                }
            }
            @if let Some(more) = scores::more(board) {
                a.facts href=(View { all: true, ..view }.address(PATH)) { (more) }
            }
        }
    }
}
