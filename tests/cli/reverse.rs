//! `guess reverse`.

use crate::sandbox::guess;

#[test]
fn high_speaks_of_the_guess_and_higher_of_the_secret() {
    guess("reverse", "higher\nhigh\nno\nlower\nToo Low\ncorrect\ny\nright\nn\n").exits(0).says(&[
        "1 to 100. I have 6 chances",
        "is it 50? So 50 is too low: your number is higher. If \"higher\" meant the opposite, type undo.",
        "is it 75? So 75 is too high",
        "Which way?",
        "is it 62? So 62 is too high",
        "is it 56? So 56 is too low: your number is higher.\n",
        "59, in 5 guesses",
        "50, in 1 guess",
    ]);
}

#[test]
fn undo_takes_an_answer_back() {
    guess("reverse", "undo\nh\nundo\nl\nyes\n").says(&[
        "nothing to undo",
        "is it 25?",
        "Taken back: 50 is too high",
        "1 of 6",
        "is it 75?",
    ]);
}

#[test]
fn a_conflict_is_named_and_can_be_undone() {
    guess("reverse --max 7", "l\nh\nh\nyes\nright\n").says(&[
        "you said 4 is too low and 5 is too high",
        "Undo",
        "number, 5, in 3",
    ]);
    guess("reverse --max 3", "l\nl\nno\nno\n")
        .exits(0)
        .says(&["3 is too low, but the range ends at 3", "Play again?"]);
}

#[test]
fn a_beaten_computer_checks_the_answers() {
    for (number, verdict) in [
        ("60", "60 fits every answer"),
        ("80", "does not fit what you said: 75 is too high."),
        ("50", "does not fit what you said: 50 is too low."),
        ("101", "out of range"),
    ] {
        let outcome = guess("reverse --attempts 2", format!("l\nh\n{number}\n"));
        let is_a_win = outcome.says(&["out of chances", verdict]).stdout.contains("You win!");
        assert_eq!(is_a_win, verdict.contains("fits every answer"));
    }
}

#[test]
fn it_shows_its_sum_and_takes_plain_words() {
    let outcome = guess("reverse", "bigger\nIt’s lower!\nsmaller\nit's high\nit is right\n");
    outcome
        .says(&["51 to 74 are left; the middle is 62.", "is it 56? Please answer", "I win"])
        .never_says("(h)");
    let conflict = guess("reverse --max 3", "l\nl\n");
    assert_eq!(conflict.says(&["conflicts"]).stdout.matches("your number is higher").count(), 1);
}
