//! Homework in each language. These need its tools, so they run only when asked for.

use crate::homework::{Files, check, rows, with, zip};
use crate::sandbox::Outcome;

const PYTHON: &str = include_str!("../data/class/guess.py");
const C: &str = include_str!("../data/class/guess.c");

/// Each student's name, id, lateness, file name and file.
fn mixed_class() -> Vec<(&'static str, u32, bool, &'static str, Vec<u8>)> {
    let roll = "int roll(void) { return rand() % 100 + 1; }";
    let project = zip(&[
        ("hw/guess.c", C.replace(roll, "#include \"dice.h\"").as_bytes()),
        ("hw/dice.h", b"int roll(void);"),
        ("hw/dice.c", format!("#include <stdlib.h>\n{roll}").as_bytes()),
    ]);
    vec![
        ("python", 101, false, "guess.py", PYTHON.into()),
        ("python", 101, false, "flowchart.pdf", b"%PDF".into()),
        ("helper", 102, false, "guess-1.py", PYTHON.replace("random", "dice").into()),
        ("helper", 102, false, "dice-1.py", b"from random import randint".into()),
        ("zero", 103, true, "hw3.py", PYTHON.replace("guess < 1", "guess < 0").into()),
        ("cplusplus", 104, true, "guess.cpp", include_bytes!("../data/class/guess.cpp").into()),
        ("java", 105, false, "Guess-2.java", include_bytes!("../data/class/Guess.java").into()),
        ("zipped", 106, false, "hw.zip", project.clone()),
        ("broken", 107, false, "guess.c", C.replace("play[20];", "play[20]").into()),
        ("essay", 108, false, "guess.docx", b"PK".into()),
        ("damaged", 109, false, "hw.zip", project[..project.len() / 2].into()),
    ]
}

fn assert_marks(name: impl Fn(&str, u32, bool, &str) -> String, expected: &str) {
    let class = mixed_class();
    let names = Vec::from_iter(class.iter().map(|one| name(one.0, one.1, one.2, one.3)));
    let files = Vec::from_iter(names.iter().zip(&class).map(|(name, one)| (&**name, &*one.4)));
    let sandbox = with(&[("submissions.zip", &zip(&files))]);
    sandbox.run("check --assignment classic submissions.zip --out results", "").exits(1);
    assert_eq!(
        sandbox.read("results/marks.csv"),
        format!("\u{feff}{}", expected.replace('\n', "\r\n"))
    );
}

#[test]
#[ignore = "needs python3, gcc, g++ and a JDK"]
fn a_canvas_zip_gives_the_expected_marks() {
    let name = |name: &str, id, late, file: &str| {
        format!("{name}_{}{id}_{}_{file}", if late { "LATE_" } else { "" }, 9000 + file.len())
    };
    assert_marks(name, include_str!("../data/class/canvas.csv"));
}

#[test]
#[ignore = "needs python3, gcc, g++ and a JDK"]
fn a_moodle_zip_gives_the_expected_marks() {
    let name = |name: &str, id, _, file: &str| {
        format!(
            "{}{} Student_{id}_assignsubmission_file_/{file}",
            name[..1].to_uppercase(),
            &name[1..]
        )
    };
    assert_marks(name, include_str!("../data/class/moodle.csv"));
}

/// The first file prints "mine", as one student's folder and when it is named.
#[track_caller]
fn assert_runs(files: Files) {
    let sandbox = with(&[("class/other/x.sh", b"")]);
    files.iter().for_each(|(name, bytes)| sandbox.write(&format!("class/one/{name}"), bytes));
    check(&sandbox, "class")[0].printed("mine");
    check(&sandbox, &format!("class/one/{}", files[0].0))[0].printed("mine");
}

#[test]
#[ignore = "needs python3 and node"]
fn scripts_run_however_they_were_saved() {
    let notebook = br##"{"cells": [{"cell_type": "markdown", "source": ["# My game"]},
        {"cell_type": "code", "source": ["%matplotlib inline\n", "!pip install x\n", "import word"]},
        {"cell_type": "code", "source": "print(word.WORD)"}]}"##;
    assert_runs(&[("game.ipynb", notebook), ("word.py", b"WORD = 'mine'")]);
    let wide = Vec::from_iter("\u{feff}print('mine')".encode_utf16().flat_map(u16::to_le_bytes));
    assert_runs(&[("game.py.txt", &wide)]);
    assert_runs(&[
        ("-game.py", b"# coding: cp1252\r\n'\xc1'\r\nprint(open('data/w').read())"),
        ("data/w", b"mine"),
    ]);
    assert_runs(&[("game.sh", b"if true\r\nthen echo mine\r\nfi\r\n")]);
    assert_runs(&[
        ("game.mjs", b"import word from 'word'; console.log(word)"),
        ("node_modules/word/index.js", b"module.exports = 'mine'"),
    ]);
}

