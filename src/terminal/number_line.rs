//! What is left, as a drawing and in words.

use super::look::{ACCENT, FAINT, Look, NOTICE};
use super::table;
use crate::engine::{Candidates, Game, Range};
use crate::play::{window, words};
use crate::text::grouped;

const MOST_CELLS: usize = 50;
const FEWEST_CELLS: usize = 16;

/// The best that can be said of the numbers that one character stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    Candidate,
    Doubted,
    Out,
}

/// What a cell from one number to another shows of `candidates`.
pub fn cells(candidates: Candidates) -> impl Fn(i128, i128) -> Cell {
    move |from, to| candidates.between(from, to).map_or(Cell::Out, |_| Cell::Candidate)
}

/// The line to show before a guess in the main game, with its words beside it if they fit.
pub fn number_line(look: Look, game: &Game) -> String {
    let candidates = game.candidates();
    let Some(width) = look.width() else {
        return words::left(candidates, &words::ends(candidates)) + ".";
    };
    let (window, left) = (window::window(game), window::caption(game));
    // The layout goes by the window, so that the bar holds still from guess to guess.
    let [min, max, size] = [window.min().into(), window.max().into(), window.size().cast_signed()]
        .map(|number: i128| grouped(number).len());
    let longest_words = 2 * min.max(max) + size + 14;
    let is_roomy = width >= min + max + 2 + longest_words + 2 * FEWEST_CELLS;
    let room = if is_roomy { width - longest_words } else { width };
    let line = drawing(look, window, cells(candidates), room);
    let fits_beside = table::width(&line) + 3 + left.chars().count() <= width;
    format!("{line}{}{left}", if fits_beside { "   " } else { "\n" })
}

/// A line above its `label`; on a plain screen, the label alone.
pub fn above(look: Look, window: Range, cell: impl Fn(i128, i128) -> Cell, label: &str) -> String {
    match look.width() {
        Some(width) => format!("{}\n{label}", drawing(look, window, cell, width)),
        None => label.to_owned(),
    }
}

/// The bar, between the ends of the `window` if there is `room` for them.
fn drawing(look: Look, window: Range, cell: impl Fn(i128, i128) -> Cell, room: usize) -> String {
    let (min, max) = (grouped(window.min()), grouped(window.max()));
    let between =
        room.checked_sub(min.len() + max.len() + 2).filter(|&cells| cells >= FEWEST_CELLS);
    let count = between.unwrap_or(room).min(MOST_CELLS);
    let edge = |place: usize| {
        i128::from(window.min()) + (place as u128 * window.size() / count as u128).cast_signed()
    };
    let all = Vec::from_iter((0..count).map(|at| cell(edge(at), edge(at).max(edge(at + 1) - 1))));
    let runs = all.chunk_by(|a, b| a == b).map(|run| match run[0] {
        Cell::Candidate => look.paint(ACCENT, "█".repeat(run.len())),
        Cell::Doubted => look.paint(NOTICE, "▄".repeat(run.len())),
        Cell::Out => look.paint(FAINT, "░".repeat(run.len())),
    });
    let bar = String::from_iter(runs);
    if between.is_some() { format!("{min} {bar} {max}") } else { bar }
}
