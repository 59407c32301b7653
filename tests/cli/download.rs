//! Who is who in a download, as `--list` shows it, and what is asked when that is unclear.

use std::fs;
use std::process::{Command, Stdio};

use crate::homework::{Files, check, with, zip};
use crate::sandbox::{Outcome, Sandbox};

const GAME: &[u8] = b"import random\ninput()";

fn games<'a>(paths: &[&'a str]) -> Vec<(&'a str, &'a [u8])> {
    paths.iter().map(|&path| (path, GAME)).collect()
}

/// The lines of the list, with single spaces, apart from its heading.
fn list(sandbox: &Sandbox, args: &str) -> Vec<String> {
    let outcome = sandbox.run(&format!("check --list {args}"), "");
    let lines = outcome.exits(0).stdout.lines().skip(1).filter(|line| !line.trim().is_empty());
    lines.map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

/// The list begins so, from a folder and from its zip.
#[track_caller]
fn assert_list(files: Files, flags: &str, expected: &[&str]) {
    let sandbox = with(&[("hw.zip", &zip(files))]);
    files.iter().for_each(|(name, bytes)| sandbox.write(&format!("hw/{name}"), bytes));
    for download in ["hw", "hw.zip"] {
        let lines = list(&sandbox, &format!("{download} {flags}"));
        let fits = lines.iter().zip(expected).all(|(line, start)| line.starts_with(start));
        assert!(fits && lines.len() >= expected.len(), "{download}: {lines:#?}");
    }
}

#[track_caller]
fn assert_asks(paths: &[&str], words: &[&str]) {
    let sandbox = with(&[("hw.zip", &zip(&games(paths)))]);
    sandbox.run("check hw.zip --out results", "").exits(2).warns(words);
    assert!(!sandbox.path("results").exists());
}

fn sample(name: &str) -> Sandbox {
    with(&[("hw.zip", &fs::read(format!("tests/data/downloads/{name}.zip")).unwrap())])
}

#[test]
fn a_real_moodle_gives_the_same_with_folders_and_without() {
    let expected = [
        "Ada Lovelace 24 guess.py",
        "Dee Text 23 onlinetext.txt",
        "Eve Draft 22 guess.py",
        "Zoë OMüller 2 25 guess.py",
        "小明 王 18 guess.py",
        "5 students",
    ];
    assert_eq!(list(&sample("moodle-plain"), "hw.zip"), expected);
    assert_eq!(list(&sample("moodle-flat"), "hw.zip"), expected);
    assert_eq!(
        list(&sample("moodle-blind"), "hw.zip")[4..],
        ["Participant 6 onlinetext.txt", "5 students"]
    );
}

#[test]
fn the_way_back_is_kept() {
    let teams = zip(&[
        ("Default group_assignsubmission_file/x.sh", b""),
        ("T_1_assignsubmission_file/x.sh", b""),
    ]);
    let canvas =
        zip(&[("ann_7_text.html", b""), ("ann_7_70_x.sh", b""), ("group_3_103_9003_x.sh", b"")]);
    let rows = check(&with(&[("a.zip", &teams), ("b.zip", &canvas)]), "a.zip b.zip");
    let facts = rows.iter().map(|row| {
        ["platform", "id", "attachment", "is_group"].map(|key| row.0[key].to_string()).join(" ")
    });
    let expected = [
        r#""Moodle" "" null true"#,
        r#""Moodle" "1" null true"#,
        r#""Canvas" "7" "70" false"#,
        r#""Canvas" "103" "9003" false"#,
    ];
    assert_eq!(Vec::from_iter(facts), expected);
}

#[test]
fn only_the_latest_attempt_counts() {
    let lines = list(&sample("blackboard"), "hw.zip");
    assert_eq!(lines[..3], ["aash aash guess.py", "bbirch bbirch guess.py", "2 students"]);
    assert!(lines.contains(
        &"Game_aash_attempt_2026-03-02-09-00-00_guess.py is from an earlier attempt".into()
    ));
    assert_eq!(lines.iter().filter(|line| line.ends_with("receipt")).count(), 3);
    let expected = [
        "Ann Ash 70001 guess.py",
        "Bo Birch 70002 guess.py",
        "2 students",
        "Left out",
        "70001-5001 - Ann Ash - Mar 2, 2026 900 AM/guess.py is from an earlier attempt",
        "index.html is no student's work",
    ];
    assert_eq!(list(&sample("brightspace"), "hw.zip"), expected);
}

#[test]
fn a_name_that_happens_to_fit_is_not_canvas() {
    let attempts = [
        "HW_3_1001_attempt_2026-03-02-09-00-00_a.py",
        "HW_3_a_1001_attempt_2026-03-02-09-00-00_a.py",
    ];
    assert_list(&games(&attempts), "", &["1001 1001 a.py", "a_1001 a_1001 a.py", "2 students"]);
    for other in ["lab_1_20261002_guess.py", "lab_1_20261002_bo.py"] {
        assert_list(
            &games(&["lab_1_20261001_guess.py", other]),
            "",
            &["lab_1_20261001", "lab_1_20261002"],
        );
    }
    assert_list(&games(&["ann/hw_1_2_x.py", "bo/lab_3_4_y.py"]), "", &["ann hw_1", "bo lab_3"]);
    let capitals = ["lab_1_20261001_a.py", "lab_1_20261002_b.py", "Lab_1_20261003_c.py"];
    assert_list(&games(&capitals), "", &["lab_1_20261001", "lab_1_20261002", "Lab_1_20261003"]);
    assert_list(&games(&["hw_2026_10_03/ann/x.py", "hw_2026_10_03/bo/x.py"]), "", &["ann", "bo"]);
    assert_asks(&["p_1_2026_a/ann/x.py", "p_1_2026_a/bo/x.py", "q_2_2026_a/cy/x.py"], &["gives 3"]);

    let three = zip(&games(&["dice.py", "highlow.py", "rps.py"]));
    let class = ["a_1_5_x.zip", "b_2_6_x.zip", "c_3_7_x.zip", "d_4_8_x.zip"];
    assert_list(&class.map(|name| (name, &*three)), "", &["a 1", "b 2", "c 3", "d 4"]);

    let named = ["lab_1_20261001_x.py", "lab_1_20261002_x.py", "ann_1_2_x.py", "bo_3_4_x.py"];
    let sandbox = with(&games(&named));
    assert!(list(&sandbox, &named[..2].join(" "))[1].starts_with(named[1]));
    assert!(list(&sandbox, &named[2..].join(" "))[1].starts_with("bo 3"));
}

#[test]
fn a_students_number_is_not_taken_for_a_second_upload() {
    assert_list(
        &games(&["guess-1001.py", "guess.py"]),
        "--assignment classic",
        &["guess ", "guess-1001"],
    );
    assert_asks(&["mon/guess-1001.py", "mon/guess-1002.py", "tue/guess-1003.py"], &["gives 3"]);
}

#[test]
fn a_game_inside_a_virtual_environment_is_found() {
    let paths = ["ann/venv/lib/y.py", "ann/venv/x.py", "bo/box/pyvenv.cfg", "venv/lib/z.py"];
    assert_list(&games(&paths), "", &["ann x.py", "bo No program", "2 students"]);
}

#[test]
fn wrappers_and_sections_are_seen_through() {
    let (one, two) = (zip(&games(&["ann/x.py", "bo/x.py"])), zip(&games(&["cy/x.py"])));
    let two_rows = ["ann x.py", "bo x.py", "2 students"];
    assert_list(&[("a.zip", &zip(&[("b.zip", &one)]))], "", &two_rows);
    assert_list(&[("a.zip", &one), ("rubric.pdf", b"")], "", &two_rows);
    assert_list(
        &[("Section A.zip", &one), ("period2.zip", &two)],
        "",
        &["ann", "bo", "cy", "3 students"],
    );
    assert_list(
        &games(&["period1/ann.py", "period2/ann/x.py"]),
        "",
        &["period1/ann ann.py", "period2/ann x.py"],
    );
    let groups = ["Red/A_1_assignsubmission_file/x.py", "Blue/B_2_assignsubmission_file/x.py"];
    assert_list(&games(&groups), "", &["A 1 x.py", "B 2 x.py", "2 students"]);
}

#[test]
fn what_is_unclear_is_asked_and_can_be_answered() {
    let days = ["mon/ann/x.py", "mon/bo/x.py", "tue/cy/x.py"];
    let readings = [
        "mon/ann/x.py, mon/bo/x.py",
        "--students '*' gives 2 students: mon, tue",
        "--students '*/*' gives 3 students: ann, bo, cy",
    ];
    assert_asks(&days, &readings);
    assert_list(&games(&days), "--students */*/", &["ann", "bo", "cy", "3 students"]);
    assert_list(&games(&days), "--students t*", &["tue", "1 student", "Left out", "mon/ann/x.py"]);
    assert_list(&games(&["guess.py", "guess(1).py"]), "", &["guess ", "guess(1) ", "2 students"]);
    assert_asks(
        &["mon/ann.py", "mon/bo.py", "tue/ann.py", "tue/bo.py"],
        &["'*/*' gives 4 students"],
    );
    let late = ["a/x.py", "b/x.py", "c/x.py", "d/x.py", "late/di.py", "late/flo.py"];
    assert_asks(&late, &["late/di.py, late/flo.py", "--students '*' --students 'late/*' gives 6"]);
    assert_asks(
        &["ann/x.py", "late/bo/x.py", "late/cy/x.py"],
        &["--students '*' --students 'late/*' gives 3"],
    );
    let rooms =
        ["A/pc1", "A/pc2", "A/pc3", "B/pc1", "B/pc2", "B/pc3"].map(|it| format!("{it}/x.py"));
    assert_asks(&rooms.each_ref().map(String::as_str), &["gives 6 students"]);
    let sandbox = with(&[("hw/ann.py", GAME)]);
    sandbox.run("check hw --students x/*", "").exits(2).warns(&["no path", "--students"]);
    sandbox.run("check hw --students [", "").exits(2).warns(&["--students ["]);
}

#[test]
fn two_games_in_a_row_raise_a_question_unless_something_tells_which_counts() {
    assert_asks(&["ann/one.py", "ann/two.py", "bo/x.py"], &["'*' gives 2 students: ann, bo"]);
    for (own, flags, row) in [
        (
            ["guess.py", "two.py"],
            "--assignment classic",
            "ann guess.py guess.py was taken as the game, and not two.py",
        ),
        (["x.py", "old/x.py"], "", "ann x.py"),
        (["x.py", "test_x.py"], "", "ann x.py"),
        (["random_words.py", "pom.xml"], "", "ann random_words.py"),
    ] {
        let paths = own.map(|path| format!("ann/{path}"));
        assert_list(
            &games(&[&paths[0], &paths[1], "bo/guess.py"]),
            flags,
            &[row, "bo", "2 students"],
        );
    }
    assert_list(
        &games(&["ann/pom.xml", "ann/src/a.py", "ann/src/b.py", "bo/x.py"]),
        "",
        &["ann", "bo"],
    );
    let helped: Files = &[
        ("ann/main.py", b"import game"),
        ("ann/game.py", GAME),
        ("bo.py", b"import lib"),
        ("lib.py", GAME),
    ];
    for flags in ["", "--students *"] {
        assert_list(helped, flags, &["ann main.py", "bo bo.py", "2 students"]);
    }
    assert_list(
        &games(&["guess.py", "bo.py"]),
        "--assignment classic",
        &["bo", "guess", "2 students"],
    );
}

#[test]
fn a_lone_document_among_plain_files_gets_a_row() {
    let files: Files =
        &[("ann.py", GAME), ("ann_report.pdf", b""), ("bo.py", GAME), ("cy_report.pdf", b"")];
    assert_list(files, "", &["ann", "bo", "cy_report No program", "3 students"]);
}

#[test]
fn what_lies_beside_a_game_is_left_out_and_named() {
    let video = vec![0; 60 << 20];
    let files: Files = &[
        ("README.txt", b""),
        ("class/ann/demo.mp4", &video),
        ("class/ann/x.py", GAME),
        ("class/bo/spare.zip", b"PK"),
        ("class/bo/x.py", GAME),
        ("class/cy/box/lib/guess.py", GAME),
        ("class/cy/box/pyvenv.cfg", b""),
        ("class/cy/x.py", GAME),
        ("class/di/hw.7z", b""),
    ];
    let rows = [
        "ann x.py Left out: \"demo.mp4\" is too large",
        "bo x.py Left out: \"spare.zip\" is damaged",
        "cy x.py",
        "di \"hw.7z\"",
    ];
    assert_list(files, "", &rows);
    let sandbox = with(&[(
        "hw.zip",
        &zip(&[("a/x.sh", b"echo mine"), ("a/l -> /etc", b""), ("b/x.rar", b"")]),
    )]);
    let rows = check(&sandbox, "hw.zip");
    rows[0].printed("mine");
    rows[1].has("runs", "unknown", "send a zip");
    sandbox
        .run("check hw.zip --out results", "")
        .warns(&["left out: a/l is a link"])
        .says(&["a: Left out"]);
}

#[test]
fn a_tar_gz_is_unpacked() {
    let sandbox = with(&[("ann/x.sh", b"echo mine"), ("hw/bo/x.sh", b""), ("hw/cy.tgz", b"no")]);
    let mut tar = Command::new("tar");
    tar.args(["czf", "hw/ann.tar.gz", "ann"]).current_dir(sandbox.path(""));
    assert!(tar.status().unwrap().success());
    let rows = check(&sandbox, "hw");
    assert_eq!(rows[0].text("student"), "ann");
    rows[0].printed("mine");
    rows[2].has("runs", "unknown", "damaged");
}

#[test]
fn a_tar_gz_of_several_members_is_read_to_its_end() {
    let sandbox = with(&games(&["ann/x.py", "bo/x.py"]));
    for script in [
        "tar cf all ann bo; (head -c 1536 all | gzip; tail -c +1537 all | gzip) >hw.tar.gz",
        "(tar cz ann; tar cz bo) >hw.tar.gz",
    ] {
        assert!(
            Command::new("sh")
                .args(["-c", script])
                .current_dir(sandbox.path(""))
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(list(&sandbox, "hw.tar.gz"), ["ann x.py", "bo x.py", "2 students"]);
    }
}

#[test]
fn too_many_files_are_refused_as_such() {
    let names = Vec::from_iter((0..200_100).map(|number| format!("{number}/")));
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    names.iter().for_each(|name| {
        zip.add_directory(name, zip::write::SimpleFileOptions::default()).unwrap()
    });
    let sandbox = with(&[("hw.zip", &zip.finish().unwrap().into_inner())]);
    sandbox.run("check hw.zip", "").exits(2).warns(&["hw.zip", "200,000 files"]);
}

#[test]
fn odd_names_lose_no_student() {
    let long = format!("{}_1_assignsubmission_file_x.sh", "é".repeat(124));
    let sandbox = with(&[(
        "hw.zip",
        &zip(&[(&long, b"echo mine"), ("B_2_assignsubmission_file_x.sh", b"")]),
    )]);
    check(&sandbox, "hw.zip")[1].printed("mine");

    let long = format!("a/{}.sh", "é".repeat(200));
    sandbox.write("hw.zip", zip(&[(&long, b"echo mine"), ("b/x.sh", b"")]));
    check(&sandbox, "hw.zip --out results")[0].printed("mine");

    // Two names in Shift-JIS, whose first letter ends in the byte of a backslash.
    let mut bytes = zip(&games(&["@\\ann.py", "@\\bo/x.py"]));
    for at in Vec::from_iter(memchr::memmem::find_iter(&bytes, b"@\\")) {
        bytes[at] = 0x95;
    }
    assert_eq!(
        list(&with(&[("hw.zip", &bytes)]), "hw.zip"),
        ["ò\\ann ò\\ann.py", "ò\\bo x.py", "2 students"]
    );
}

#[test]
#[ignore = "needs python3"]
fn pasted_code_is_marked() {
    let page = b"<html><head><title>import random</title></head><body>\n  <h1>Game: Ann</h1>\n  <div>\n    \
        <p>import random<br>if 1 &lt; 2:</p>\n<p>&nbsp; &nbsp; print(<b>&quot;mine&quot;</b>)</p>\n  </div></body></html>";
    let sandbox = with(&[("hw/ann_1_text.html", page), ("hw/bo_2_text.html", b"<p>Sorry.</p>")]);
    let rows = check(&sandbox, "hw");
    rows[0].printed("mine");
    rows[1].has("runs", "fail", "no program");
}

#[test]
fn a_temporary_folder_without_room_is_named_once() {
    let sandbox =
        with(&[("hw.zip", &zip(&[("a/x.sh", &[b'#'; 3 << 20]), ("b/x.sh", &[b'#'; 3 << 20])]))]);
    // A limit on the size of files stands in for a full disk.
    for blocks in [1, 4096] {
        let script =
            format!("ulimit -f {blocks}; exec {} check hw.zip", env!("CARGO_BIN_EXE_guess"));
        let mut shell = Command::new("sh");
        let outcome = Outcome::of(
            shell
                .args(["-c", &script])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .current_dir(sandbox.path("")),
            b"",
        );
        assert_eq!(
            outcome.exits(2).warns(&["the temporary folder", "TMPDIR"]).stderr.lines().count(),
            1
        );
    }
}

#[test]
fn a_path_on_the_students_own_machine_is_no_fault() {
    let sandbox = with(&[
        ("hw/a.sh", b"echo mine > ~/Desktop/scores && cat ~/Desktop/scores"),
        ("hw/b.sh", b"echo 1 > '/Users/bo/scores'"),
        ("hw/c.sh", b"echo 1 > 'C:/Users/cy/scores'"),
    ]);
    let rows = check(&sandbox, "hw");
    rows[0].printed("mine");
    rows[1..].iter().for_each(|row| row.has("runs", "unknown", "outside its own folder"));
}
