//! What a student is told: the line that a fault points at, and what a crash means.

use std::fs;

use crate::homework::{GAME, check, checked, table, with};
use crate::sandbox::{Sandbox, assert_in_order};

/// Some Pythons import the real `random` as they start, so this forgets it first.
const IMPORTS_ITSELF: &str = "import sys
if __name__ == '__main__': sys.modules.pop('random', None)
import random
random.randint(1, 9) # here";

/// Each program's error is on the line that ends in a comment, and is explained in these words.
#[track_caller]
fn assert_explained(programs: &[(&str, &str, &str)]) {
    let sandbox = Sandbox::new();
    for (place, (file, text, _)) in programs.iter().enumerate() {
        sandbox.write(&format!("hw/s{place:03}/{file}"), text);
    }
    let rows = check(&sandbox, "hw");
    assert_eq!(rows.len(), programs.len());
    for (row, (file, text, words)) in rows.iter().zip(programs) {
        row.has("runs", "fail", words);
        let line = 1 + text.lines().position(|line| line.ends_with(" here")).unwrap();
        let expected = serde_json::json!({"file": file, "line": line});
        assert_eq!(row.check("runs").0["where"], expected, "{text}");
    }
}

#[test]
#[ignore = "needs python3"]
fn pythons_commonest_crashes_are_explained() {
    assert_explained(&[
        ("a.py", "def f():\n  return '1' < 2 # here\nf()", "int(input(...))"),
        ("a.py", "\"\"\"\n\n\"\"\"\nprint('It was ' + 5) # here", "str(...)"),
        ("a.py", "\nrandom.randint(1, 9) # here", "not imported"),
        ("a.py", "secret = 1\nprint(secert) # here", "spelling"),
        ("a.py", "x = 1\nif x # here\n  pass", "end with a colon"),
        ("a.py", "\nprint(int('1') # here\nx = 1", "no partner"),
        ("a.py", "if 1:\nprint(1) # here", "spaces at the start"),
        ("a.py", "\nprint 'Hi' # here", "Python 2"),
        ("a.py", "\nprint(“Hi”) # here", "curly quotes"),
        ("b (1).py", "\nprint(“Hi”) # here", "curly quotes"),
        ("random.py", IMPORTS_ITSELF, "Rename your file"),
        ("a.py", "import random\nrandom.randint(9, 1) # here", "ValueError: empty range"),
    ]);
}

#[test]
#[ignore = "needs gcc, node and a JDK"]
fn so_are_those_of_other_languages() {
    let java = |body: &str| {
        format!(
            "public class Main {{\n public static void main(String[] a) {{\n {body} // here\n }} }}"
        )
    };
    assert_explained(&[
        ("ann.java", &java("new Scanner(System.in);"), "import java.util"),
        ("ann.java", &java("int x = 1"), "semicolon"),
        (
            "ann.java",
            &java("new java.util.Random().nextInt(9); Integer.parseInt(\"x\");"),
            "whole number",
        ),
        ("a.c", "int main() {\n return guess; // here\n}", "does not know that name"),
        ("a.c", "int main() {\n char *s = “Hi”; // here\n}", "curly quotes"),
        ("a.js", "const n = 1;\nn = 2; // here", "with let"),
    ]);
}

fn faulty() -> String {
    crate::homework::faulty() + "# </ol><script>\u{1b}[2J\n"
}

#[test]
fn a_fault_points_at_the_line_that_printed_its_text() {
    let line = 1 + GAME.lines().position(|line| line.contains("Too low.")).unwrap();
    let sandbox = with(&[("guess.sh", faulty().as_bytes())]);
    let sentence = format!("This was printed by line {line} of guess.sh:");
    let outcome = sandbox.run("check --assignment classic guess.sh", "");
    outcome.says(&[
        "the assignment \"classic\"",
        "--assignment",
        &sentence,
        &format!("  > {line} | "),
    ]);

    let results = sandbox.run("check --assignment classic --format gradescope guess.sh", "").stdout;
    assert!(
        results.contains(&sentence)
            && !results.contains("\"hidden\"")
            && !results.contains("seeded")
    );
    let row = &check(&sandbox, "--assignment classic guess.sh")[0];
    assert_eq!(row.check("out-of-range").0["where"]["line"], line);
    assert!(row.check("win").0["where"].is_null());

    sandbox.write("guess.sh", faulty() + "never() { echo 'Too low.'; }");
    assert!(
        check(&sandbox, "--assignment classic guess.sh")[0].check("out-of-range").0["where"]
            .is_null()
    );
}

