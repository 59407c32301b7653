//! `guess export`. The Moodle sheets are a real Moodle's, and the zips' names are as it gave them.

use std::fs::File;
use std::io::Read;

use crate::homework::{BROKEN, GAME, SHORT, checked, faulty, marks, table, with, zip};
use crate::marking::Desk;
use crate::sandbox::{Outcome, Sandbox, assert_in_order};

const PLAIN: &str = include_str!("../data/downloads/moodle-plain.csv");
const TEAM: &str = include_str!("../data/downloads/moodle-team.csv");
const BLIND: &str = include_str!("../data/downloads/moodle-blind.csv");

const GRADEBOOK: &str = "Student,ID,SIS User ID,Section,Quiz (7),Guessing game (8),Current Score\n\
    ,,,,,Manual Posting,\n    Points Possible,,,,5.00,20.00,(read only)\n\
    \"Doe, Jane\",11,s1,A,4.50,,90\n\"Müller, Zoë\",12,s2,A,EX,,\n\"Roe, Al\",13,s3,A,,7.00,\n\"Poe, Ed\",14,s4,A,,9.00,\n";

fn moodle(students: &[(&str, &str)]) -> Sandbox {
    let names =
        Vec::from_iter(students.iter().map(|(who, _)| format!("{who}_assignsubmission_file/g.sh")));
    checked(SHORT, &Vec::from_iter(names.iter().zip(students).map(|(name, one)| (&**name, one.1))))
}

fn plain() -> Sandbox {
    moodle(&[
        ("Ada Lovelace_24", GAME),
        ("Zoë OMüller 2_25", &faulty()),
        ("小明 王_18", BROKEN),
        ("Eve Draft_22", GAME),
        ("Ivy Gone_9", BROKEN),
    ])
}

fn export(sandbox: &Sandbox, sheet: impl AsRef<[u8]>, flags: &str) -> Outcome {
    sandbox.write("sheet.csv", sheet);
    sandbox.run(&format!("export results sheet.csv {flags}"), "")
}

fn column(sandbox: &Sandbox, heading: &str) -> Vec<String> {
    table(&sandbox.read("results/upload/grades.csv"))
        .iter()
        .map(|row| row[heading].clone())
        .collect()
}

fn feedback(sandbox: &Sandbox) -> Vec<(String, String)> {
    let mut zip =
        zip::ZipArchive::new(File::open(sandbox.path("results/upload/feedback.zip")).unwrap())
            .unwrap();
    let count = zip.len();
    let file = |place| {
        let (mut file, mut bytes) = (zip.by_index(place).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().into_owned(), String::from_utf8_lossy(&bytes).into_owned())
    };
    (0..count).map(file).collect()
}

fn names(sandbox: &Sandbox) -> Vec<String> {
    feedback(sandbox).into_iter().map(|(name, _)| name).collect()
}

#[test]
fn a_worksheet_gets_the_finished_marks_and_no_other_row() {
    let sandbox = plain();
    let mut desk = Desk::at(&sandbox);
    desk.decide(
        "ada-lovelace-24",
        "comment=%3Da+%3C+b+%26+c%0D%0A%22Good%22&adjustment=%2B1&reason=Art",
    );
    export(&sandbox, PLAIN, "").exits(0).says(&[
        "3 of 8 rows",
        "undecided",
        "小明 王",
        "no submission",
        "Dee Text; Fay Nothing; Gus Seven; Hal Eight",
        "not in the sheet",
        "Ivy Gone",
        "the maximum",
        "Ada",
        "Draft (not submitted)",
        "Eve Draft",
        "1. results/upload/grades.csv",
        "first, and tick \"Allow updating records",
        "2. results/upload/feedback.zip",
    ]);
    let mut expected = table(PLAIN);
    expected[0].insert("Feedback comments".into(), "&#61;a &lt; b &amp; c<br>\"Good\"".into());
    let expected = [(0, "10.00"), (1, "6.67"), (4, "10.00")].map(|(row, grade)| {
        expected[row].insert("Grade".into(), grade.into());
        expected[row].clone()
    });
    assert_eq!(table(&sandbox.read("results/upload/grades.csv")), expected);
    let files = feedback(&sandbox);
    assert_eq!(
        (files.len(), &*files[2].0),
        (3, "Zoë OMüller 2_25_assignsubmission_file_feedback.html")
    );
    assert_in_order(&files[2].1, &["2 of 3", "Moodle", "6.67 of 10", "What to mend"]);

    // What is to be uploaded stays for as long as it is true.
    Desk::at(&sandbox);
    assert!(sandbox.path("results/upload").exists());
    desk.decide("eve-draft-22", "check-win=0");
    assert!(!sandbox.path("results/upload").exists());
}

