//! `guess classic`, `guess lab` and `guess seed`.

use crate::sandbox::guess;

pub const CLASSIC_RUNS: [(&str, &str); 2] = [
    ("classic --seed 20", include_str!("../data/classic-seed-20.txt")),
    ("classic --seed 40917", include_str!("../data/classic-seed-40917.txt")),
];

/// Splits a line of a classic transcript into its prompt and what was typed.
pub fn prompt_and_answer(line: &str) -> Option<(&str, &str)> {
    let is_prompt = line.contains("(yes/no) ") || line.starts_with("Guess a number");
    is_prompt.then(|| line.split_at(line.rfind(' ').unwrap() + 1))
}

#[test]
fn classic_prints_the_exercise_byte_for_byte() {
    for (args, transcript) in CLASSIC_RUNS {
        let (mut typed, mut printed) = (String::new(), String::new());
        for line in transcript.split_inclusive('\n') {
            let (prompt, answer) = prompt_and_answer(line).unwrap_or((line, ""));
            printed += prompt;
            typed += answer;
        }
        assert_eq!(guess(args, typed).exits(0).stdout, printed);
    }
}

#[test]
fn classic_charges_for_every_number_but_not_for_text() {
    let huge = "9".repeat(60);
    guess("classic --seed 20", format!("y\nabc\n50\n50\n10\n{huge}\n-{huge}\n93\nn\n"))
        .exits(0)
        .says(&["not a number", "5 chances", "50 is too low", "4 chances", "10 is too low"])
        .says(&["supposed to", "2 chances", "supposed to", "1 chances", "Congratulations"]);
}

#[test]
fn classic_says_farewell_to_no() {
    assert_eq!(
        guess("classic", "NO\n").exits(0).stdout,
        "Greetings.  Would you like to play an awesome game? (yes/no) Farewell.\n"
    );
}

#[test]
fn lab_takes_several_answers_on_a_line_and_ignores_the_rest() {
    assert_eq!(
        guess("lab", "3 1 5 2 5 4 3 1\n").exits(0).stdout,
        "What seed should be used? What is the lower bound? What is the upper bound? \
         What is your guess? You got it!\n"
    );
}

#[test]
fn lab_checks_bounds_and_answers_repeats() {
    guess("lab", "20\n5\n5\n1\n100\n101\n1 000\n1\nx\n99\n93").exits(0).says(&[
        "upper bound? Lower bound must be less than upper bound.\nWhat is the lower bound? ",
        "101 is out of range: the secret is from 1 to 100.",
        "Nope, too low.\n",
        "0 is out of range",
        "Nope, too low.\n",
        "not a number",
        "Nope, too high.\nWhat is your guess? You got it!\n",
    ]);
}

#[test]
fn seed_shows_pythons_numbers_on_one_screen() {
    let outcome = guess("seed 42", "");
    // From CPython, for seeds 42 and 43.
    let (first, other) = ("82, 15, 4, 95, 36", "5, 37, 90, 98, 19");
    outcome.exits(0).says(&[
        first,
        first,
        other,
        "random.seed(42)",
        "randint(1, 100)",
        "passwords",
    ]);
    assert!(outcome.stdout.lines().count() < 24);
    assert!(outcome.stdout.lines().all(|line| line.len() < 80));
    guess("seed -5 --min -3 --max 3", "").says(&["seed -4", "seed(-5)", "randint(-3, 3)"]);
}