#[test]
#[ignore = "needs gcc, g++ and a JDK"]
fn compiled_languages_are_built_with_their_helpers() {
    assert_runs(&[("a.c", b"#include <math.h>\nint puts(const char *);\nint main(int n) { puts(sqrt(n) ? \"mine\" : \"\"); }")]);
    assert_runs(&[
        ("a.cc", b"void say(); int main() { say(); }"),
        ("b.cpp", b"#include <cstdio>\n// for main()\nvoid say() { puts(\"mine\"); }"),
    ]);
    assert_runs(&[
        ("my.game-1.rs", b"mod word; fn main() { word::say() }"),
        ("word.rs", b"pub fn say() { println!(\"mine\") }"),
    ]);
    assert_runs(&[
        ("src/hw/game/Main.java", b"package hw.game; public class Main { public static void main(String[] a) { hw.util.Word.say(); } }"),
        ("src/hw/util/Word.java", b"package hw.util; public class Word { public static void say() { System.out.print(\"mine\"); } }"),
    ]);
    assert_runs(&[
        ("ada-1.java", "\u{feff}package hw; class First {} class Game { public static void main(String[] a) { Word.say(); } }".as_bytes()),
        ("Helpers.java", b"package hw; class Other {} class Word { static void say() { System.out.print(\"mine\"); } }"),
    ]);
}

