//! Candidates drawn as SVG, whose attributes need no inline style.

use maud::{Markup, html};

use crate::engine::{Candidates, Range, Turn};
use crate::text::grouped;

/// Percent of the line that keeps one candidate among millions visible.
const THINNEST: f64 = 0.8;

/// What is left, with the ends of the line.
pub fn left(candidates: Candidates, window: Range) -> Markup {
    with_ends(block("left", candidates, window), window)
}

pub fn with_ends(bands: Markup, window: Range) -> Markup {
    html! {
        div.line aria-hidden="true" {
            svg { rect.track width="100%" height="100%" {} (bands) }
            span { (grouped(window.min())) }
            span { (grouped(window.max())) }
        }
    }
}

/// One turn: the candidates before and after it, and a mark at the guess.
pub fn turn(turn: Turn, window: Range) -> Markup {
    let bands =
        html! { (block("before", turn.before, window)) (block("left", turn.after, window)) };
    with_mark(bands, turn.guess, window)
}

pub fn with_mark(bands: Markup, guess: i64, window: Range) -> Markup {
    let mark = format!("{:.2}%", centre(guess, window));
    html! {
        svg aria-hidden="true" {
            rect.track width="100%" height="100%" {}
            (bands)
            line x1=(mark) x2=(mark) y1="-20%" y2="120%" {}
        }
    }
}

fn block(class: &str, candidates: Candidates, window: Range) -> Markup {
    band(class, candidates.lowest(), candidates.highest(), window)
}

pub fn band(class: &str, lowest: i64, highest: i64, window: Range) -> Markup {
    let start = percent(lowest, window);
    let end = percent(highest, window) + 100.0 / window.size() as f64;
    let width = (end - start).max(THINNEST);
    let x = start.min(100.0 - width).max(0.0);
    html! { rect class=(class) x=(format!("{x:.2}%")) width=(format!("{width:.2}%")) height="100%" {} }
}

pub fn centre(number: i64, window: Range) -> f64 {
    percent(number, window) + 50.0 / window.size() as f64
}

/// Where the slot of `number` begins.
fn percent(number: i64, window: Range) -> f64 {
    100.0 * number.abs_diff(window.min()) as f64 / window.size() as f64
}
