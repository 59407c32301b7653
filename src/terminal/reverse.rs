//! `guess reverse`: the computer guesses the player's number.

use super::console::{Console, Stop, at_end, yes_or_no};
use super::number_line;
use crate::engine::reverse::{Reverse, Stage};
use crate::play::{reverse, words};

const HELP: &str = "Say that my guess is right, too high or too low, or that your number is \
                    bigger or smaller. Type undo to take an answer back.";

pub fn games(console: &mut Console, start: &Reverse) -> Result<(), Stop> {
    loop {
        play(console, start.clone())?;
        if !console.ask_to_play_again()? {
            return Ok(());
        }
    }
}

fn play(console: &mut Console, mut game: Reverse) -> Result<(), Stop> {
    console.say(reverse::opening(&game))?;
    console.say(HELP)?;
    loop {
        let said = reverse::stage(&game);
        if let (Some(left), Some(sum)) = (game.candidates(), reverse::sum(&game)) {
            let line = number_line::above(console.look, game.range, number_line::cells(left), &sum);
            console.say(format_args!("\n{line}"))?;
        }
        match game.stage() {
            Stage::Found(_) => return Ok(console.say(said)?),
            Stage::Guessing(_) => {
                let read = |typed: &str| {
                    reverse::read_answer(typed).map(|it| (it, reverse::way_back(typed)))
                };
                let answer = console.ask_with_help(&format!("{said} "), HELP, or_undo(read))?;
                if let Some((feedback, way_back)) = answer {
                    game.answer(feedback);
                    if let Some(understood) = reverse::understood(&game) {
                        console.say(understood + &way_back.unwrap_or_default())?;
                    }
                    continue;
                }
            }
            Stage::Beaten => {
                console.say(said)?;
                let read = or_undo(|typed| reverse::verdict(&game, typed));
                let prompt = format!("{} ", reverse::ASK_SECRET);
                let help = "Type the number you thought of, or undo.";
                if let Some(verdict) = console.ask_with_help(&prompt, help, read)? {
                    return Ok(console.say(verdict.words)?);
                }
            }
            Stage::Conflict { .. } => {
                console.say(said)?;
                let prompt = "Undo your last answer? (yes/no) ";
                let help = "Yes takes the answer back, and no ends this game.";
                let answer = console.ask_with_help(prompt, help, or_undo(yes_or_no));
                if answer.or_else(at_end(Some(false)))? == Some(false) {
                    return Ok(());
                }
            }
        }
        // Every other way through the match asked for an undo.
        console.say(match game.undo() {
            Some(answer) => format!("Taken back: {}.", words::said(answer)),
            None => "There is nothing to undo.".to_owned(),
        })?;
    }
}

/// Extends a reader to take `undo`, which it gives as `None`.
fn or_undo<T, E>(read: impl Fn(&str) -> Result<T, E>) -> impl Fn(&str) -> Result<Option<T>, E> {
    move |typed| match typed.to_ascii_lowercase().as_str() {
        "undo" | "u" => Ok(None),
        _ => read(typed).map(Some),
    }
}