#[test]
fn a_worksheet_may_be_in_any_language_or_saved_again() {
    let sandbox = plain();
    let rows = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(PLAIN.as_bytes())
        .into_deserialize();
    let mut rows: Vec<Vec<String>> = rows.map(Result::unwrap).collect();
    rows[0] = Vec::from_iter((0..11).map(|place| format!("Spalte {place}")));
    rows[6][4] = "7,5".into();
    let written = |delimiter: &str, width: usize| {
        let line = |row: &Vec<String>| {
            Vec::from_iter(row[..width].iter().map(|it| format!("\"{}\"", it.replace('"', "\"\""))))
                .join(delimiter)
        };
        String::from_iter(rows.iter().map(|row| line(row) + delimiter + "\r\n"))
            .replace("10.00", "10")
            .replace("Participant ", "Teilnehmer/in")
            + ";;;\r\n".replace(';', delimiter).as_str()
    };
    Desk::at(&sandbox).decide("ada-lovelace-24", "comment=Gut");
    let utf16 = Vec::from_iter(
        format!("\u{feff}{}", written("\t", 11)).encode_utf16().flat_map(u16::to_le_bytes),
    );
    for sheet in
        [written(";", 11).into_bytes(), format!("sep=;\n{}", written(";", 11)).into_bytes(), utf16]
    {
        export(&sandbox, sheet, "").exits(0);
        assert_eq!(column(&sandbox, "Spalte 4"), ["10.00", "6.67", "10.00"]);
        assert_eq!(column(&sandbox, "Spalte 10")[0], "Gut");
    }
    let locked = PLAIN.replacen("Yes", "No", 1);
    let (western, ..) = encoding_rs::WINDOWS_1252.encode(&locked[3..]);
    export(&sandbox, western, "").says(&["not in UTF-8", "can be changed \"No\": 1", "Ada"]);
    export(&sandbox, written(",", 10), "").says(&["without your comment", "Ada"]);
    assert_eq!(column(&sandbox, "Spalte 9")[0], "-");
}

#[test]
fn each_member_of_a_team_gets_its_mark() {
    // Team B's id is that of a member of Team 1.
    let sandbox = moodle(&[("Team 1_1", GAME), ("Team B_17", &faulty()), ("Default group", GAME)]);
    export(&sandbox, TEAM, "").says(&["8 of 8", "groups' names", "no feedback file", "Eve Draft"]);
    assert_eq!(
        column(&sandbox, "Grade"),
        ["10.00", "10.00", "6.67", "6.67", "10.00", "10.00", "10.00", "10.00"]
    );
    assert_eq!(
        names(&sandbox),
        ["Team 1_1", "Team B_17"].map(|it| format!("{it}_assignsubmission_file_feedback.html"))
    );
    export(&sandbox, TEAM.replacen("\"Default group\"", "Team 1", 1), "").says(&[
        "unclear",
        "Ada",
        "Eve Draft",
    ]);
    export(&sandbox, PLAIN.replace("Participant 24", "Participant 17"), "")
        .exits(2)
        .warns(&["another class"]);
}

#[test]
fn blind_marking_goes_by_the_number_alone() {
    let sandbox = moodle(&[("Participant_2", GAME), ("Participant_5", &faulty())]);
    export(&sandbox, BLIND, "").says(&["2 of 8", "no submission", "Participant 4"]);
    assert_eq!(column(&sandbox, "Grade"), ["10.00", "6.67"]);
    assert_eq!(names(&sandbox)[0], "Participant_2_assignsubmission_file_feedback.html");
}

#[test]
fn a_sheet_that_does_not_fit_is_refused() {
    let sandbox = plain();
    let strangers = PLAIN.replace("Ada Lovelace", "Al Other").replace("Eve Draft", "Bo Other");
    for (sheet, why) in [
        (TEAM, "another class"),
        (BLIND, "another class"),
        (&strangers, "another class"),
        (&GRADEBOOK.replace("Quiz (7)", "Quiz"), "not made from a Canvas download"),
        (&sandbox.read("results/marks.csv"), "neither"),
        ("PK\u{3}\u{4}", "workbook"),
        ("", "empty"),
        ("a,b\n1,2,3", "row 2"),
        (&PLAIN.replace("Participant 18", "Mean"), "row 4 has \"Mean\" under \"Identifier\""),
        (&PLAIN.replacen(",,10.00", ",good,10.00", 1), "row 2 has \"good\" under \"Grade\""),
        (
            &GRADEBOOK.replace("Quiz (7)", "Quiz").replace("7.00", "complete"),
            "row 6 has \"complete\"",
        ),
        (&("x,".repeat(20_000) + &"\n1".repeat(20_000)), "2,000 columns"),
    ] {
        export(&sandbox, sheet, "").exits(2).warns(&["sheet.csv", why]);
        assert!(!sandbox.path("results/upload").exists());
    }
    export(&sandbox, PLAIN.replace("Ada Lovelace", "Al Other"), "").says(&["unclear", "Al Other"]);
    assert_eq!(column(&sandbox, "Identifier"), ["Participant 25", "Participant 22"]);
}

