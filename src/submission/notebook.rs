//! A Jupyter notebook as one Python script.

use regex_lite::Captures;
use serde_json::Value;

use crate::text::pattern;

/// The cells that begin with `%%` and still hold Python.
const PYTHON_CELL: &str = r"^%%(time|capture|writefile|file|prun|python)";

/// The lines that only Jupyter knows, and the long strings in which a line may look like one.
const JUPYTER: &str = concat!(
    r#"(?m)(?<string>(?s:""".*?"""|'''.*?'''))|^(?<indent>[ \t]*)(?:"#,
    r"%time +(?<timed>.+)|(?<variable>\w+) *= *[!%].*",
    r"|%+[a-z]\w*(?: .*)?|![^=\n].*|pip install .*|\?+[\w.]+|[\w.]+\?+)$",
);

/// The code of its cells, in order; `None` if it is no notebook.
pub fn script(notebook: &str) -> Option<String> {
    let notebook: Value = serde_json::from_str(notebook).ok()?;
    let cells = notebook["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code");
    let code = cells.map(|cell| match &cell["source"] {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        whole => whole.as_str().unwrap_or_default().to_owned(),
    });
    let is_python = |cell: &str| !cell.starts_with("%%") || pattern(PYTHON_CELL).is_match(cell);
    let cells = code.filter(|cell| is_python(cell.trim_start()));
    Some(cells.map(|cell| pattern(JUPYTER).replace_all(&cell, plain).into_owned() + "\n").collect())
}

fn plain(line: &Captures) -> String {
    let part = |name| line.name(name).map(|part| part.as_str());
    match (part("indent"), part("timed"), part("variable")) {
        (None, ..) => line[0].to_owned(),
        (Some(indent), Some(timed), _) => format!("{indent}{timed}"),
        (Some(indent), _, Some(variable)) => format!("{indent}{variable} = []"),
        (Some(indent), ..) => format!("{indent}pass"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jupyters_own_commands_become_python() {
        for (cell, expected) in [
            ("if x:\n  %time play(1)", "if x:\n  play(1)\n"),
            ("! ls\n!ls\nfiles = !ls -a", "pass\npass\nfiles = []\n"),
            ("random.randint?\n??input", "pass\npass\n"),
            ("\n%%bash\necho hi", ""),
            ("%%time\nplay()", "pass\nplay()\n"),
            ("x = (a\n % b\n != c)", "x = (a\n % b\n != c)\n"),
            ("print(\"\"\"\nReady?\n\"\"\")", "print(\"\"\"\nReady?\n\"\"\")\n"),
        ] {
            let notebook = serde_json::json!({"cells": [{"cell_type": "code", "source": cell}]});
            assert_eq!(script(&notebook.to_string()).unwrap(), expected);
        }
    }
}
