//! `guess export`. The Moodle sheets are a real Moodle's, and the zips' names are as it gave them.

use std::fs::File;
use std::io::read_to_string;

use crate::homework::{BROKEN, GAME, SHORT, checked, faulty, table};
use crate::marking::Desk;
use crate::sandbox::{Outcome, Sandbox, assert_in_order};

const PLAIN: &str = include_str!("../data/downloads/moodle-plain.csv");
const TEAM: &str = include_str!("../data/downloads/moodle-team.csv");
const BLIND: &str = include_str!("../data/downloads/moodle-blind.csv");

const GRADEBOOK: &str = "Student,ID,SIS User ID,Section,Quiz (7),Guessing game (8),Current Score\n\
    ,,,,,Manual Posting,\n    Points Possible,,,,5.00,20.00,(read only)\n\
    \"Doe, Jane\",11,s1,A,4.50,,90\n\"Müller, Zoë\",12,s2,A,EX,3.00,\n\"Roe, Al\",13,s3,A,,7.00,\n\"Poe, Ed\",14,s4,A,,9.00,\n";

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
        let file = zip.by_index(place).unwrap();
        (file.name().unwrap().into_owned(), read_to_string(file).unwrap())
    };
    (0..count).map(file).collect()
}

fn names(sandbox: &Sandbox) -> Vec<String> {
    feedback(sandbox).into_iter().map(|(name, _)| name).collect()
}

#[test]
fn a_worksheet_gets_the_finished_marks_and_nothing_else_changes() {
    let sandbox = plain();
    let mut desk = Desk::at(&sandbox);
    desk.decide(
        "ada-lovelace-24",
        "comment=%3Da+%3C+b+%26+c%0D%0A%22Good%22&adjustment=%2B1&reason=Art",
    );
    let sheet = PLAIN.replace(
        "late\",,10.00,Yes,\"Saturday, 26 December 2026, 4:18 AM\",,-,\n",
        "late\",1.00,10.00,Yes,\"Saturday, 26 December 2026, 4:18 AM\",,-,Old\n",
    );
    export(&sandbox, &sheet, "").exits(0).says(&[
        "3 of 8 rows",
        "undecided",
        "小明 王",
        "no submission",
        "Dee Text; Fay Nothing; Gus Seven; Hal Eight",
        "not in the sheet",
        "Ivy Gone",
        "in place of another mark or comment: 3",
        "the maximum",
        "Ada",
        "Draft (not submitted)",
        "Eve Draft",
        "1. results/upload/grades.csv",
        "first",
        "2. results/upload/feedback.zip",
    ]);
    let mut expected = table(&sheet);
    for (row, grade) in [(0, "10.00"), (1, "6.67"), (4, "10.00")] {
        expected[row].insert("Grade".into(), grade.into());
    }
    expected[0].insert("Feedback comments".into(), "&#61;a &lt; b &amp; c<br>\"Good\"".into());
    assert_eq!(table(&sandbox.read("results/upload/grades.csv")), expected);
    let files = feedback(&sandbox);
    assert_eq!(
        files[2],
        (
            "Zoë OMüller 2_25_assignsubmission_file_feedback.html".into(),
            sandbox.read("results/feedback/zoë-omüller-2-25.html")
        )
    );
    assert_eq!(files.len(), 3);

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
        assert_eq!(column(&sandbox, "Spalte 4"), ["10.00", "6.67", "", "", "10.00", "7.5", "", ""]);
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
    assert_eq!(column(&sandbox, "Grade")[..4], ["10.00", "", "6.67", ""]);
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
    ] {
        export(&sandbox, sheet, "").exits(2).warns(&["sheet.csv", why]);
        assert!(!sandbox.path("results/upload").exists());
    }
    export(&sandbox, PLAIN.replace("Ada Lovelace", "Al Other"), "").says(&["unclear", "Al Other"]);
    assert_eq!(column(&sandbox, "Grade")[0], "");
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
    let expected = sheet.replace("4.50,,", "4.50,20.00,").replace("EX,3.00", "EX,13.33");
    assert_eq!(sandbox.read("results/upload/grades.csv"), format!("\u{feff}{expected}"));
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
    export(&sandbox, &sheet, "--column game").says(&["3 of 4", "no feedback file", "Roe, Al"]);
}

#[test]
fn a_canvas_group_goes_by_its_members_id() {
    let class = [("group_3_LATE_11_91_g.sh", GAME), ("somebodyelse_12_92_g.sh", GAME)];
    let sandbox = checked(SHORT, &class);
    export(&sandbox, GRADEBOOK, "--column Quiz").says(&["1 of 4", "unclear", "Müller"]);
    assert_eq!(column(&sandbox, "Quiz (7)")[2..4], ["5.00", "EX"]);
}
