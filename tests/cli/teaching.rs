//! Odds, the review, tips and the devious level.

use serde_json::json;

use crate::game::play;
use crate::sandbox::guess;

#[test]
fn odds_as_json() {
    let odds = guess("odds --level hard --json", "").json();
    assert_eq!(odds["candidates"], 100);
    assert_eq!(odds["winnable"], 55);
    assert_eq!(odds["attempts_to_be_sure"], 6);
    assert_eq!(odds["best_first_guess"], json!({"from": 28, "to": 73}));
    assert_eq!(odds["winnable_by_attempts"], json!([1, 3, 7, 23, 55, 100]));
    guess("odds --json --min -9223372036854775808 --max 9223372036854775807", "")
        .says(&["\"candidates\":18446744073709551616,"]);
}

#[test]
fn odds_in_words() {
    // The average is (1 + 2*2 + 4*3 + 16*4 + 32*5 + 45*6) / 100.
    guess("odds --level hard", "").says(&[
        "55 of the 100",
        "6 attempts",
        "5.11 guesses",
        "28 to 73",
        "4 attempts   23%",
    ]);
    guess("odds --max 1000000 --attempts 1", "").says(&["1 in 1,000,000"]);
    guess("odds --level devious", "").says(&["all or nothing", "always wins"]);
    guess("odds --level devious --attempts 6", "").says(&["no play can win", "6 attempts    0%"]);
    play("", "quit\n").says(&["medium", "hard", "55%"]).never_says("always wins");
}

#[test]
fn closeness_words_soften_every_claim() {
    guess("odds --level hard --closeness", "").says(&["at least 55%", "Halving first guesses"]);
    play("--level easy", "50\n61\n")
        .says(&["halving guess"])
        .never_says("best guess")
        .never_says("uck");
}

#[test]
fn the_review_judges_each_guess() {
    play("--no-hint", "50\n99\n61\n").says(&[
        "Guess 1 was 50: from 100 candidates to 50; best guess.",
        "Guess 2 was 99: from 50 candidates to 48; best would be 69 to 82.",
        // Halving guesses 50, 75, 62, 56, 59, 60 and 61.
        "On this secret, halving takes 7 guesses. You took 3.",
        "You gave up a sure win with guess 2, your 99.",
        "from 51 to 100, your guess of 99 could leave 48 candidates, but the middle, 75, leaves at most 25.",
    ]);
}

#[test]
fn no_review_leaves_the_totals() {
    // Best play averages 5.80 guesses, 61 is a best opening, and six attempts are unused.
    play("--no-hint --no-review", "61\n")
        .says(&["Skill 100, Luck +4.80 guesses, Score 160"])
        .never_says("best guess");
}

#[test]
fn a_tip_explains_a_best_guess_for_free() {
    play("--level medium", "tip\nquit\n").says(&[
        "guess 50",
        "49 below and 50 above",
        "41 to 60",
        "practice",
        "Guess 1 of 7",
    ]);
}

#[test]
fn the_devious_host_says_what_it_is_and_ignores_seeds() {
    let input = "50\n75\n88\n94\n97\n99\n100\n";
    let outcome = play("--level devious", input);
    outcome.says(&["pick no secret", "in 7 attempts", "Skill 100, Score 100"]);
    assert_eq!(outcome.stdout, guess("--name Ada --level devious", input).stdout);
    play("--level devious --attempts 1", "1\n").says(&[
        "Custom",
        "pick no secret",
        "fits all I said",
    ]);
}

#[test]
fn against_the_devious_host_only_keeping_the_sure_win_counts() {
    let lost = play("--level devious", "30\n51\n66\n76\n83\n88\n92\n");
    lost.says(&["gave up the sure win, which 37 to 64", "too late", "Skill 0,"])
        .never_says("best guess");
    play("--level devious", "37\n70\ntip\n38\n39\n40\n41\n42\n").says(&[
        "no guess makes the win sure",
        "kept the win sure",
        "which 69 would keep",
        "Skill 50,",
    ]);
}

#[test]
fn a_loss_is_raced_too() {
    play("--no-hint --attempts 6", "1\n2\n3\n4\n5\n6\n")
        .says(&["takes 7 guesses. It would have run out too."]);
    play("--no-hint", "1\n2\n3\n4\n5\n6\n7\n").says(&["takes 7 guesses. You ran out after 7."]);
}

#[test]
fn large_numbers_have_separators_in_sentences_only() {
    let sandbox = crate::sandbox::Sandbox::new();
    let outcome = sandbox.run(
        "--name Ada --seed 1 --min -1000000 --max 1000000 --attempts 2",
        "tip\n-999999\n-1000000\n999999\n",
    );
    outcome
        .says(&["-1,000,000 to 1,000,000; 2,000,001 left", "-999,999 is too low"])
        .says(&["No hint comes"]);
    assert!(
        !outcome.stdout.as_bytes().windows(4).any(|four| four.iter().all(u8::is_ascii_digit)),
        "{}",
        outcome.stdout
    );
    assert!(sandbox.score_lines()[1].contains(",-1000000,1000000,"));
}

#[test]
fn a_pipe_gets_words_only() {
    let outcome = play("--level medium", "50\n61\n");
    assert!(outcome.says(&["51 to 100, 50 left"]).never_says("\x1b").stdout.is_ascii());
    assert!(guess("odds", "").stdout.is_ascii());
}

#[test]
fn closeness_says_why_it_rules_out_more() {
    // The secret is 61. A twentieth of the range is 5, and a quarter 25.
    play("--level easy", "20\n50\n60\n").says(&[
        "20 is much too low",
        "at least 26 away",
        "46 to 100",
        "50 is too low",
        "6 to 25 away",
        "56 to 75",
        "60 is slightly too low",
        "at most 5 away",
    ]);
    play("--level medium", "20\n").never_says("away");
}

#[test]
fn the_liar_and_the_reverse_game_say_what_is_going_on() {
    guess("liar --seed 1", "1\n2\n").says(&[
        "no secret",
        "Guess 1",
        "can no longer win",
        "Guess 2",
    ]);
    guess("liar --seed 1", "50\n").never_says("no longer");
    guess("reverse", "h\nhigher\ntoo low\n")
        .says(&[
            "So 50 is too high: your number is lower. If \"h\" meant the opposite",
            "is it 25?",
            "So 25 is too low: your number is higher. If \"higher\" meant the opposite",
        ])
        .never_says("\"too low\"");
}
