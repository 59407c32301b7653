//! `guess check` as a command: its reports, from recordings, and a few whole checks of
//! programs that leave nothing to chance.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::homework::{GAME, check, rows};
use crate::sandbox::{GUESS, Outcome, Sandbox, guess};

/// `guess check` on the recording of one of the test programs.
fn replaying(sandbox: &Sandbox, program: &str, args: &str) -> Command {
    let assignment = program.split('/').next().unwrap();
    let mut command = sandbox
        .command(&format!("check --assignment {assignment} --replay {program}.jsonl {args}"));
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs"));
    command
}

fn replay(program: &str, args: &str) -> Outcome {
    Outcome::of(&mut replaying(&Sandbox::new(), program, args), b"")
}

/// A sandbox whose `game.sh` runs `guess` with these arguments and the seeds 1, 2, 3...
/// It counts in a file outside its folder, and so cannot be confined.
fn with_game(args: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let seeds = sandbox.path(".seeds").display().to_string();
    let script = format!("echo >>{seeds}; exec {GUESS} {args} --seed $(wc -l <{seeds})");
    fs::write(sandbox.path("game.sh"), script).unwrap();
    sandbox
}

/// The first program's checks that have `verdict`.
fn with_verdict(outcome: &Outcome, verdict: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let checks = report["programs"][0]["checks"].as_array().unwrap().iter();
    let found = checks.filter(|check| check["verdict"] == verdict);
    found.map(|check| check["id"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_fault_comes_with_a_short_transcript_whose_telling_line_is_marked() {
    replay("classic/takes-zero.py", "").exits(1).says(&[
        "fail  out-of-range",
        "0 is out of range",
        "Transcript for out-of-range:",
        "| Guess a number between 1 and 100: 0\n  > Sorry, 0 is too low.\n",
    ]);
}

#[test]
fn the_text_leaves_out_what_does_not_apply_and_says_a_cause_once() {
    for absent in ["abc", "score-file", "seeded", "hint", "unknown", "whoever runs"] {
        replay("classic/ok.py", "").exits(0).never_says(absent);
        replay("lab/ok.py", "").exits(0).never_says("abc");
    }
    let broken = replay("classic/syntax-error.py", "");
    broken
        .exits(1)
        .says(&["runs", "SyntaxError: expected ':'", "The same goes for win, feedback"])
        .never_says("/tmp");
    assert_eq!(broken.stdout.matches("No game could be played").count(), 1);
}

#[test]
fn checks_come_in_the_order_in_which_a_player_meets_them() {
    let all = "runs,opening,win,feedback,random,secret-hidden,attempts,out-of-range,not-a-number,\
               replay,wording,seeded,score-file,end-of-input,hint,leaderboard";
    replay("classic/never-asks.py", "--format csv").exits(1).says(&[
        &format!("program,verdict,{all},notes\n"),
        ",fail,pass,fail,pass,",
        "Ask that first.\n",
    ]);
    let report = replay("classic/ok.py", "--format json").json();
    let checks = report["programs"][0]["checks"].as_array().unwrap();
    let ids: Vec<&str> = checks.iter().map(|check| check["id"].as_str().unwrap()).collect();
    assert_eq!(ids.join(","), all);
    assert!(["verdict", "detail", "transcript"].iter().all(|&key| checks[0][key].is_string()));
    assert!(checks[0]["required"] == true && report["programs"][0]["launches"].is_u64());
}

#[test]
fn gradescope_gets_the_points_of_each_required_check() {
    let outcome = replay("classic/takes-zero.py", "--format gradescope");
    let results: Value = serde_json::from_str(&outcome.exits(1).stdout).unwrap();
    let tests = results["tests"].as_array().unwrap();
    assert_eq!(results["score"], 9);
    assert_eq!(tests.iter().map(|test| test["max_score"].as_f64().unwrap()).sum::<f64>(), 10.0);
    let shown = tests.iter().filter(|test| test["visibility"] == "visible");
    assert_eq!(shown.filter(|test| test["status"] == "failed").count(), 1);
}

#[test]
fn gradescope_shows_nothing_as_passed_that_did_not_pass() {
    let sandbox = Sandbox::new();
    for outcome in [
        replay("classic/syntax-error.py", "--format gradescope"),
        sandbox.run("check --assignment classic --format gradescope guess.py", ""),
        sandbox.run("check --assignment classic --format gradescope .", ""),
    ] {
        let results: Value = serde_json::from_str(&outcome.exits(1).stdout).unwrap();
        let tests = results["tests"].as_array().unwrap();
        assert_eq!(results["score"], 0);
        assert_eq!(tests.iter().map(|test| test["max_score"].as_f64().unwrap()).sum::<f64>(), 10.0);
        assert!(tests.iter().all(|test| test["status"] == "failed"), "{results}");
        let causes = ["SyntaxError", "guess.py is missing", "there are no files"];
        assert!(causes.iter().any(|cause| results["output"].as_str().unwrap().contains(cause)));
    }
}

#[test]
fn the_exit_code_gives_the_verdict_when_nobody_reads_the_report() {
    for format in ["text", "json", "csv", "gradescope"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let sandbox = Sandbox::new();
        let mut command =
            replaying(&sandbox, "classic/takes-zero.py", &format!("--format {format}"));
        assert_eq!(command.stdout(writer).status().unwrap().code(), Some(1), "{format}");
    }
}

#[test]
fn the_reference_versions_pass_their_assignments() {
    with_game("classic").run("check --no-confine --assignment classic game.sh", "").exits(0);
    guess(&format!("check --assignment lab -- {GUESS} lab"), "").exits(0);

    let sandbox = with_game("--plain");
    let main_game = sandbox.run("check --no-confine --format json --assignment levels game.sh", "");
    assert_eq!(with_verdict(&main_game, "fail"), [""; 0], "{}", main_game.stdout);
    assert!(with_verdict(&main_game, "pass").contains(&"score-file".to_owned()));
    assert!(!sandbox.path("scores.csv").exists());
}

#[test]
fn a_recording_gives_the_same_report_as_the_program_did() {
    let sandbox = with_game("classic");
    let played =
        sandbox.run("check --no-confine --format json --record run.jsonl game.sh", "").json();
    let replayed = sandbox.run("check --format json --replay run.jsonl", "").json();
    assert_eq!(played["programs"][0]["checks"], replayed["programs"][0]["checks"]);
    sandbox.run("check --replay game.sh", "").exits(2).warns(&["cannot read game.sh", "line 1"]);
}

#[test]
fn assignment_files_of_the_first_release_still_work() {
    let data = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");
    guess(&format!("check --assignment {data}/lab-v1.toml -- {GUESS} lab"), "").exits(0);
    let run = |file, program| {
        let recording = format!("{data}/../programs/{program}.jsonl");
        guess(&format!("check --format json --assignment {data}/{file} --replay {recording}"), "")
    };
    run("levels-v1.toml", "levels/ok.py").exits(0);
    // These files have no `reveal` key, and always demanded it.
    assert_eq!(with_verdict(&run("levels-v1.toml", "levels/no-reveal.py"), "fail"), ["attempts"]);

    let sandbox = Sandbox::new();
    let strict =
        fs::read_to_string(format!("{data}/lab-v1.toml")).unwrap().replace("must be", "has to be");
    fs::write(sandbox.path("my.toml"), strict).unwrap();
    let outcome =
        sandbox.run(&format!("check --format json --assignment my.toml -- {GUESS} lab"), "");
    assert_eq!(with_verdict(&outcome, "fail"), ["wording"]);
}

#[test]
fn an_assignment_that_requires_nothing_still_requires_that_it_runs() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("my.toml"), "required = []").unwrap();
    fs::write(sandbox.path("empty.sh"), "").unwrap();
    sandbox.run("check --assignment my.toml empty.sh", "").exits(1).says(&["fail", "runs"]);
}

#[test]
fn what_is_not_the_programs_fault_is_unknown_and_stops_no_other() {
    let sandbox = with_game("classic");
    for (name, text) in [
        ("=hangs.sh", "sleep 600"),
        ("picky.sh", "printf 'Password: '; read -r word; [ \"$word\" = sesame ] || kill -SEGV $$"),
        ("game.rb", "puts 1"),
    ] {
        fs::write(sandbox.path(name), text).unwrap();
    }
    let programs = "=hangs.sh picky.sh game.rb game.sh";
    sandbox
        .run(&format!("check --no-confine --timeout 8 --format csv {programs}"), "")
        .exits(3)
        .says(&[
            "\n'=hangs.sh,unknown,",
            "--timeout",
            "\npicky.sh,unknown,",
            "--answer",
            "\ngame.rb,unknown,",
            "does not run Ruby",
            "\ngame.sh,pass,pass,unknown,pass,pass,pass,",
        ]);
    guess("check -- no-such-python game.py", "")
        .exits(3)
        .says(&["no-such-python, which is not installed"]);
    sandbox.run("check picky.sh", "").says(&[
        "Transcript",
        "For whoever runs the checker:",
        "--answer",
    ]);
}

#[test]
fn a_flood_fails_and_cannot_steer_the_terminal() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("floods.sh"), "while :; do printf '\\033[2Jmore\\n'; done").unwrap();
    let outcome = sandbox.run("check floods.sh", "");
    outcome.exits(1).says(&["prints without end", "lines left out", "| more"]).never_says("\x1b");
}

