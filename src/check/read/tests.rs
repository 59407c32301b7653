//! What single prompts and sentences are taken for. A new case is a new row.

use super::prompt::Prompt;
use super::sentence::{Sentence, says, sentences};
use super::words::Cue;
use super::{Evidence, Heard, Next};
use crate::assignment::Assignment;
use crate::check::recording::{Question, Recording};

fn with_prompt<T>(output: &str, look: impl Fn(Prompt) -> T) -> T {
    look(Prompt { output, sentences: &sentences(output, 0) })
}

#[test]
fn questions_are_told_from_prompts_for_a_guess() {
    for (text, expected) in [
        ("Hello! What is your name?\n", Question::Name),
        ("What is your name? [Ada] ", Question::Name),
        ("Guess the number! Your name: ", Question::Name),
        ("Enter the upper bound: ", Question::Max),
        ("Enter the bottom of the range: ", Question::Min),
        ("Otra vez? (s/n) ", Question::YesOrNo),
        ("Wanna play again?\n> ", Question::YesOrNo),
        ("(E)asy, (M)edium or (H)ard? ", Question::Level),
        ("Ready? Press Enter to start or q to quit: ", Question::YesOrNo),
        ("Type 1 to play or 2 to leave: ", Question::Menu),
        ("1) Easy\n2) Hard\n> ", Question::Level),
        ("1. Play\n2. Quit\nChoice: ", Question::Menu),
        ("Welke stand? [gewoon/lastig] ", Question::Menu),
        ("Press <Enter> to close", Question::Pause),
        ("How many turns do you want to guess the number? ", Question::Attempts),
        ("Easy mode, not hard.\nYour guess: ", Question::Guess),
        ("Adivina entre 1 y 30: ", Question::Guess),
        ("Quel nombre proposes-tu ? ", Question::Unknown),
        ("Wrong, try again? ", Question::Unknown),
        ("Demasiado pequeño, intentalo de nuevo: ", Question::Unknown),
    ] {
        assert_eq!(with_prompt(text, |prompt| prompt.question()), expected, "{text}");
    }
}

#[test]
fn a_level_is_chosen_in_the_menus_own_way() {
    for (menu, answer) in [
        ("1. Easy\n2. Medium\n3. Hard\n", "3"),
        ("easy (1), medium (2), hard (3): ", "3"),
        ("[E]asy, [M]edium or [H]ard: ", "H"),
        ("E for easy, H for hard: ", "H"),
        ("Easy (10 tries) or Hard (5 tries)? ", "Hard"),
        ("Type 'easy' or 'hard': ", "hard"),
    ] {
        assert_eq!(
            with_prompt(menu, |prompt| prompt.levels(Some("hard"), 2))[0].0,
            answer,
            "{menu}"
        );
    }
}

#[test]
fn yes_and_no_are_typed_as_the_prompt_offers() {
    for (question, answers) in [
        ("Another round? (y/n) ", ["y", "n"]),
        ("Again? Press 1 for yes or 2 for no: ", ["1", "2"]),
        ("If yes, press \"y\"; otherwise press \"n\": ", ["y", "n"]),
        ("¿Sí o no? ", ["Sí", "no"]),
        ("¿Echamos otra? Pulsa s: ", ["s", "no"]),
        ("You won in 1 tries! Play again? ", ["yes", "no"]),
        ("Press Enter to play again or Q to quit", ["", "Q"]),
        ("Hit Enter for a new game, or type exit: ", ["", "exit"]),
        ("Had enough? (yes/no) ", ["no", "yes"]),
        ("Do you want to quit? (y/n) ", ["n", "y"]),
        ("1. Scores\n2. Play\n3. Quit\n> ", ["2", "3"]),
    ] {
        let first = |play| with_prompt(question, |prompt| prompt.decisions(play)).swap_remove(0).0;
        assert_eq!([true, false].map(first), answers, "{question}");
    }
}

#[test]
fn a_range_is_read_from_the_usual_phrases() {
    for (text, expected) in [
        ("between 1 and 1,000.", Some((1, 1000))),
        ("Guess (0-99): ", Some((0, 99))),
        ("from -5 to 5", Some((-5, 5))),
        ("zwischen 1 und 20", Some((1, 20))),
        ("zwischen 1...100", Some((1, 100))),
        ("one in 1..50", Some((1, 50))),
        ("范围是1到100。", Some((1, 100))),
        ("It takes 3 to 5 guesses", None),
    ] {
        let found = sentences(text, 0).iter().flat_map(Sentence::ranges).next();
        assert_eq!(found.map(|range| (range.min(), range.max())), expected, "{text}");
    }
}

#[test]
fn doubtful_words_are_not_taken_for_sure_ones() {
    for (cue, sure, doubtful) in [
        (Cue::TooHigh, "TOO HIGH!", &["Higher!", "Too high or too low", "Not too high"][..]),
        (Cue::TooLow, "Guess higher.", &["Your number is higher", "Guess higher than mine"]),
        (
            Cue::Won,
            "That's right",
            &["Incorrect", "That isn't correct", "The correct number was 4"],
        ),
        (
            Cue::Won,
            "¡Ganaste!",
            &["You won't win", "Smaller than the correct one", "Correct answer: 7"],
        ),
        (Cue::Lost, "你输了", &["You lost a life", "One more and you lose", "请输入数字"]),
        (Cue::Left, "Tries left: 3", &["2 of 6 tries left"]),
        (Cue::Even, "It's even", &["Not even close", "Is it even or odd"]),
    ] {
        assert!(says(sure, cue), "{sure}");
        assert_eq!(doubtful.iter().find(|text| says(text, cue)), None);
    }
}

#[test]
fn feedback_above_a_line_of_the_opening_is_no_menu() {
    let text = r#"{"route":[]}
{"run":{"purpose":{"play":"halve"},"route":[],"time":[0,0],"state":"waiting","files":[]}}
{"step":["launch","== Hi ==\nI have a number from 1 to 9, and you have 6 tries.\n> "]}
{"step":[{"guess":9},"9: too high\n5 tries left.\n> "]}
{"step":[{"guess":8},"8: too high\n4 tries left.\n> "]}
{"step":[{"guess":7},"7: too high\n3 tries left.\n> "]}
{"step":[{"guess":1},"1: too low\n2 tries left.\n== Hi ==\n> "]}
"#;
    let Recording { route, mut runs } = Recording::from_text(text).unwrap();
    let (heard, any) = ([Heard::new(0, runs.remove(0))], Assignment::load("any").unwrap());
    assert_eq!(heard[0].question(4), Some(Question::Menu));
    assert_eq!(Evidence::read(&heard, &route, &any).games[0].next, Next::AsksForAGuess);
}
