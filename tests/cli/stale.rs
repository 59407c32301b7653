//! A spreadsheet that saves an old copy of the score file.

use std::fs;

use crate::sandbox::{Outcome, Sandbox};
use crate::serve::{serve, shows, win};

/// Seed 20 draws 93.
fn play(sandbox: &Sandbox, name: &str) -> Outcome {
    sandbox.run(&format!("--name {name} --level medium --seed 20"), "93\n")
}

fn played(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    names.iter().for_each(|name| _ = play(&sandbox, name));
    sandbox
}

/// The names in the file, after one more use of it, and what that use had to say.
fn used(sandbox: &Sandbox) -> (String, String) {
    let warnings = sandbox.run("scores", "").stderr;
    let lines = sandbox.score_lines();
    let names = lines.iter().skip(1).map(|line| line.split([',', ';']).nth(1).unwrap());
    (Vec::from_iter(names).join(" "), warnings)
}

fn delete(sandbox: &Sandbox, name: &str) {
    let kept = sandbox.score_lines().into_iter().filter(|line| !line.contains(name));
    sandbox.write("scores.csv", String::from_iter(kept.map(|line| line + "\n")));
}

#[test]
fn games_that_an_old_copy_dropped_are_put_back_and_that_is_said_once() {
    let sandbox = played(&["Ada"]);
    let copy = sandbox.scores();
    for name in ["Bo", "Cy"] {
        play(&sandbox, name);
    }
    let whole = sandbox.scores();
    sandbox.write("scores.csv", &copy);
    assert!(used(&sandbox).1.contains("put back 2 games"));
    assert_eq!((used(&sandbox).1, sandbox.scores()), (String::new(), whole));

    // The spreadsheet is still open, and is saved again.
    play(&sandbox, "Di");
    sandbox.write("scores.csv", &copy);
    play(&sandbox, "Ed").warns(&["put back 3 games"]);
    assert_eq!(used(&sandbox), ("Ada Bo Cy Di Ed".to_owned(), String::new()));
}

#[test]
fn a_copy_is_known_however_the_spreadsheet_has_respelled_it() {
    let respellings: [fn(&str) -> String; 4] = [
        |row| row.replace(',', ";"),
        |row| format!("{} {}{}", &row[..10], &row[11..16], &row[20..]),
        |row| format!("3/4/2026{}", &row[20..]),
        |row| row.replace("Z,", "+02:00,"),
    ];
    for respell in respellings {
        let sandbox = played(&["Ada", "Bo"]);
        let lines = sandbox.score_lines();
        play(&sandbox, "Ada");
        let rows = [&lines[2], &lines[1]].map(|row| respell(row));
        let header = lines[0].replace(',', if rows[0].contains(';') { ";" } else { "," });
        sandbox.write("scores.csv", format!("{header}\r\n{}\r\n", rows.join("\r\n")));
        sandbox.run("stats Ada", "").says(&["2 games"]).warns(&["put back 1 game"]);
        assert_eq!(used(&sandbox).0, "Bo Ada Ada");
    }
}

#[test]
fn what_is_deleted_or_corrected_on_purpose_stays_so() {
    let sandbox = played(&["Ada", "Bo", "Cy", "Di"]);
    delete(&sandbox, "Bo");
    assert_eq!(used(&sandbox), ("Ada Cy Di".to_owned(), String::new()));
    delete(&sandbox, "Di");
    assert_eq!(used(&sandbox).0, "Ada Cy Di");
    delete(&sandbox, "Di");
    // The same happens if the old copy is saved twice, so the row is kept elsewhere.
    sandbox.run("scores", "").warns(&["left out 1 game", "scores.removed.csv"]);
    sandbox.run("stats Di --scores scores.removed.csv", "").says(&["1 game"]);
    assert_eq!(used(&sandbox), ("Ada Cy".to_owned(), String::new()));
    sandbox.write("scores.csv", sandbox.score_lines().join("\n").replace("Cy", "Cyril"));
    assert_eq!(used(&sandbox), ("Ada Cyril".to_owned(), String::new()));

    fs::remove_file(sandbox.path("scores.csv")).unwrap();
    play(&sandbox, "Ed");
    assert_eq!(used(&sandbox), ("Ed".to_owned(), String::new()));
}

#[test]
fn a_running_server_puts_games_back_too() {
    let sandbox = played(&["Ada"]);
    let (copy, server) = (sandbox.scores(), serve(&sandbox));
    win(&mut server.browser(), "name=Bo&level=medium");
    sandbox.write("scores.csv", copy);
    shows(&server.browser().get("/scores"), 200, &["Bo"]);
    assert_eq!(used(&sandbox), ("Ada Bo".to_owned(), String::new()));
}
