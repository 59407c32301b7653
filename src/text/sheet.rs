//! Text that stays text in a spreadsheet.

/// Joins `cells`, quoting any that some spreadsheet might split.
pub fn join(cells: &[String], delimiter: u8) -> String {
    let delimiter = char::from(delimiter);
    let quote = |cell: &String| match cell.contains([delimiter, ',', ';', '"', '\t']) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.clone(),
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

/// Like [`guard`], for a name. A tab, which readers trim, keeps a spreadsheet from taking
/// `007`, `1e5`, `3/4` or `May 5` for a number and changing it.
pub fn guard_name(name: String) -> String {
    const MONTHS: &str = " january february march april may june july august september \
                          october november december";
    let lower = name.to_lowercase();
    let is_part_of_a_number = |word: &str| {
        let is_a_sign =
            ["e", "t", "a", "p", "am", "pm"].contains(&word) && !lower.starts_with(word);
        let is_a_month = word.len() >= 3 && MONTHS.contains(&format!(" {word}"));
        word.is_empty() || is_a_sign || is_a_month
    };
    let is_numeric = lower.contains(char::is_numeric)
        && lower.split(|c: char| !c.is_alphabetic()).all(is_part_of_a_number);
    let stays_the_same = name.parse::<u32>().is_ok_and(|number| number.to_string() == name);
    let is_a_truth_value = ["true", "false"].contains(&&*lower);
    let would_change = is_numeric && !stays_the_same || is_a_truth_value;
    if would_change && !looks_like_formula(&name) { format!("\t{name}") } else { guard(name) }
}
