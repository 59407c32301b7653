//! From a download to marks: whose files are whose, what is refused, and what comes out.
//! Most programs here only print a word, which shows what was run and with which files.

use std::fs;

use crate::homework::{Files, GAME, Row, check, with, zip};
use crate::sandbox::{Sandbox, assert_in_order};

/// Each row's student and file, the same from a folder as from its zip.
#[track_caller]
fn assert_layout(files: Files, expected: &[&str]) {
    let sandbox =
        with(&[("hw.zip", &zip(files)), ("my.toml", b"required = []\nfile = 'guess.sh'")]);
    files.iter().for_each(|(name, bytes)| sandbox.write(&format!("hw/{name}"), bytes));
    for download in ["hw", "hw.zip"] {
        let rows = check(&sandbox, &format!("--assignment my.toml {download}"));
        let row = |row: &Row| format!("{}: {}", row.text("student"), row.text("file"));
        assert_eq!(Vec::from_iter(rows.iter().map(row)), expected, "{download}");
    }
}

#[test]
fn each_student_gets_one_row_in_every_layout() {
    assert_layout(
        &[("a_1_10_guess-1.sh", b""), ("a_1_11_z.sh", b""), ("b_LATE_2_12_text.html", b"")],
        &["a: guess-1.sh", "b: "],
    );
    assert_layout(
        &[
            ("A B_1_assignsubmission_file_/in/here/x.sh", b""),
            ("A B_1_assignsubmission_onlinetext_/onlinetext.html", b""),
            ("A B_2_assignsubmission_file_y.sh", b""),
            ("C_3_assignsubmission_file/z.zip", &zip(&[("p/Guess.SH", b""), ("p/a.sh", b"")])),
        ],
        &["A B: in/here/x.sh", "A B: y.sh", "C: Guess.SH"],
    );
    assert_layout(
        &[
            ("class/hw-a/play.sh", b". ./lib.sh"),
            ("class/hw-a/lib.sh", b"echo a long helper with rand in it"),
            ("class/hw-a/.github/classroom/run.json", b""),
            ("class/hw-b/bonus.sh", b"echo rand"),
            ("class/hw-b/mine.sh", b""),
            ("class/hw-c/README.md", b""),
            ("__MACOSX/class/._hw-a", b""),
        ],
        &["hw-a: play.sh", "hw-b: mine.sh", "hw-c: "],
    );
    assert_layout(
        &[
            ("a.sh", b". ./lib.sh # not b.sh "),
            ("a_flowchart.pdf", b""),
            ("b.sh", b""),
            ("c.docx", b""),
            ("d.zip", &zip(&[("x.sh", b"")])),
            ("lib.sh", b""),
            ("README.md", b""),
        ],
        &["a: a.sh", "b: b.sh", "c: ", "d: x.sh"],
    );
}

#[test]
fn a_folder_that_is_one_project_is_one_submission() {
    assert_layout(&[("x.sh", b""), ("plan.docx", b""), ("art/logo.png", b"")], &["hw: x.sh"]);
    assert_layout(
        &[
            ("x.sh", b""),
            ("test_x.sh", b""),
            ("old/x.sh", b""),
            ("w/w.pdf", b""),
            ("a_26_01_05.png", b""),
        ],
        &["hw: x.sh"],
    );
    assert_layout(
        &[("guess.sh", b""), ("second.sh", b"")],
        &["guess: guess.sh", "second: second.sh"],
    );
    assert_layout(&[("src/x.sh", b""), ("tests/test_x.sh", b"")], &["hw: src/x.sh"]);
}

#[test]
fn no_student_vanishes_into_another() {
    let game: &[u8] = b"read x; rand";
    assert_layout(
        &[
            ("a.sh", b"# with b.zip and c/x.sh\ncat 'c/x.sh' 'b.zip'"),
            ("a (1).sh", game),
            ("a-marie.docx", b""),
            ("a_extra.sh", b""),
            ("b.zip", &zip(&[("x.sh", b"")])),
            ("c/x.sh", b""),
            ("d.py", b"'''\nimport e\n'''\nimport numbers"),
            ("e.txt", b"import random"),
            ("Makefile", b""),
            ("numbers.py", b"input(random)"),
        ],
        &[
            "a: a.sh",
            "a (1): a (1).sh",
            "a-marie: ",
            "b: x.sh",
            "c: x.sh",
            "d: d.py",
            "e: e.txt",
            "numbers: numbers.py",
        ],
    );
    assert_layout(
        &[
            ("g.csv", b""),
            ("1/a_1_1_x.sh", b""),
            ("1/b_2_2_x.sh", b""),
            ("2/c_3_3_x.sh", b""),
            ("2/d_4_4_x.sh", b""),
        ],
        &["a: x.sh", "b: x.sh", "c: x.sh", "d: x.sh"],
    );
    assert_layout(
        &[("hw_1_26_a.sh", b""), ("hw_1_26_b.sh", b""), ("hw_1_26_c.sh", b"")],
        &["hw_1_26_a: hw_1_26_a.sh", "hw_1_26_b: hw_1_26_b.sh", "hw_1_26_c: hw_1_26_c.sh"],
    );
    assert_layout(
        &[
            ("a/x.sh", b""),
            ("a/Screenshot_20261201_101500_x.jpg", b""),
            ("a/p_1_1_x.jpg", b""),
            ("a/p_2_2_x.jpg", b""),
            ("b/x.sh", b""),
            ("b/marks.csv", b""),
            ("b/.written.json", b""),
        ],
        &["a: x.sh", "b: x.sh"],
    );
    assert_layout(
        &[("a_computer.sh", b""), ("b.sh", b"")],
        &["a_computer: a_computer.sh", "b: b.sh"],
    );
    let sandbox = with(&[("in/hw.zip", &zip(&[("a/x.sh", b""), ("b/", b"")]))]);
    check(&sandbox, "in")[1].has("runs", "fail", "no files");
}