#[test]
fn the_page_ends_with_the_students_own_source_as_text() {
    let sandbox = with(&[("ann.sh", faulty().as_bytes()), ("bo.sh", b"# Bo's own")]);
    sandbox.run("check --assignment classic ann.sh bo.sh --out out", "").exits(1);
    let page = sandbox.read("out/feedback/ann-sh.html");
    let parts = [
        "9 of 10",
        "The requirements",
        "Uses a loop",
        "What works",
        "What to mend",
        "href=\"#file0-line",
        "Your code",
        "id=\"file0-line",
        "&lt;script&gt;",
    ];
    assert_in_order(&page, &parts);
    let page = page.replace("data-verdict=\"fail\"", "");
    for absent in ["<script", "\u{1b}", "Bo's own", "fail"] {
        assert!(!page.contains(absent), "{absent}");
    }
    assert!(!sandbox.read("out/index.html").contains("fail"));
}

#[test]
#[ignore = "needs python3"]
fn pasted_rounds_hold_the_mark_for_the_teacher() {
    let program = |name| fs::read(format!("tests/programs/classic/{name}.py")).unwrap();
    let sandbox =
        with(&[("hw/a/guess.py", &program("no-loop")), ("hw/b/guess.py", &program("ok"))]);
    let rows = check(&sandbox, "--assignment classic hw --out out");
    assert_eq!(rows[0].text("verdict"), "pass");
    assert!(rows[1].0["pasted_rounds"].is_null());
    for page in ["out/index.html", "out/feedback/a.html"] {
        assert_in_order(&sandbox.read(page), &["Uses a loop", "printed from 6 places"]);
    }
    let rows = table(&sandbox.read("out/marks.csv"));
    assert_eq!([&rows[0]["total"], &rows[1]["total"]], ["", "10"]);
}

#[test]
#[ignore = "needs python3 and g++"]
fn advice_fits_the_language_and_the_file() {
    let fixed = "secret = 42\nwhile (it := int(input('Guess 1-100: '))) != secret:\n  \
                 print('Too low' if it < secret else 'Too high')\nprint('Correct!')";
    let reverse = "print('Think of a number from 1 to 100, and I will guess it.')\n\
                   while input('Is it 50? (h/l/c) ') != 'c': pass";
    let files =
        [("hw/a.cpp", "@author Sam\nint main() {}"), ("hw/b.py", fixed), ("hw/c.py", reverse)];
    let sandbox = with(&files.map(|(name, text)| (name, text.as_bytes())));
    let rows = check(&sandbox, "hw");
    rows[0].has("runs", "fail", "stray");
    rows[1].has("random", "fail", "no fixed seed");
    rows[2].has("runs", "unknown", "do the guessing itself");
    for wrong in ["curly", "srand", "--answer"] {
        assert!(rows.iter().all(|row| !row.0.to_string().contains(wrong)), "{wrong}");
    }
}

#[test]
fn the_class_page_says_once_that_no_range_was_read() {
    let silent = GAME.replace(" between 1 and 100", "");
    let files = [("a.sh", &*silent), ("b.sh", &*format!("{silent}\n"))];
    let page = checked("required = ['random']", &files).read("results/index.html");
    assert_in_order(&page, &["No range could be read from 2 programs", "--min", "--max"]);
    assert_eq!(page.matches("--min").count(), 1);
}

#[test]
#[ignore = "needs python3"]
fn the_example_for_students_is_true() {
    let page = fs::read_to_string("docs/homework.md").unwrap();
    let block = |kind| page.split(kind).nth(1).unwrap().split("```").next().unwrap();
    let game = block("```python\n");
    let sandbox = with(&[("guess.py", game.as_bytes())]);
    let outcome = sandbox.run("check guess.py", "");
    assert_in_order(&outcome.exits(1).stdout, &Vec::from_iter(block("```text\n").split("...\n")));
    sandbox.write("guess.py", game.replace("randint(0, 100)", "randint(1, 100)"));
    sandbox.run("check guess.py", "").exits(0);
}
