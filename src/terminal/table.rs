//! Aligned columns, measured in screen cells so that CJK and emoji line up.

use unicode_width::UnicodeWidthStr;

use super::look::{self, Look};

#[derive(Clone, Copy, Debug)]
pub enum Align {
    Left,
    Right,
}

/// Lays out `rows`, indented.
pub fn table(look: Look, aligns: &[Align], rows: &[impl AsRef<[String]>]) -> String {
    let widest = |column: usize| rows.iter().map(|row| width(&row.as_ref()[column])).max();
    let widths: Vec<usize> = (0..aligns.len()).filter_map(widest).collect();
    let indent: usize = widths.iter().rev().skip(1).map(|width| width + 2).sum::<usize>() + 2;
    let screen = look.width();
    let lines = rows.iter().map(|row| {
        let mut line = String::new();
        for (column, cell) in row.as_ref().iter().enumerate() {
            let padding = " ".repeat(widths[column] - width(cell));
            let is_last = column + 1 == aligns.len();
            line += &match (aligns[column], screen) {
                (Align::Left, Some(screen)) if is_last => last_cell(cell, indent, screen),
                (Align::Left, _) => format!("  {cell}{padding}"),
                (Align::Right, _) => format!("  {padding}{cell}"),
            };
        }
        line.trim_end().to_owned()
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Wraps within its column or, if that is too narrow, goes on lines of its own.
fn last_cell(cell: &str, column: usize, screen: usize) -> String {
    let room = screen.saturating_sub(column);
    let (start, indent) = if room >= width(cell).min(12) { ("  ", column) } else { ("\n     ", 5) };
    let wrapped = look::wrap(cell, screen.saturating_sub(indent));
    start.to_owned() + &wrapped.replace('\n', &format!("\n{:indent$}", ""))
}

/// Cuts `text` down to `room` screen cells, marking the cut.
pub fn shorten(text: &str, room: usize) -> String {
    let mut short = text.to_owned();
    if short.width() > room {
        while short.width() >= room && short.pop().is_some() {}
        short.push('…');
    }
    short
}

/// The screen cells that `cell` takes, not counting its styles.
pub fn width(cell: &str) -> usize {
    anstream::adapter::strip_str(cell).map(UnicodeWidthStr::width).sum()
}
