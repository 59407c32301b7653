//! What the main game says. Terminal and browser both take it from here.

use crate::engine::{
    Answer, Attempts, Candidates, Closeness, Feedback, Game, Host, Parity, Range, Refusal, Status,
    Turn,
};
use crate::scores::Name;
use crate::text::number::Number;
pub use crate::text::range;
use crate::text::{count, grouped, quoted, sentence};

pub const KEPT_IT_SURE: &str = "kept the win sure";
pub const TOO_LATE: &str = "too late to matter";
pub const NO_TIP: &str = "Tip: no guess makes the win sure now, and I will not slip.";

/// What a review says of a guess that was not one of the `sure` ones.
pub fn gave_it_up(sure: &str) -> String {
    format!("gave up the sure win, which {sure} would keep")
}

/// "1, 2 and 3".
pub fn list(mut parts: Vec<String>) -> String {
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}

/// "7 attempts".
pub fn attempts(attempts: Attempts) -> String {
    count(attempts, "attempt")
}

/// "even" or "odd".
pub fn parity(parity: Parity) -> &'static str {
    match parity {
        Parity::Even => "even",
        Parity::Odd => "odd",
    }
}

/// "slightly too high".
pub fn feedback(feedback: Feedback) -> String {
    let (closeness, direction) = match feedback {
        Feedback::Right => return "right".to_owned(),
        Feedback::TooLow(closeness) => (closeness, "too low"),
        Feedback::TooHigh(closeness) => (closeness, "too high"),
    };
    match closeness {
        Closeness::Slightly => format!("slightly {direction}"),
        Closeness::Much => format!("much {direction}"),
        Closeness::Plain | Closeness::Untold => direction.to_owned(),
    }
}

/// What is special about the rest of `game`, a sentence or two for each thing.
pub fn briefing(game: &Game) -> Vec<String> {
    let rules = game.rules();
    let mut lines = Vec::new();
    if rules.host() == Host::Devious {
        let way = "I give whichever true answer leaves the most candidates";
        lines.push(format!("I pick no secret. {way}, so luck cannot help you."));
    }
    if rules.has_closeness() {
        let most = |closeness: Closeness| grouped(closeness.distances(rules.range()).end());
        let (near, far) = (most(Closeness::Slightly), most(Closeness::Plain));
        lines.push(format!(
            "\"Slightly\" means within {near} of the secret, \"much\" means more than {far} away, \
             and neither word means in between."
        ));
    }
    if let Some(after) = rules.hint_after().filter(|&after| game.attempts_used() < after) {
        lines.push(format!("A hint comes after guess {after}."));
    }
    if let Some(after) = rules.idle_hint().map(grouped) {
        let why = format!("it is set for after guess {after}, when the game is over");
        lines.push(format!("No hint comes: {why}."));
    }
    lines
}

/// The `latest` answer, or else "Guess a number from 1 to 100."
pub fn news(latest: Option<Answer>, attempts_left: Option<u32>, within: Range) -> String {
    let invitation = format!("Guess a number from {}.", range(within));
    latest.map_or(invitation, |latest| answer(latest, attempts_left))
}

pub fn how_to_guess(within: Range) -> String {
    format!("Type a whole number from {}; a slip costs nothing.", range(within))
}

/// "Guess 2 of 7".
pub fn next_guess(used: u32, attempts: Attempts) -> String {
    let of = attempts.limit().map(|limit| format!(" of {}", grouped(limit)));
    format!("Guess {}{}", used.saturating_add(1), of.unwrap_or_default())
}

/// "75 is too high".
pub fn said(answer: Answer) -> String {
    format!("{} is {}", grouped(answer.guess), feedback(answer.feedback))
}

/// "75 is too high. 5 attempts left."
pub fn answer(answer: Answer, attempts_left: Option<u32>) -> String {
    match attempts_left.filter(|_| answer.feedback != Feedback::Right) {
        Some(left) => format!("{}. {} left.", said(answer), count(left, "attempt")),
        None => format!("{}.", said(answer)),
    }
}