#[test]
#[ignore = "needs gcc and a JDK"]
fn a_build_that_fails_says_why() {
    let sandbox = with(&[
        ("hw/a.c", b"int main() {\n  int x\n  return y;\n}"),
        ("hw/b.c", b"void say(); int main() { say(); }"),
        ("hw/c.java", b"public class Main {\n  int x = y;\n  int z = w; public static void main(String[] a) {} }"),
        ("hw/d.rs", b"fn main() {\n let x: u8 = \"\"; }"),
        ("hw/e.c", b"#include <graphics.h>\nint main() {}"),
    ]);
    let built = check(&sandbox, "hw");
    built[0].has("runs", "fail", "does not compile: a.c:3:3: error: expected");
    built[1].has("runs", "fail", "undefined reference to `say'");
    built[2].has("runs", "fail", "does not compile: Main.java:2: error: cannot find symbol");
    built[3].has("runs", "fail", "mismatched types");
    built[4].has("runs", "unknown", "graphics.h");
    let bare =
        rows(&Outcome::of(sandbox.command("check --format json hw").env("PATH", "/none"), b""));
    for (row, tool) in bare.iter().zip(["gcc", "gcc", "javac", "rustc"]) {
        row.has("runs", "unknown", &format!("needs {tool}, which is not installed"));
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_gets_the_scratch_home() {
    let source = b"class A { public static void main(String[] a) { System.out.print(System.getProperty(\"user.home\")); } }";
    let sandbox = with(&[("A.java", source)]);
    for args in ["A.java", "-- java A.java"] {
        assert_eq!(check(&sandbox, args)[0].check("runs").text("transcript"), "~   <--");
    }
}

#[test]
#[ignore = "needs python3"]
fn cs50p_has_the_checks_that_its_text_sets() {
    let game = include_str!("../data/class/cs50p.py");
    let sandbox = with(&[
        ("hw/a/game.py", game.as_bytes()),
        (
            "hw/b/game.py",
            game.replace("positive(\"Level: \")", "int(input(\"Level: \"))").as_bytes(),
        ),
        (
            "hw/c/game.py",
            game.replace("(1, positive(\"Level: \"))", "(1, positive(\"Level: \") + 60)")
                .as_bytes(),
        ),
        (
            "hw/d/game.py",
            game.replace("number > 0", "True").replace("(1, pos", "(-9, pos").as_bytes(),
        ),
    ]);
    let rows = check(&sandbox, "--assignment cs50p hw");
    assert_eq!(rows[0].0["points"], 9, "{:?}", rows[0]);
    rows[1].has("opening", "fail", "crashes after cat");
    rows[2].has("random", "fail", "The secret can be 120");
    rows[3].has("opening", "fail", "\"0\" is accepted");
}

#[test]
#[ignore = "needs cargo, which fetches rand"]
fn a_learner_checks_the_rust_books_game_in_its_folder() {
    let game = include_str!("../data/class/book.rs");
    let manifest =
        b"[package]\nname = 'guessing_game'\nedition = '2024'\n[dependencies]\nrand = '0.8.5'";
    let sandbox =
        with(&[("Cargo.toml", manifest), ("src/main.rs", game.as_bytes()), ("target/x", b"")]);
    sandbox.run("check --assignment rust-book .", "").exits(0);
    assert!(!sandbox.path("Cargo.lock").exists() && !sandbox.path("target/debug").exists());

    let tells = game.replace(
        "    println!(\"Guess the",
        "println!(\"The secret number is: {secret}\");\nprintln!(\"Guess the",
    );
    let alone = with(&[("main.rs", tells.as_bytes())]);
    check(&alone, "--assignment rust-book main.rs")[0].has("secret-hidden", "fail", "");
    sandbox.write("src/main.rs", "fn main() { oops }");
    check(&sandbox, "Cargo.toml")[0].has("runs", "fail", "cannot find value `oops`");
}

#[test]
#[ignore = "needs a JDK"]
fn a_package_cannot_name_a_folder_outside() {
    let outside = tempfile::Builder::new().prefix("outside").tempdir().unwrap();
    let package = outside.path().display().to_string().replace('/', ".");
    let sandbox = with(&[("hw/A.java", format!("package {package}; class A {{}}").as_bytes())]);
    check(&sandbox, "hw")[0].has("runs", "fail", "does not compile");
    assert!(!outside.path().join("A.java").exists());
}

#[test]
#[ignore = "needs go"]
fn go_is_built_with_its_helpers_and_needs_no_seed() {
    let game = include_str!("../data/class/guess.go");
    let sandbox = with(&[
        ("hw/a/guess.go", game.as_bytes()),
        ("hw/b/guess.go", game.replace("guess < secret", "guess < secrets").as_bytes()),
        ("hw/c/main.go", b"package main\nfunc main() { say() }"),
        ("hw/c/say.go", b"package main\nfunc say() { panic(\"mine\") }"),
    ]);
    let rows = check(&sandbox, "hw");
    assert_eq!(rows[0].text("verdict"), "pass", "{:?}", rows[0]);
    rows[1].has("runs", "fail", "does not compile: guess.go:");
    rows[2].has("runs", "fail", "crashes before it asks anything: panic: mine");
}

#[test]
#[ignore = "needs cargo, which fetches rand"]
fn a_lone_rust_file_gets_the_rand_that_it_was_written_for() {
    let old =
        b"use rand::Rng; fn main() { rand::thread_rng().gen_range(1, 101); print!(\"mine\") }";
    check(&with(&[("old.rs", old)]), "old.rs")[0].printed("mine");
}

#[test]
#[ignore = "needs python3, gcc and node"]
fn what_works_on_a_students_own_computer_works_here() {
    assert_runs(&[("game.py", b"print(open('word.txt').read())"), ("Word.TXT", b"mine")]);
    assert_runs(&[("game.py", b"import word"), ("word.py", b"'\xe9'; print('mine')")]);
    let wide = Vec::from_iter("\u{feff}print('mine')".encode_utf16().flat_map(u16::to_le_bytes));
    assert_runs(&[("game.py", b"import word"), ("word.py", &wide)]);
    assert_runs(&[("game.py", b"import winsound\nwinsound.Beep(440, 100)\nprint('mine')")]);
    assert_runs(&[("game.js", b"import { EOL } from 'os';\nalert('mine')")]);
    let windows = b"#include <Windows.h>\n#include <conio.h>\n#include <stdio.h>\n\
        int main() { Sleep(1); clrscr(); puts(\"mine\"); }";
    assert_runs(&[("game.c", windows)]);
}

#[test]
#[ignore = "needs node and a JDK"]
fn what_cannot_run_here_is_not_the_students_fault() {
    let sandbox = with(&[
        ("hw/a/Program.cs", b"class Program { static void Main() {} }"),
        ("hw/b/game.js", b"document.write('Guess');"),
        ("hw/c/Game.java", b"void main() {\n IO.readln(\"Name? \");\n}"),
    ]);
    let rows = check(&sandbox, "hw");
    rows[0].has("runs", "unknown", "does not run C#");
    rows[1].has("runs", "unknown", "written for a web page");
    // It does run on Java 25.
    rows[2].has("runs", "unknown", "");
}

#[test]
#[ignore = "needs cargo"]
fn a_crate_that_is_not_listed_sends_the_student_to_the_manifest() {
    let sandbox = with(&[
        ("Cargo.toml", b"[package]\nname = 'hunt'\nedition = '2021'"),
        ("src/main.rs", b"use rand::Rng;\nfn main() {}"),
    ]);
    check(&sandbox, ".")[0].has("runs", "fail", "cargo add rand");
}
