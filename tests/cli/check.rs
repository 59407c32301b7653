//! `guess check`, on the programs in `tests/programs`. Tests that need more than
//! `sh` are ignored unless asked for.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;
use std::thread;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::Value;

use crate::sandbox::{GUESS, Outcome, Sandbox, guess};

/// Runs `guess check` among the test programs, with `FAULT` set.
fn check(args: &str, fault: &str) -> Outcome {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("check {args}"));
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs"));
    Outcome::of(command.env("FAULT", fault), b"")
}

/// The first program's checks that have `verdict`.
fn with_verdict(outcome: &Outcome, verdict: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let checks = report["programs"][0]["checks"].as_array().unwrap().iter();
    let found: Vec<&Value> = checks.filter(|check| check["verdict"] == verdict).collect();
    if verdict == "fail" {
        assert!(found.iter().all(|check| check["transcript"] != "" && check["detail"] != ""));
    }
    found.iter().map(|check| check["id"].as_str().unwrap().to_owned()).collect()
}

/// Each fault draws `verdict` for just these checks. They run side by side, since
/// proving that a secret is fixed means waiting for the clock.
fn assert_faults(args: &str, verdict: &str, faults: &[(&str, &[&str])]) {
    thread::scope(|scope| {
        for &(fault, checks) in faults {
            scope.spawn(move || {
                let outcome = check(&format!("--format json {args}"), fault);
                assert_eq!(with_verdict(&outcome, verdict), checks, "{fault}: {}", outcome.stdout);
                outcome.exits(i32::from(verdict == "fail" && !checks.is_empty()));
            });
        }
    });
}

#[test]
fn each_fault_fails_its_own_check() {
    assert_faults(
        "--assignment classic game.sh",
        "fail",
        &[
            ("none", &[]),
            ("never-wins", &["win"]),
            ("last-guess-loses", &["win"]),
            ("win-and-loss", &["win"]),
            ("always-loses-too", &["win"]),
            ("high-wins", &["win"]),
            ("no-reset", &["attempts"]),
            ("refuses-100", &["out-of-range"]),
            ("reversed", &["feedback"]),
            ("fixed-secret", &["random"]),
            ("same-secret-again", &["random"]),
            ("shows-secret", &["secret-hidden"]),
            ("seven-attempts", &["attempts"]),
            ("five-attempts", &["attempts"]),
            ("no-reveal", &["attempts"]),
            ("wrong-count", &["attempts"]),
            ("no-range-check", &["out-of-range"]),
            ("free-range-check", &["out-of-range"]),
            ("no-replay", &["replay"]),
            ("yes-exits", &["replay"]),
            ("no-plays-on", &["replay"]),
            ("no-farewell", &["wording"]),
        ],
    );
    assert_faults(
        "game.sh",
        "fail",
        &[
            ("win-goes-on", &["win"]),
            ("moving-secret", &["feedback"]),
            ("wrong-range", &["feedback"]),
        ],
    );
    assert_faults(
        "--assignment levels levels.sh",
        "fail",
        &[
            ("none", &[]),
            ("one-level", &["attempts"]),
            ("no-count", &["attempts"]),
            ("no-score-file", &["score-file"]),
        ],
    );
}

#[test]
fn a_fault_that_the_assignment_allows_is_a_warning() {
    assert_faults(
        "--assignment classic game.sh",
        "warn",
        &[
            ("none", &[]),
            ("text-crashes", &["not-a-number"]),
            ("text-floods", &["not-a-number"]),
            ("text-wins", &["not-a-number"]),
            ("ignores-end", &["end-of-input"]),
        ],
    );
}

#[test]
fn correct_programs_pass_in_any_style() {
    let styles =
        ["higher-means-down", "endless-rounds", "spanish", "fancy", "unknown-menu", "slow"];
    let programs = styles.map(|style| format!("correct/{style}.sh")).join(" ");
    check(&programs, "")
        .exits(0)
        .warns(&["[1/6]", "[6/6]"])
        .says(&["Program", "slow.sh", "4 of 4"]);
}

#[test]
fn small_talk_draws_no_accusation() {
    let outcome = check("--assignment classic --format json correct/chatty.sh", "");
    assert_eq!(with_verdict(outcome.exits(0), "pass").len(), 9);
}

#[test]
fn silence_will_do_where_the_system_cannot_tell_a_read() {
    check("--by-silence --assignment classic game.sh", "").exits(0);
}