#[test]
fn a_gradebook_gets_one_column_filled_and_its_feedback_as_text() {
    let pasted = format!("<pre>#!/bin/sh\n{}</pre>", BROKEN);
    let sandbox = checked(
        SHORT,
        &[
            ("doejane_11_91_g.sh", GAME),
            ("mullerzoe_LATE_12_92_g.sh", &faulty()),
            ("roeal_13_text.html", &pasted),
        ],
    );
    for flags in ["", "--column Essay"] {
        export(&sandbox, GRADEBOOK, flags)
            .exits(2)
            .warns(&["--column 'Quiz (7)'", "--column 'Guessing game (8)'"]);
    }
    let sheet = GRADEBOOK.replace("Guessing game", "Game");
    export(&sandbox, &sheet, "--column game").says(&[
        "2 of 4",
        "out of 20",
        "undecided",
        "Roe, Al",
        "Poe, Ed",
        "Import",
        "Re-Upload",
    ]);
    let expected = "\u{feff}Student,ID,SIS User ID,Section,Game (8)\n    Points Possible,,,,20.00\n\
        \"Doe, Jane\",11,s1,A,20.00\n\"Müller, Zoë\",12,s2,A,13.33\n";
    assert_eq!(sandbox.read("results/upload/grades.csv"), expected);
    assert_eq!(names(&sandbox), ["doejane_11_91_feedback.txt", "mullerzoe_12_92_feedback.txt"]);
    let text = &feedback(&sandbox)[1].1;
    assert_in_order(
        text,
        &["2 of 3", "What to mend", "0 is out of range", "Your code", "\"$guess\" -lt 0"],
    );
    let indented = GAME.lines().find(|line| line.starts_with("    ")).unwrap();
    assert!(text.contains(indented), "{text}");
    assert!(!text.contains("</") && !text.contains("color"), "{text}");

    Desk::at(&sandbox).decide("roeal-13", "pending=none");
    export(&sandbox, &sheet, "--column game --replace").says(&[
        "3 of 4",
        "no feedback file",
        "Roe, Al",
    ]);
}

#[test]
fn a_canvas_group_goes_by_whichever_member_handed_in() {
    let sandbox =
        checked(SHORT, &[("group_3_LATE_11_91_g.sh", BROKEN), ("tigers_12_92_g.sh", &faulty())]);
    Desk::at(&sandbox).decide("group-3-11", "pending=none&comment=Kept");
    sandbox.write("late/group_3_LATE_13_93_g.sh", GAME);
    sandbox.write("late/tigers_14_94_g.sh", GAME);
    sandbox
        .run("check --update late --out results", "")
        .exits(2)
        .warns(&["--same tigers-12", "--namesake tigers"]);
    sandbox
        .run("check --update late --out results --same tigers-12", "")
        .warns(&["changed: group_3; tigers"]);
    assert_eq!(marks(&sandbox, &["student", "id"]), ["group_3 13", "tigers 14"]);
    assert!(sandbox.read("results/feedback/group-3-11.html").contains("Kept"));
    export(&sandbox, GRADEBOOK, "--column Quiz").says(&["1 of 4", "for a group", "Poe, Ed"]);
}

#[test]
fn a_grade_that_guess_did_not_give_stays_until_the_teacher_says() {
    let sandbox = checked(SHORT, &[("doejane_11_91_g.sh", GAME), ("mullerzoe_12_92_g.sh", GAME)]);
    let quiz = |flags| export(&sandbox, GRADEBOOK, &format!("--column Quiz {flags}"));
    quiz("").says(&[
        "0 of 4",
        "Doe, Jane: 4.50 there, 5 here",
        "Zoë: EX there",
        "nothing to upload",
    ]);
    assert!(!sandbox.path("results/upload").exists());
    quiz("--replace doejane").says(&["1 of 4", "EX there", "in place of", "4.50 there"]);
    assert_eq!(names(&sandbox), ["doejane_11_91_feedback.txt"]);
}

