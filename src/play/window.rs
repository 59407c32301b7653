//! The stretch of numbers that a number line shows.

use super::words;
use crate::engine::{Candidates, Game, Range};

/// The window for the start of `game`, and then after each turn.
///
/// A window starts as the whole range. On a wide range the candidates would soon
/// be thinner than a line, so it zooms in whenever they fall to a tenth of it.
pub fn windows(game: &Game) -> Vec<Range> {
    let mut window = game.rules().range();
    let mut windows = vec![window];
    for turn in game.turns() {
        let left = stretch(turn.after).map_or(1, Range::size);
        for closer in [turn.before, turn.after].into_iter().filter_map(stretch) {
            if window.size() > Range::USUAL.size() && left * 10 <= window.size() {
                window = closer;
            }
        }
        windows.push(window);
    }
    windows
}

/// The window for the next guess.
pub fn window(game: &Game) -> Range {
    windows(game).pop().unwrap_or(game.rules().range())
}

/// The number line in words: "51–100, 50 left".
pub fn caption(game: &Game) -> String {
    let candidates = game.candidates();
    let left = words::left(candidates, &words::dashed(candidates.lowest(), candidates.highest()));
    if window(game) == game.rules().range() { left } else { left + ", zoomed in" }
}

fn stretch(candidates: Candidates) -> Option<Range> {
    Range::new(candidates.lowest(), candidates.highest()).ok()
}
