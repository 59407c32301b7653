//! What the reverse game says, and how it reads the player's answers.

use super::words::{self, said};
use crate::engine::reverse::{Reverse, Stage};
use crate::engine::{Closeness, Feedback};
use crate::text::number::{Number, NumberError};
use crate::text::{count, grouped, quoted};

const TOO_HIGH: Feedback = Feedback::TooHigh(Closeness::Untold);
const TOO_LOW: Feedback = Feedback::TooLow(Closeness::Untold);

pub const ASK_SECRET: &str = "What was your number?";

/// Reads an answer. "High" speaks of the guess but "higher" of the secret, so
/// the two are opposites.
pub fn read_answer(typed: &str) -> Result<Feedback, &'static str> {
    let typed = typed.trim_end_matches(['.', '!']).to_ascii_lowercase();
    let typed = typed.replace(|c: char| c.is_whitespace() || matches!(c, '\'' | '’'), "");
    let lead = ["its", "itis", "mynumberis", "go"].iter().find_map(|lead| typed.strip_prefix(lead));
    // After those words, a bare "high" could speak of either.
    match lead.filter(|rest| rest.len() > "high".len()).unwrap_or(&typed) {
        "right" | "r" | "correct" | "c" | "yes" | "y" => Ok(Feedback::Right),
        "toohigh" | "high" | "h" | "lower" | "smaller" | "less" | "toobig" => Ok(TOO_HIGH),
        "toolow" | "low" | "l" | "higher" | "bigger" | "larger" | "greater" | "more"
        | "toosmall" => Ok(TOO_LOW),
        "no" | "n" => Err("which way? Say whether my guess is too high or too low"),
        _ => Err("please answer right, too high or too low, or undo"),
    }
}

/// What to add about an answer that the player may have meant the other way.
pub fn way_back(typed: &str) -> Option<String> {
    let is_plain = typed.to_lowercase().starts_with("too");
    (!is_plain).then(|| format!(" If {} meant the opposite, type undo.", quoted(typed)))
}

/// The invitation to think of a number.
pub fn opening(game: &Reverse) -> String {
    let chances = count(game.attempts, "chance");
    format!("Think of a number from {}. I have {chances} to find it.", words::range(game.range))
}

/// What the computer says at the present stage.
pub fn stage(game: &Reverse) -> String {
    let used = game.answers().len();
    match game.stage() {
        Stage::Guessing(guess) => {
            format!("{}: is it {}?", words::next_guess(used as u32, game.attempts), grouped(guess))
        }
        Stage::Found(secret) => {
            format!("I win! I found your number, {}, in {}.", grouped(secret), count(used, "guess"))
        }
        Stage::Beaten => {
            "I am out of chances. You win, if your number fits your answers.".to_owned()
        }
        Stage::Conflict { last, earlier: Some(earlier) } => {
            let (earlier, last) = (said(earlier), said(last));
            format!("Those answers conflict: you said {earlier} and {last}. No number fits both.")
        }
        Stage::Conflict { last, earlier: None } => {
            let does = if last.feedback == TOO_HIGH { "starts" } else { "ends" };
            let limit = format!("the range {does} at {}", grouped(last.guess));
            format!("That answer conflicts with the range: you said {}, but {limit}.", said(last))
        }
    }
}

/// "51 to 74 are left; the middle is 62.", while the computer is guessing.
pub fn sum(game: &Reverse) -> Option<String> {
    let Stage::Guessing(guess) = game.stage() else { return None };
    let left = game.candidates()?;
    Some(match left.count() {
        1 => format!("Only {} is left.", grouped(guess)),
        _ => format!("{} are left; the middle is {}.", words::ends(left), grouped(guess)),
    })
}

/// Says back what the last answer was taken to mean, if it sends the search on.
pub fn understood(game: &Reverse) -> Option<String> {
    let goes_on = matches!(game.stage(), Stage::Guessing(_) | Stage::Beaten);
    let answer = *game.answers().last().filter(|_| goes_on)?;
    let side = if answer.feedback == TOO_HIGH { "lower" } else { "higher" };
    Some(format!("So {}: your number is {side}.", said(answer)))
}

/// What the player's answers make of the secret that they reveal.
pub struct Verdict {
    pub fits: bool,
    pub words: String,
}

pub fn verdict(game: &Reverse, typed: &str) -> Result<Verdict, NumberError> {
    let number = Number::read(typed)?;
    let Some(secret) = number.fit().filter(|&secret| game.range.contains(secret)) else {
        let words =
            format!("That is out of range: I was looking from {}.", words::range(game.range));
        return Ok(Verdict { fits: false, words });
    };
    let misfits: Vec<String> = game.misfits(secret).map(said).collect();
    let secret = grouped(secret);
    let words = match misfits.is_empty() {
        true => format!("You win! {secret} fits every answer you gave."),
        false => format!("{secret} does not fit what you said: {}.", misfits.join(", and ")),
    };
    Ok(Verdict { fits: misfits.is_empty(), words })
}
