//! What is left, as a drawing and in words.

use super::look::{ACCENT, FAINT, Look};
use crate::engine::{Candidates, Game, Range};
use crate::play::{window, words};

const MOST_CELLS: usize = 50;
const FEWEST_CELLS: usize = 16;

/// The line to show before a guess.
pub fn number_line(look: Look, game: &Game) -> String {
    let candidates = game.candidates();
    let Some(width) = look.width() else {
        return words::left(candidates, &words::ends(candidates)) + ".";
    };
    let window = window::window(game);
    let left = window::caption(game);

    // The layout goes by the window, so that the bar holds still from guess to guess.
    let (min, max) = (window.min().to_string(), window.max().to_string());
    let labels = min.len() + max.len() + 2;
    let longest_words = 2 * min.len().max(max.len()) + window.size().to_string().len() + 14;
    let cells = match width.saturating_sub(labels) {
        room if room >= longest_words + 2 * FEWEST_CELLS => room - longest_words,
        room => room,
    };
    if cells < FEWEST_CELLS {
        return format!("{}\n{left}", bar(look, candidates, window, width.min(MOST_CELLS)));
    }
    let cells = cells.min(MOST_CELLS);
    let fits_beside = labels + cells + 3 + left.chars().count() <= width;
    let gap = if fits_beside { "   " } else { "\n" };
    format!("{min} {} {max}{gap}{left}", bar(look, candidates, window, cells))
}

/// A cell is full if any number that it stands for is a candidate.
fn bar(look: Look, candidates: Candidates, window: Range, cells: usize) -> String {
    let edge = |cell: usize| {
        i128::from(window.min()) + (cell as u128 * window.size() / cells as u128).cast_signed()
    };
    let full: Vec<bool> = (0..cells)
        .map(|cell| candidates.between(edge(cell), edge(cell).max(edge(cell + 1) - 1)).is_some())
        .collect();
    let runs = full.chunk_by(|a, b| a == b).map(|run| {
        let (style, block) = if run[0] { (ACCENT, "█") } else { (FAINT, "░") };
        look.paint(style, block.repeat(run.len()))
    });
    runs.collect()
}
