//! Aligned columns, measured in screen cells so that CJK and emoji line up.

use unicode_width::UnicodeWidthStr;

use super::look::{self, Look};

#[derive(Clone, Copy, Debug)]
pub enum Align {
    Left,
    Right,
}

/// Lays out `rows`, indented. A last cell that does not fit wraps within its column.
pub fn table(look: Look, aligns: &[Align], rows: &[impl AsRef<[String]>]) -> String {
    let widest = |column: usize| rows.iter().map(|row| width(&row.as_ref()[column])).max();
    let widths: Vec<usize> = (0..aligns.len()).filter_map(widest).collect();
    let indent: usize = widths
        .iter()
        .rev()
        .skip(1)
        .map(|width| width + 2)
        .sum::<usize>()
        + 2;
    let room = look.width().and_then(|width| width.checked_sub(indent));
    let lines = rows.iter().map(|row| {
        let mut line = String::new();
        for (column, cell) in row.as_ref().iter().enumerate() {
            let padding = " ".repeat(widths[column] - width(cell));
            line += &match (aligns[column], room) {
                (Align::Left, Some(room @ 12..)) if column + 1 == aligns.len() => {
                    let cell = look::wrap(cell, room);
                    format!("  {}", cell.replace('\n', &format!("\n{:indent$}", "")))
                }
                (Align::Left, _) => format!("  {cell}{padding}"),
                (Align::Right, _) => format!("  {padding}{cell}"),
            };
        }
        line.trim_end().to_owned()
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// The screen cells that `cell` takes, not counting its styles.
pub fn width(cell: &str) -> usize {
    anstream::adapter::strip_str(cell)
        .map(UnicodeWidthStr::width)
        .sum()
}