#[test]
fn a_fast_game_without_dice_is_played_until_both_ends_have_come() {
    let check = |top: u8| {
        let sandbox =
            with_game(&format!("--plain --no-save --name Ada --no-hint --attempts 9 --max {top}"));
        sandbox.run("check --no-confine --format json --min 1 --max 6 game.sh", "")
    };
    assert!(with_verdict(&check(6), "pass").contains(&"random".to_owned()));
    assert_eq!(with_verdict(check(5).says(&["6 was never the secret"]), "fail"), ["random"]);
}

#[test]
fn a_printed_assignment_can_be_saved_and_changed() {
    let sandbox = with_game("classic");
    let text = guess("check --print-assignment classic", "")
        .stdout
        .replace("attempts = 6", "attempts = 7");
    let as_notepad_saves: Vec<u8> = format!("\u{feff}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    fs::write(sandbox.path("my.toml"), as_notepad_saves).unwrap();
    sandbox
        .run("check --no-confine --assignment my.toml -- sh game.sh", "")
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
        ("points = { win = -1 }", "from 0 to 1000"),
        ("points = { wins = 1 }", "there is no check `wins`"),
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
fn a_slow_game_without_dice_leaves_the_ends_to_the_teacher() {
    let sandbox = with_game("--plain --no-save --name Ada --no-hint --attempts 30 --max 5000");
    let outcome = sandbox.run("check --no-confine --format json --max 5000 game.sh", "");
    assert!(with_verdict(outcome.exits(3), "unknown").contains(&"random".to_owned()));
    outcome.says(&["both ends of the range", "--thorough"]);
}

#[test]
fn classic_costs_more_for_reversed_feedback_than_for_a_small_letter() {
    let points = |program| rows(&replay(program, "--format json"))[0].0["points"].clone();
    let sandbox = Sandbox::new();
    let reversed = GAME.replace("low", "swap").replace("high", "low").replace("swap", "high");
    sandbox.write("guess.sh", reversed);
    assert_eq!(check(&sandbox, "--assignment classic guess.sh")[0].0["points"], 8);
    assert_eq!(points("classic/small-farewell.py"), 9.5);
}