/// Why a turn has ruled out more than the numbers on one side of it, if it has.
pub fn closeness(turn: Turn, within: Range) -> Option<String> {
    let (Feedback::TooLow(closeness) | Feedback::TooHigh(closeness)) = turn.feedback else {
        return None;
    };
    let distances = closeness.distances(within);
    let (near, far) = (grouped(distances.start()), grouped(distances.end()));
    Some(match closeness {
        Closeness::Untold => return None,
        Closeness::Slightly => format!("\"Slightly\" means at most {far} away."),
        Closeness::Much => format!("\"Much\" means at least {near} away."),
        Closeness::Plain => {
            format!("With no \"slightly\" or \"much\", it is {near} to {far} away.")
        }
    })
}

pub fn found(attempts: u32) -> String {
    format!("You found it in {}.", count(attempts, "attempt"))
}

/// "Hint: the secret is odd."
pub fn hint(hint: Parity) -> String {
    format!("Hint: the secret is {}.", parity(hint))
}

/// How a game ended; `None` while it is on.
pub fn ending(game: &Game, name: &Name) -> Option<String> {
    let secret = grouped(game.secret()?);
    Some(if game.status() == Status::Won {
        format!("Congratulations, {name}! {}", found(game.attempts_used()))
    } else if game.rules().host() == Host::Devious {
        format!("Out of attempts. Suppose the secret was {secret}: it fits all I said.")
    } else {
        format!("Out of attempts. The secret was {secret}.")
    })
}

/// Why `number` was not taken as a guess.
pub fn refusal(refusal: Refusal, number: &Number, within: Range) -> String {
    let why = match refusal {
        Refusal::Over => return sentence(refusal),
        Refusal::Repeated => return format!("You already guessed {}.", grouped(number)),
        Refusal::OutOfRange => return out_of_range(number, within),
        Refusal::RuledOutByHint(hint) => format!(" by the hint: the secret is {}", parity(hint)),
        Refusal::RuledOutByFeedback(turn) => match turn.feedback {
            Feedback::TooLow(_) => format!(": the secret is above {}", grouped(turn.guess)),
            _ => format!(": the secret is below {}", grouped(turn.guess)),
        },
        Refusal::RuledOutByCloseness(turn) => {
            format!(" by the closeness of {}, which left {}", grouped(turn.guess), ends(turn.after))
        }
    };
    format!("{} is already ruled out{why}.", grouped(number))
}

/// "101 is out of range: the secret is from 1 to 100."
pub fn out_of_range(number: &Number, within: Range) -> String {
    let number = match number.to_string() {
        long if long.len() > 40 => quoted(&long),
        number => grouped(number),
    };
    format!("{number} is out of range: the secret is from {}.", range(within))
}

/// "51 to 100".
pub fn ends(candidates: Candidates) -> String {
    format!("{} to {}", grouped(candidates.lowest()), grouped(candidates.highest()))
}

/// "51–100", unless the dash would run into a minus sign.
pub fn dashed(from: i64, to: i64) -> String {
    format!("{}{}{}", grouped(from), if from < 0 { " to " } else { "–" }, grouped(to))
}

/// "51–99, odd, 25 left", given the wording of the `ends`.
pub fn left(candidates: Candidates, ends: &str) -> String {
    let left = format!("{} left", grouped(candidates.count()));
    let parts = match (candidates.count(), candidates.parity()) {
        (1, _) => vec![grouped(candidates.lowest()), left],
        (_, None) => vec![ends.to_owned(), left],
        (_, Some(hint)) => vec![ends.to_owned(), parity(hint).to_owned(), left],
    };
    // A comma would run into the commas of a large number.
    parts.join(if parts[0].contains(',') { "; " } else { ", " })
}
