//! The main game on a pipe. In CPython, seed 40917 draws 61 and then 3.

use std::collections::HashSet;

use crate::sandbox::{Outcome, guess};

pub fn play(flags: &str, input: impl AsRef<[u8]>) -> Outcome {
    guess(&format!("--name Ada --seed 40917 {flags}"), input)
}

#[test]
fn a_newcomer_is_asked_for_name_and_level_and_plays_on() {
    guess("--seed 40917", "\nAda\n\n50\n75\n62\n61\nmaybe\nlevel\nH\n3\nno\n").exits(0).says(&[
        "your name?",
        "1 to 32 characters",
        "Which level?",
        "Guess 1 of 7: 50 is too low. 6 attempts left.",
        "75 is too high. 5 attempts left.",
        "Hint: the secret is odd.",
        "Congratulations, Ada! You found it in 4 attempts.",
        "Please answer yes, no, level or scores.",
        "Guess 1 of 5",
        "in 1 attempt.",
        "Farewell.\n",
    ]);
}

#[test]
fn the_menu_takes_a_number_a_name_or_a_letter() {
    for (typed, prompt) in [("1", "of 10:"), ("EASY", "of 10:"), ("m", "of 7:"), ("3", "of 5:")] {
        play("", format!("9\n{typed}\nquit\n")).says(&["is not a level", prompt]);
    }
}

#[test]
fn the_menu_leads_to_the_other_games_and_play_again_to_the_scores() {
    play("", "7\nquit\n").exits(0).says(&["may lie once", "Guess 1 of 10", "Farewell."]);
    play("", "reverse\nright\nno\n").exits(0).says(&["is it 50?", "I win!", "Farewell."]);
    let sandbox = crate::sandbox::Sandbox::with_scores(
        "name,level,result,score\nEve,hard,won,9\nBo,easy,won,9\n",
    );
    let outcome = sandbox.run("--name Ada --seed 40917 --level hard", "61\nscores\nno\n");
    outcome.exits(0).says(&["Play again?", "Hard", "Eve", "Play again?"]).never_says("Bo");
}

#[test]
fn a_loss_reveals_the_secret() {
    play("--level hard", "1\n2\n3\n5\n7\n").exits(0).says(&["The secret was 61.", "Farewell."]);
}

#[test]
fn no_slip_costs_an_attempt() {
    let input = format!("50\nabc\n{}\n50\n49\n52\n75\n69\n60\n61\n", "9".repeat(30));
    play("--level easy", input).exits(0).says(&[
        "within 5 of the secret",
        "more than 25 away",
        "50 is too low",
        "\"abc\" is not a number",
        "is out of range",
        "You already guessed 50",
        "49 is already ruled out: the secret is above 50",
        "52 is already ruled out by the closeness of 50",
        "60 is already ruled out by the hint",
        "in 4 attempts",
    ]);
}

#[test]
fn help_and_quit_work_at_every_prompt() {
    let answers = ["Ada", "custom", "", "", "", "", "", "61"];
    for asked in 0..=answers.len() {
        let input = [&answers[..asked], &["help", "QUIT", ""]].concat().join("\n");
        guess("--seed 40917", input).exits(0).says(&["Type quit to leave.", "Farewell."]);
    }
}

#[test]
fn the_menu_builds_custom_rules() {
    play("--level custom", "9\n9\n1\n100\nunlimited\n1\nyes\n1\n60\nquit\n").says(&[
        "must be below",
        "unlimited attempts",
        "Guess 1: 1 is much too low.\n\"Much\" means at least 26 away.\nHint: the secret is odd.",
    ]);
}

#[test]
fn flags_change_a_levels_rules() {
    play("--level hard --max 1,000", "").says(&["Custom", "1 to 1,000", "8 attempts"]);
    play("--min -5 --max 5 --attempts 2", "").says(&["-5 to 5", "of 2:"]);
    play("--no-hint", "1\n2\n3\n4\n").says(&["4 is too low"]).never_says("Hint");
    play("--closeness", "66\n").says(&["66 is slightly too high"]);
}

#[test]
fn unseeded_secrets_differ() {
    let flags = "--name Ada --min -9223372036854775808 --max 9223372036854775807 --attempts 1";
    let runs = [guess(flags, "0\ny\n0\n"), guess(flags, "0\ny\n0\n")];
    let lines = runs.iter().flat_map(|run| run.stdout.lines());
    let secrets: HashSet<_> = lines.filter(|line| line.contains("The secret was")).collect();
    assert_eq!(secrets.len(), 4);
}