#[test]
fn a_test_or_a_stub_is_not_the_game() {
    let game: &[u8] = b"read x; rand";
    assert_layout(
        &[
            ("a/play.sh", game),
            ("a/test_play.sh", b". ./play.sh"),
            ("b/main.sh", b"# rand, read"),
            ("b/play.sh", game),
            ("c/hw.zip", &zip(&[("x.sh", b"longer")])),
            ("c/hw-1.zip", &zip(&[("x.sh", b"")])),
        ],
        &["a: play.sh", "b: play.sh", "c: hw-1.zip/x.sh"],
    );
}

#[test]
fn a_choice_that_is_not_evident_is_told() {
    let sandbox =
        with(&[("c/a/one.sh", b"echo rand read"), ("c/a/two.sh", b""), ("c/b/one.sh", b"")]);
    let notes =
        |args| Vec::from_iter(check(&sandbox, args).iter().map(|row| row.0["note"].clone()));
    assert_eq!(notes("c"), ["one.sh was taken as the game, and not two.sh.", ""]);
    assert_eq!(
        notes("--assignment cs50p c/b"),
        ["There is no game.py, so one.sh was taken as the game."]
    );
}

#[test]
fn a_bad_submission_is_refused_alone() {
    let names = Vec::from_iter((0..5001).map(|number| format!("e/{number}.txt")));
    let (large, mut nested) = (vec![0; 51 << 20], zip(&[("x.sh", b"")]));
    (0..11).for_each(|_| nested = zip(&[("x.zip", &nested)]));
    let escaping = zip(&[("..\\..\\x.sh", b"")]);
    let mut files: Vec<(&str, &[u8])> = vec![
        ("a/x.zip", b"PK\x03\x04 cut short"),
        ("b/../z/x.sh", b"echo not mine"),
        ("c/x.sh -> /dev/zero", b""),
        ("d/x.txt", &large),
        ("f/x.zip", &nested),
        ("g/x.zip", &escaping),
        ("../h.sh", b""),
        ("i/x.sh", b"echo the checksum is of other text"),
        ("z/x.sh", b"echo mine"),
    ];
    files.extend(names.iter().map(|name| (name.as_str(), &b""[..])));
    let mut bytes = zip(&files);
    let entry = memchr::memmem::find(&bytes, b"i/x.sh").unwrap();
    bytes[entry + 12] ^= 1;
    let rows = check(&with(&[("hw.zip", &bytes)]), "hw.zip");
    let reasons = [
        "damaged",
        "leads out",
        "is a link",
        "50 MB",
        "5000 files",
        "10 zips",
        "leads out",
        "leads out",
        "damaged",
    ];
    assert_eq!(rows.len(), reasons.len() + 1);
    rows.iter().zip(reasons).for_each(|(row, reason)| row.has("runs", "unknown", reason));
    rows[reasons.len()].printed("mine");

    let sandbox = with(&[("hw/a.sh", b"echo mine"), ("hw/b.sh", b""), ("hw.zip", b"")]);
    std::os::unix::fs::symlink("a.sh", sandbox.path("hw/c.sh")).unwrap();
    let rows = check(&sandbox, "hw hw.zip");
    rows[0].printed("mine");
    rows[2].has("runs", "unknown", "is a link");
    rows[3].has("runs", "unknown", "damaged");
}

#[test]
fn no_name_leads_out_of_the_working_folder() {
    let sandbox =
        with(&[("hw/a_1_2_..", b"#!/bin/sh"), ("hw/a_1_3_n.txt", b""), ("hw/b_2_4_x.sh", b"")]);
    std::os::unix::fs::symlink(".", sandbox.path("hw/loop")).unwrap();
    let rows = check(&sandbox, "hw");
    assert_eq!(rows.len(), 3);
    rows[0].has("runs", "unknown", "leads out of its folder");
}