#[test]
fn the_reference_versions_pass_their_assignments() {
    let sandbox = Sandbox::new();
    let run = |assignment, args| {
        let mut command =
            sandbox.command(&format!("check --format json --assignment {assignment} --"));
        Outcome::of(command.args([GUESS, args]), b"")
    };
    run("classic", "classic").exits(0);
    run("lab", "lab").exits(0);
    let main_game = run("levels", "--plain");
    assert_eq!(with_verdict(&main_game, "fail"), [""; 0], "{}", main_game.stdout);
    assert!(with_verdict(&main_game, "pass").contains(&"score-file".to_owned()));
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn a_program_that_hangs_floods_or_does_not_start_stops_no_other() {
    let sandbox = Sandbox::new();
    for (name, text) in [
        ("=hangs.sh", "sleep 600"),
        ("floods.sh", "while :; do printf '\\033[2Jmore\\n'; done"),
        ("notes.txt", "not a program"),
        ("fine.sh", include_str!("../programs/game.sh")),
    ] {
        fs::write(sandbox.path(name), text).unwrap();
    }
    let programs = "=hangs.sh floods.sh notes.txt fine.sh";
    sandbox.run(&format!("check --timeout 3 --format csv {programs}"), "").exits(3).says(&[
        "program,verdict,win,feedback,random,secret-hidden,",
        "\n'=hangs.sh,unknown,",
        "--timeout",
        "\nfloods.sh,unknown,",
        "\nnotes.txt,unknown,",
        "could not be started",
        "\nfine.sh,pass,pass,pass,pass,pass,",
    ]);
    sandbox.run("check floods.sh", "").says(&["| more", "lines left out"]).never_says("\x1b");
}

#[test]
fn ctrl_c_kills_the_program() {
    let sandbox = Sandbox::new();
    let pipe = sandbox.path(".pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    fs::write(sandbox.path("stubborn.sh"), "trap '' HUP INT\necho $$ >.pipe\nsleep 600").unwrap();
    let mut checker = sandbox.command("check --timeout 600 stubborn.sh").spawn().unwrap();
    let line = BufReader::new(fs::File::open(pipe).unwrap()).lines().next().unwrap().unwrap();
    kill_process(Pid::from_child(&checker), Signal::INT).unwrap();
    assert_eq!(checker.wait().unwrap().code(), Some(130));
    assert!(test_kill_process(Pid::from_raw(line.parse().unwrap()).unwrap()).is_err());
}

#[test]
fn a_failure_comes_with_what_was_typed() {
    check("--assignment classic game.sh", "no-range-check").says(&[
        "fail",
        "out-of-range",
        "123 is out of range",
        "| Guess a number between 1 and 100: 123\n  | Too high.",
    ]);
}

#[test]
fn gradescope_gets_a_point_for_each_required_check() {
    let outcome = check("--assignment classic --format gradescope game.sh", "no-farewell");
    let results: Value = serde_json::from_str(&outcome.exits(1).stdout).unwrap();
    let tests = results["tests"].as_array().unwrap();
    assert_eq!(results["score"], 7);
    assert_eq!(tests.iter().map(|test| test["max_score"].as_u64().unwrap()).sum::<u64>(), 8);
    assert_eq!(tests.iter().filter(|test| test["status"] == "failed").count(), 1);
}

#[test]
fn a_printed_assignment_can_be_saved_and_changed() {
    let sandbox = Sandbox::new();
    let text = guess("check --print-assignment classic", "")
        .stdout
        .replace("attempts = 6", "attempts = 7");
    let as_notepad_saves: Vec<u8> = format!("\u{feff}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    fs::write(sandbox.path("my.toml"), as_notepad_saves).unwrap();
    fs::write(sandbox.path("game.sh"), include_str!("../programs/game.sh")).unwrap();
    sandbox
        .run("check --assignment my.toml -- sh game.sh", "")
        .exits(1)
        .says(&["asks for 7 attempts"]);
}

#[test]
fn bad_usage_exits_2_and_names_the_cause() {
    let sandbox = Sandbox::new();
    for (mistake, cause) in [
        ("range = [9, 1]", "must be below"),
        ("attempts = 0", "from 1 to 1000"),
        ("atempts = 6", "unknown field `atempts`"),
        ("phrases = [oops]", "quoted"),
    ] {
        fs::write(sandbox.path("my.toml"), format!("required = [\"win\"]\n\n{mistake}\n")).unwrap();
        sandbox
            .run("check --assignment my.toml my.toml", "")
            .exits(2)
            .warns(&["my.toml, line 3", cause]);
    }
    for (args, cause) in [
        ("", "PROGRAM"),
        ("missing.py", "missing.py is not a file"),
        ("--assignment nope my.toml", "classic, lab, levels"),
        ("--format gradescope my.toml my.toml", "one program"),
    ] {
        sandbox.run(&format!("check {args}"), "").exits(2).warns(&[cause]);
    }
}

#[test]
#[ignore = "needs python3"]
fn python_labs_get_their_verdicts() {
    assert_faults(
        "--assignment lab lab.py",
        "fail",
        &[
            ("none", &[]),
            ("seed-as-text", &["seeded"]),
            ("no-bounds-check", &["wording"]),
            ("compares-text", &["win"]),
        ],
    );
    assert_faults(
        "--thorough --min 1 --max 8 lab.py",
        "fail",
        &[("none", &[]), ("never-the-top", &["random"])],
    );
}

#[test]
#[ignore = "needs python3, node and cc"]
fn correct_programs_pass_in_other_languages() {
    let sandbox = Sandbox::new();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/correct/clock.c");
    let clock = sandbox.path("clock");
    assert!(Command::new("cc").arg(source).arg("-o").arg(&clock).status().unwrap().success());
    check(&format!("correct/typical.py correct/menu.py correct/events.js {}", clock.display()), "")
        .exits(0);
}