#[test]
fn a_second_upload_has_only_what_has_changed() {
    let sandbox = plain();
    let mut desk = Desk::at(&sandbox);
    desk.decide("ada-lovelace-24", "comment=a+%3C+b");
    // Asking twice loses nothing, though the first upload was never made.
    export(&sandbox, PLAIN, "").says(&["3 of 8"]).never_says("exported before");
    export(&sandbox, PLAIN, "").says(&["3 of 8", "download the sheet afresh"]);
    let mut rows = Vec::from_iter(PLAIN.lines().map(str::to_owned));
    for (row, grade, comment) in
        [(1, "10.00", "a < b"), (2, "6.67", "Typed in Moodle"), (5, "10.00", "")]
    {
        rows[row] = rows[row].replace(",,10.00", &format!(",{grade},10.00")) + comment;
    }
    let afresh = rows.join("\n");
    export(&sandbox, &afresh, "").says(&["0 of 8", "their mark already: 3", "nothing to upload"]);

    desk.decide("zoë-omüller-2-25", "comment=On+the+page");
    export(&sandbox, &afresh, "").says(&["0 of 8", "new feedback alone", "Zoë"]);

    desk.decide("zoë-omüller-2-25", "check-out-of-range=0.5");
    desk.decide("eve-draft-22", "comment=New");
    export(&sandbox, &afresh, "").says(&[
        "2 of 8",
        "1. results/upload/grades.csv",
        "2. results/upload/more-grades.csv",
    ]);
    assert_eq!(column(&sandbox, "Feedback comments"), ["New"]);
    let more = table(&sandbox.read("results/upload/more-grades.csv"));
    assert!(
        more.len() == 1 && more[0]["Grade"] == "8.33" && !more[0].contains_key("Feedback comments")
    );
    assert_eq!(names(&sandbox).len(), 2);
}

#[test]
#[ignore = "needs python3"]
fn real_sheets_with_other_columns_and_names_are_read() {
    for (name, words) in [
        ("override", &["3 of", "Status \"Draft (not submitted)", "Dan Draft"][..]),
        ("workflow", &["3 of", "until you release", "Status \"Draft (not submitted)", "Dan Draft"]),
        ("ampersand", &["Filled in 8 of 8"]),
        ("french", &["Filled in 2 of"]),
    ] {
        let file =
            |kind| std::fs::read(format!("tests/data/downloads/moodle-{name}.{kind}")).unwrap();
        let sandbox = with(&[("hw.zip", &file("zip")), ("my.toml", b"required = []")]);
        sandbox.run("check --assignment my.toml hw.zip --out results", "");
        export(&sandbox, file("csv"), "").exits(0).says(words);
        assert!(marks(&sandbox, &["file"]).iter().all(|file| !file.is_empty()), "{name}");
    }
}

#[test]
fn outcomes_are_not_taken_for_comments() {
    let sandbox = plain();
    Desk::at(&sandbox).decide("ada-lovelace-24", "comment=Good");
    let outcomes =
        PLAIN.replace(",-,\n", ",-,,Logik Keine\n").replace("comments\"", "comments\",Lernziele");
    export(&sandbox, &outcomes, "").exits(0);
    assert_eq!(column(&sandbox, "Feedback comments")[0], "Good");
    let alone = outcomes.replace(",-,,Logik", ",-,Logik").replace("\"Feedback comments\",", "");
    export(&sandbox, alone, "").says(&["without your comment"]);
    assert!(!sandbox.read("results/upload/grades.csv").contains("Lernziele"));
}

#[test]
fn canvas_feedback_is_of_the_kind_of_the_students_file() {
    let game = zip(&[("g.sh", GAME.as_bytes())]);
    let files = [
        ("hw/doejane_11_91_hw.zip", &game[..]),
        ("hw/mullerzoe_12_92_a.pdf", b""),
        ("hw/mullerzoe_12_93_g.sh", GAME.as_bytes()),
    ];
    let sandbox = with(&files);
    sandbox.run("check hw --out results", "").exits(0);
    export(&sandbox, GRADEBOOK, "--column Quiz --replace").exits(0);
    assert_eq!(names(&sandbox), ["doejane_11_91_feedback.zip", "mullerzoe_12_93_feedback.txt"]);
    assert!(feedback(&sandbox)[0].1.starts_with("PK"));
}
