//! Text that stays text in a spreadsheet.

/// Joins `cells`, quoting any that some spreadsheet might split.
pub fn join(cells: &[String], delimiter: u8) -> String {
    let delimiter = char::from(delimiter);
    let quote = |cell: &String| {
        if cell.contains([delimiter, ',', ';', '"']) {
            format!("\"{}\"", cell.replace('"', "\"\""))
        } else {
            cell.clone()
        }
    };
    cells.iter().map(quote).collect::<Vec<_>>().join(&delimiter.to_string())
}

/// Looking past apostrophes lets text that starts with one survive as well.
fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// An apostrophe keeps a spreadsheet from running the cell as a formula.
pub fn guard(cell: String) -> String {
    if looks_like_formula(&cell) { format!("'{cell}") } else { cell }
}

/// Undoes [`guard`].
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| looks_like_formula(text)).unwrap_or(cell)
}
