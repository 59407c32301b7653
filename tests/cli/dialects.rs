//! The score file after a spreadsheet or an editor has saved it again.

use crate::boards::VERSION_1;
use crate::sandbox::Sandbox;
use crate::saving::{HEADER, Player};

const AWKWARD: &str = "\"Doe, \"\"Jö\"\"\"";

/// The sample with each line's cells changed and joined by `delimiter`.
fn recut(delimiter: &str, change: impl Fn(usize, &mut Vec<String>)) -> String {
    let text = VERSION_1.trim_start_matches('\u{feff}').replace(AWKWARD, "AWKWARD");
    let lines = text.lines().enumerate().map(|(index, line)| {
        let mut cells = line.split(',').map(str::to_owned).collect();
        change(index, &mut cells);
        cells.join(delimiter).replace("AWKWARD", AWKWARD) + "\n"
    });
    lines.collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

/// Each variant, with how the row for a new win by "Zoé" must look in it.
fn variants() -> Vec<(Vec<u8>, Vec<u8>)> {
    let clean = recut(",", |_, _| {});
    let tabs = recut("\t", |_, _| {}).replace('\n', "\r\n");
    let in_rows = |column: usize, change: fn(&str) -> String| {
        recut(";", |line, cells| {
            if line > 0 {
                cells[column] = change(&cells[column]);
            }
        })
    };
    let mut sorted: Vec<&str> = clean.lines().collect();
    sorted.reverse();
    let (commas, semicolons) = ("Z,Zoé,medium,won,", "Z;Zoé;medium;won;");
    let texts = [
        (clean.trim_end().to_owned(), commas),
        (clean.replace('\n', "\r\n"), ",7,no\r\n"),
        (clean.replace('\n', "\r"), ",7,no\r"),
        (format!("sep=;\n{}", recut(";", |_, _| {})), semicolons),
        (format!("Class 7b, \"scores\n\n{clean},,,\n\n"), commas),
        (clean.replace(HEADER, &HEADER.to_uppercase().replace(',', " , ")), commas),
        (sorted.join("\n"), commas),
        (recut(",", |_, cells| cells.reverse()), ",won,medium,Zoé,20"),
        (recut(",", |_, cells| cells.insert(2, "note".into())), "Z,Zoé,,medium,"),
        (in_rows(5, |score| format!("{score},0")), semicolons),
        (in_rows(5, |score| format!("{score}.0")), semicolons),
        (in_rows(0, |time| format!("{}/3/2026 {}", &time[8..10], &time[11..16])), semicolons),
        (
            in_rows(8, |max| format!("{:E}", max.parse::<f64>().unwrap()).replace('.', ",")),
            semicolons,
        ),
        (in_rows(0, |_| "####".into()), semicolons),
    ];
    let marked = format!("\u{feff}{tabs}");
    let encoded = [
        (latin1(&clean), latin1(commas)),
        (utf16(&marked, u16::to_le_bytes), utf16("Z\tZoé\tmedium", u16::to_le_bytes)),
        (utf16(&marked, u16::to_be_bytes), utf16("7\tno\r\n", u16::to_be_bytes)),
    ];
    texts.map(|(file, row)| (file.into(), row.into())).into_iter().chain(encoded).collect()
}

#[test]
fn every_dialect_reads_like_the_clean_file_and_is_added_to_in_kind() {
    let clean = Sandbox::with_scores(VERSION_1).run("scores --json", "").json();
    for (file, row) in variants() {
        let shown = String::from_utf8_lossy(&file);
        let sandbox = Sandbox::with_scores(&file);
        assert_eq!(sandbox.run("scores --json", "").json(), clean, "{shown}");
        sandbox.run("--name Ada --level adaptive", "quit\n").says(&["rung 2 of"]);

        for name in ["Zoé", "山田"] {
            Player::start(&sandbox, &format!("--name {name} --level medium")).win_and_leave();
        }
        let after = sandbox.scores();
        let added = after.strip_prefix(file.as_slice()).unwrap();
        assert!(added.windows(row.len()).any(|part| part == row), "{shown}");
        assert_eq!(sandbox.run("scores", "").says(&["Zoé"]).says(&["山田"]).stderr, "", "{shown}");
    }
}

#[test]
fn four_columns_are_enough_and_practice_stays_unranked() {
    let sandbox = Sandbox::with_scores("score,result,level,name\n90,won,easy,Ada\n");
    sandbox.run("--name Eve --level easy --seed 20", "93\n").says(&["Saved"]);
    sandbox.run("scores", "").says(&["Ada", "90", "?"]).never_says("Eve");
    sandbox.run("stats Eve", "").says(&["1 game (1 practice)"]);
}

#[test]
fn damaged_rows_are_named_and_the_rest_count() {
    let row = |name: &str| format!("2026-03-04T10:11:12Z,{name},easy,won,5,120,100,1,100,10,no");
    let lines = [
        HEADER.to_owned(),
        row("\"Stray"),
        row("First"),
        row("Torn")[..44].to_owned(),
        row("\x1b[2JRude"),
        row("Odd").replace("easy", "\x1b[2J"),
        "x".repeat(100_000),
        row("Far").replace("easy", "adaptive").replace(",100,10,", ",1.000,10,"),
        row("Last"),
    ];
    let outcome = Sandbox::with_scores(lines.join("\n")).run("scores", "");
    outcome.exits(0).says(&["First", "Last"]).never_says("Torn").never_says("Rude");
    outcome.warns(&[
        "line 2", "quote", "line 4", "few", "line 5", "line 6", "level", "line 7", "64", "line 8",
        "max",
    ]);
    assert!(!outcome.stderr.contains('\x1b'));
}

#[test]
fn another_kind_of_file_is_refused_and_left_untouched() {
    for file in [&b"name,age\nAda,36\n"[..], b"PK\x03\x04\xff\x00"] {
        let sandbox = Sandbox::with_scores(file);
        sandbox.run("scores", "").exits(1).warns(&["scores.csv: not a score file"]);
        sandbox
            .run("--name A --level easy --seed 20", "93\n")
            .warns(&["not a score file"])
            .never_says("Saved");
        assert_eq!(sandbox.scores(), file);
    }
}
