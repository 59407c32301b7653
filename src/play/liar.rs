//! What the liar game says.

use super::run::Reaction;
use super::words;
use crate::engine::liar::{Left, Liar, Slip, Turn};
use crate::engine::{Range, Status};
use crate::text::number::Number;
use crate::text::{count, sentence, typed};

pub const RULES: &str = "I keep no secret, but give whichever answer is hardest for you. I may lie once, about too high or too low, and I never deny the last number that fits.";
pub const KINDS: &str = "A trusted number fits every answer, and a doubted one fits all but one.";

/// Reads the highest number of a game.
pub fn range(typed: &str) -> Result<Range, String> {
    let max = typed::bound(typed)?;
    let range = Range::new(1, max).ok().filter(|_| max <= Liar::MOST);
    range.ok_or_else(|| format!("the liar game takes a highest number from 2 to {}", Liar::MOST))
}

/// Says so if `game` cannot be won.
pub fn warning(game: &Liar) -> Option<String> {
    let need = game.attempts_to_be_sure();
    let is_hopeless =
        game.status() == Status::Playing && game.attempts_left().is_some_and(|left| left < need);
    let lead = if game.turns().is_empty() { "No play can win" } else { "You can no longer win" };
    is_hopeless.then(|| format!("{lead}: that takes {}.", count(need, "attempt")))
}

/// The first and the last of each unbroken run in `numbers`.
pub fn run_ends(numbers: &[i64]) -> impl Iterator<Item = (i64, i64)> {
    numbers.chunk_by(|one, next| one + 1 == *next).map(|run| (run[0], run[run.len() - 1]))
}

/// "1 to 49 and 51": each run of `numbers`, worded by `span`.
fn runs(numbers: &[i64], span: &impl Fn(Range) -> String) -> String {
    let word = |(first, last)| Range::new(first, last).map_or_else(|_| format!("{first}"), span);
    words::list(run_ends(numbers).map(word).collect())
}

/// "Trusted: 51 to 100 (50). Doubted: 1 to 49 (49)."
pub fn left(left: &Left, span: impl Fn(Range) -> String) -> Vec<String> {
    let kind = |name, numbers: &[i64]| {
        let (runs, count) = (runs(numbers, &span), numbers.len());
        (count > 0).then(|| format!("{name}: {runs} ({count})."))
    };
    let told = || "The lie has been told, so every answer from now on is true.".to_owned();
    let trusted = kind("Trusted", &left.trusted).unwrap_or_else(told);
    [trusted].into_iter().chain(kind("Doubted", &left.doubted)).collect()
}

/// Plays what was typed at the guess prompt.
pub fn play(game: &mut Liar, typed: &str) -> Reaction<()> {
    if typed.eq_ignore_ascii_case("tip") {
        let sure = runs(&game.sure_guesses(), &words::range);
        return Reaction::Tip(match game.attempts.limit() {
            _ if sure.is_empty() => words::NO_TIP.to_owned(),
            Some(_) => format!("Tip: the win stays sure with {sure}."),
            None => format!("Tip: the quickest way is {sure}."),
        });
    }
    Reaction::refused(match Number::read(typed) {
        Err(error) => sentence(error),
        Ok(number) => match game.guess(number.saturated()) {
            Ok(_) => return Reaction::Answered(()),
            Err(Slip::Plain(refusal)) => words::refusal(refusal, &number, game.range),
            Err(Slip::TwoLies(one, other)) => {
                let (one, other) = (words::said(one), words::said(other));
                let why = format!("\"{one}\" and \"{other}\" cannot both be lies");
                format!("{number} is already ruled out: {why}.")
            }
        },
    })
}

/// The latest answer, or the invitation to guess.
pub fn news(game: &Liar) -> String {
    words::news(game.turns().last().map(|turn| turn.answer), game.attempts_left(), game.range)
}

/// How the game ended, and which answer was the lie; `None` while it is on.
pub fn ending(game: &Liar) -> Option<[String; 2]> {
    let (secret, lie) = game.secret()?;
    let result = match game.status() {
        Status::Won => format!("Congratulations! {}", words::found(game.attempts_used())),
        _ => "Out of attempts.".to_owned(),
    };
    let lie = lie.map(|lie| format!("my lie was \"{}\"", words::said(lie)));
    let lie = lie.unwrap_or("I told no lie".to_owned());
    Some([result, format!("The secret was {secret}, and {lie}.")])
}

/// Whether a guess was a poor one, and what the review says of it.
pub fn verdict(turn: &Turn, game: &Liar) -> (bool, String) {
    let sure = runs(&turn.sure, &words::range);
    match (turn.sure.contains(&turn.answer.guess), game.attempts.limit()) {
        (true, Some(_)) => (false, words::KEPT_IT_SURE.to_owned()),
        (true, None) => (false, "quickest way".to_owned()),
        (false, _) if turn.sure.is_empty() => (false, words::TOO_LATE.to_owned()),
        (false, Some(_)) => (true, words::gave_it_up(&sure)),
        (false, None) => (true, format!("quickest would be {sure}")),
    }
}