#[test]
fn a_document_alone_is_no_program() {
    let sandbox = with(&[("hw/a/essay.docx", b"PK"), ("hw/b/game.rar", b"")]);
    let rows = check(&sandbox, "hw/a/essay.docx hw");
    rows[0].has("runs", "fail", "no program handed in");
    rows[1].has("runs", "fail", "no program handed in");
    rows[2].has("runs", "unknown", "game.rar");
}

#[test]
fn in_a_flat_folder_each_gets_their_own_files_and_no_classmates() {
    let sandbox = with(&[
        ("hw/a.sh", b". ./lib.sh\necho $(ls); : 'best.txt'"),
        ("hw/lib.sh", b"cat 'own.txt' >/dev/null"),
        ("hw/own.txt", b""),
        ("hw/b.sh", b"cat 'best.txt' # not 'own.txt'"),
        ("hw/best.txt", b"1"),
        ("hw/random.py", b""),
    ]);
    for args in ["hw", "hw/a.sh hw/b.sh"] {
        let rows = check(&sandbox, args);
        rows[0].printed("a.sh lib.sh own.txt");
        rows[1].has("runs", "unknown", "several programs");
    }
    check(&sandbox, "hw/a.sh")[0].printed("a.sh best.txt lib.sh own.txt");
}

fn marked_class() -> Sandbox {
    let faulty = GAME.replace("-lt 1 ]", "-lt 0 ]").replace("Too low.", "Too low. <script>");
    let sandbox = with(&[
        ("hw/correct_1_1_guess.sh", GAME.as_bytes()),
        ("hw/=faulty_LATE_2_2_guess.sh", faulty.as_bytes()),
        ("hw/twin_3_3_guess.sh", faulty.as_bytes()),
        ("hw/zoë_4_4_guess.sh", b"printf 'Password: '; read -r word; kill -SEGV $$"),
    ]);
    let assignment = "range = [1, 100]\nrequired = ['win', 'out-of-range']\noptional = ['score-file']\n\
                      by_hand = ['Neat, clear']\n[points]\nwin = 2.5\nscore-file = 3\nreplay = 0.1";
    sandbox.write("my.toml", assignment);
    sandbox
        .run("check --assignment my.toml hw --out hw/out", "")
        .exits(1)
        .says(&["4.6 of 7.6", "marks.csv"]);
    sandbox
}

#[test]
fn the_marks_follow_the_points() {
    let marks = marked_class().read("hw/out/marks.csv");
    assert_in_order(
        &marks,
        &[
            "\u{feff}student,id,late,points,pending,max,verdict,file,runs,win,out-of-range,replay,score-file,",
            ",\"Neat, clear\",total,out_of\r\n'=faulty,2,yes,3.6,0,7.6,fail,guess.sh,pass,pass,fail,pass,absent,",
            ",,3.6,7.6\r\ncorrect,1,no,4.6,0,7.6,pass,",
            ",,3.6,7.6\r\nzoë,4,no,0,7.6,7.6,unknown,",
            ",,,7.6\r\n",
        ],
    );
}

#[test]
fn the_pages_say_what_each_reader_needs() {
    let sandbox = marked_class();
    let page = sandbox.read("hw/out/feedback/faulty-2.html");
    assert_in_order(
        &page,
        &["3.6 of 7.6", "Neat", "What works", "0 is out of range", "&lt;script&gt;", "Try this"],
    );
    let page = (page + &sandbox.read("hw/out/feedback/zoë-4.html")).replace("href=\"#", "");
    for absent in ["<script", "twin", "correct", "--answer", "href", "src="] {
        assert!(!page.contains(absent), "{absent}");
    }
    assert_in_order(
        &sandbox.read("hw/out/index.html"),
        &[
            "Look at these first",
            "feedback/zoë-4.html",
            "--answer",
            "commonest",
            "Guesses out of range",
            "2 students",
            "correct",
        ],
    );
}

#[test]
fn a_second_run_replaces_only_what_nobody_has_touched() {
    let sandbox = with(&[("hw/a.sh", b""), ("hw/b.sh", b""), ("hw/c.sh", b"")]);
    let run = || sandbox.run("check hw --out hw/out", "");
    run().exits(1);
    run().exits(1);
    assert_eq!(sandbox.read("hw/out/marks.csv").lines().count(), 4);
    for file in ["hw/out/marks.csv", "hw/out/feedback/a.html"] {
        let typed = sandbox.read(file) + "Well done";
        sandbox.write(file, &typed);
        run().exits(2).warns(&[file, "another folder with --out"]);
        assert_eq!(sandbox.read(file), typed);
        fs::remove_file(sandbox.path(file)).unwrap();
    }
    run().exits(1);
    assert_eq!(check(&sandbox, "hw --out hw/other").len(), 3);
}
