//! Real processes. Those that need more than `sh` are ignored unless asked for.

use std::fs;
use std::time::Duration;

use super::{Process, Program, Settings};
use crate::check::dice::Dice;
use crate::check::recording::{File, Input, State};
use crate::check::subject::{Reply, Subject};
use crate::submission::Piece;

const PATIENT: Settings = Settings {
    timeout: Duration::from_secs(60),
    time_allowed: Duration::from_secs(600),
    time_to_spare: Duration::from_secs(10),
    by_silence: false,
    confinement: None,
};

/// Runs `source` under the file name `name`, and gives it `inputs` after the launch.
fn run(name: &str, source: &str, settings: Settings, inputs: &[Input]) -> (Vec<Reply>, Vec<File>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), source).unwrap();
    let runner =
        [("py", "python3"), ("js", "node")].into_iter().find(|(end, _)| name.ends_with(end));
    let program = Program {
        runner: runner.map_or("sh", |(_, runner)| runner).into(),
        args: vec![name.into()],
        files: Piece::all_in(folder.path(), "".as_ref()),
        ..Program::default()
    };
    let process = Process::new(&program, &settings, 1);
    let mut session = process.session(Dice::default());
    let replies = [Input::Launch].iter().chain(inputs).map(|input| session.send(input)).collect();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    (replies, session.files().unwrap())
}

fn last(name: &str, source: &str, settings: Settings, inputs: &[Input]) -> (String, State) {
    let reply = run(name, source, settings, inputs).0.pop().unwrap();
    (reply.output, reply.state)
}

/// The program reads a guess, pauses in mid-line, and asks again.
fn assert_the_pause_is_heard_out(name: &str, source: &str, settings: Settings) {
    let heard = last(name, source, settings, &[Input::Guess(7)]);
    assert_eq!(heard, ("Result: low\nGuess: ".to_owned(), State::Waiting), "{source}");
}

#[test]
fn sleeping_is_not_waiting_for_input() {
    let script =
        "while printf 'Guess: ' && read x; do printf 'Result: '; sleep 0.3; echo low; done";
    assert_the_pause_is_heard_out("a.sh", script, PATIENT);
}

#[test]
#[ignore = "needs python3 and node"]
fn nor_is_it_in_select_a_futex_or_epoll() {
    for sleep in ["select.select([], [], [], 1.5)", "threading.Event().wait(1.5)"] {
        let source = format!(
            "import select, threading\nwhile input('Guess: '):\n print(end='Result: ', flush=True); {sleep}; print('low')"
        );
        assert_the_pause_is_heard_out("a.py", &source, PATIENT);
    }
    let source = "const lines = require('readline').createInterface(process.stdin, process.stdout);
        const ask = () => lines.question('Guess: ', () => {
          process.stdout.write('Result: '); setTimeout(() => { console.log('low'); ask(); }, 1500); });
        ask();";
    assert_the_pause_is_heard_out("a.js", source, PATIENT);
}

#[test]
fn in_raw_mode_keys_come_one_by_one_and_enter_is_a_carriage_return() {
    let script =
        "stty raw -echo; printf 'Keys: '; dd bs=9 count=3 2>/dev/null | od -An -c | tr -d ' '";
    assert_eq!(last("a.sh", script, PATIENT, &[Input::Guess(42)]).0.trim(), "42\\r");
}

#[test]
fn a_program_that_is_still_printing_is_not_hung() {
    let script = "for n in 1 2 3 4 5 6 7 8; do printf .; sleep 0.5; done; read x";
    let settings = Settings { timeout: Duration::from_secs(3), ..PATIENT };
    assert_eq!(last("a.sh", script, settings, &[]), ("........".to_owned(), State::Waiting));
}

#[test]
#[cfg(target_os = "linux")]
fn a_loop_that_works_is_told_from_one_that_sleeps() {
    let settings = Settings { timeout: Duration::from_secs(2), ..PATIENT };
    let after_a_guess = |script| last("a.sh", script, settings.clone(), &[Input::Guess(1)]).1;
    assert_eq!(after_a_guess("read x; sleep 600"), State::TimedOut);
    assert_eq!(after_a_guess("read x; while :; do :; done"), State::Spinning);
    assert_eq!(after_a_guess("read x; while :; do printf '\\033[2Jmore\\n'; done"), State::Flooded);
}

#[test]
fn a_crash_is_seen_by_silence_too() {
    let settings = Settings { by_silence: true, ..PATIENT };
    let state =
        last("a.sh", "printf 'Guess: '; read x; kill -SEGV $$", settings, &[Input::Guess(1)]).1;
    assert_eq!(state, State::Killed("a segmentation fault".to_owned()));
}

#[test]
fn by_silence_a_line_that_came_too_soon_voids_the_run() {
    let settings = Settings { by_silence: true, ..PATIENT };
    let state = last("a.sh", "printf 'Wait: '; sleep 600; read x", settings, &[Input::Guess(1)]).1;
    assert_eq!(state, State::TimedOut);
}

#[test]
fn a_second_launch_finds_the_files_of_the_first_and_no_path_shows() {
    let script = "echo row >>scores.txt; cat \"$PWD/scores.txt\"; echo \"$PWD/a.sh $HOME\"";
    let (replies, files) = run("a.sh", script, PATIENT, &[Input::Launch]);
    assert_eq!(replies[1].output, "row\nrow\na.sh ~\n");
    assert_eq!(files, [File { name: "scores.txt".to_owned(), text: "row\nrow\n".to_owned() }]);
}
