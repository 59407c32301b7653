//! Rough input, and streams that end.

use std::io::{self, Read};

use crate::game::play;
use crate::sandbox::{Sandbox, guess};

#[test]
fn unreadable_lines_are_explained_and_play_goes_on() {
    let long = "5".repeat(200_000);
    let input = [b"\xef\xbb\xbf50\r\n\xff\n\x1b[31m\n", long.as_bytes(), "\n６１\n".as_bytes()];
    play("--level hard", input.concat())
        .exits(0)
        .says(&["50 is too low", "not valid UTF-8", "not a number", "64 KiB", "in 2 attempts"])
        .never_says("\x1b");
}

#[test]
fn input_that_ends_during_a_game_is_one_line_of_error() {
    for (args, input) in
        [("--name A --level easy", ""), ("classic", "y\n"), ("lab", "1 1 9"), ("reverse", "h\n")]
    {
        let outcome = guess(args, input);
        assert_eq!(outcome.exits(1).stderr, "guess: the input ended before the game did\n");
    }
}

#[test]
fn input_that_ends_at_a_yes_or_no_question_means_no() {
    for (args, input) in [("classic", ""), ("reverse", "yes\n"), ("reverse --max 2", "h\n")] {
        assert_eq!(guess(args, input).exits(0).says(&["Farewell."]).stderr, "");
    }
}

#[test]
fn a_closed_stdout_ends_quietly() {
    let sandbox = Sandbox::new();
    for args in ["", "classic", "lab", "reverse", "seed", "completions bash", "man", "--help"] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(args).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{args}");
    }
}

#[test]
fn a_prompt_arrives_on_a_pipe_before_its_answer_is_sent() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("lab").spawn().unwrap();
    let mut prompt = [0; 26];
    child.stdout.as_mut().unwrap().read_exact(&mut prompt).unwrap();
    assert_eq!(&prompt, b"What seed should be used? ");
    child.wait().unwrap();
}
