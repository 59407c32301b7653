//! What the main game says. Terminal and browser both take it from here.

use crate::engine::{
    Attempts, Candidates, Closeness, Feedback, Game, Host, Parity, Range, Refusal, Rules, Status,
    Turn,
};
use crate::scores::Name;
use crate::text::number::Number;
use crate::text::{count, quoted, sentence};

/// "1 to 100".
pub fn range(range: Range) -> String {
    format!("{} to {}", range.min(), range.max())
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

/// What is special about these rules, a sentence or two for each thing.
pub fn briefing(rules: Rules) -> Vec<String> {
    let host = (rules.host() == Host::Devious).then(|| {
        "I pick no secret. I give whichever true answer leaves the most candidates, \
         so luck cannot help you."
            .to_owned()
    });
    let closeness = rules.has_closeness().then(|| {
        format!(
            "\"Slightly\" means within {} of the secret, \"much\" means more than {} away, \
             and neither word means in between.",
            Closeness::Slightly.distances(rules.range()).end(),
            Closeness::Plain.distances(rules.range()).end(),
        )
    });
    let hint = rules.hint_after().map(|after| format!("A hint comes after guess {after}."));
    host.into_iter().chain(closeness).chain(hint).collect()
}

/// "Guess a number from 1 to 100."
pub fn invitation(rules: Rules) -> String {
    format!("Guess a number from {}.", range(rules.range()))
}

/// "Guess 2 of 7".
pub fn next_guess(game: &Game) -> String {
    let number = game.attempts_used().saturating_add(1);
    match game.rules().attempts().limit() {
        Some(limit) => format!("Guess {number} of {limit}"),
        None => format!("Guess {number}"),
    }
}

/// "75 is too high. 5 attempts left.", for the latest turn of `game`.
pub fn answer(turn: Turn, game: &Game) -> String {
    let said = format!("{} is {}.", turn.guess, feedback(turn.feedback));
    match game.attempts_left() {
        Some(left) if game.status() != Status::Won => {
            format!("{said} {} left.", count(left, "attempt"))
        }
        _ => said,
    }
}

/// "Hint: the secret is odd."
pub fn hint(hint: Parity) -> String {
    format!("Hint: the secret is {}.", parity(hint))
}

/// How a game ended; `None` while it is on.
pub fn ending(game: &Game, name: &Name) -> Option<String> {
    let secret = game.secret()?;
    Some(if game.status() == Status::Won {
        let attempts = count(game.attempts_used(), "attempt");
        format!("Congratulations, {name}! You found it in {attempts}.")
    } else if game.rules().host() == Host::Devious {
        format!("Out of attempts. Suppose the secret was {secret}: it fits all I said.")
    } else {
        format!("Out of attempts. The secret was {secret}.")
    })
}

/// Why `number` was not taken as a guess.
pub fn refusal(refusal: Refusal, number: &Number, rules: Rules) -> String {
    let why = match refusal {
        Refusal::Over => return sentence(refusal),
        Refusal::Repeated => return format!("You already guessed {number}."),
        Refusal::OutOfRange => return out_of_range(number, rules.range()),
        Refusal::RuledOutByHint(hint) => format!(" by the hint: the secret is {}", parity(hint)),
        Refusal::RuledOutByFeedback(turn) => match turn.feedback {
            Feedback::TooLow(_) => format!(": the secret is above {}", turn.guess),
            _ => format!(": the secret is below {}", turn.guess),
        },
        Refusal::RuledOutByCloseness(turn) => {
            format!(" by the closeness of {}, which left {}", turn.guess, ends(turn.after))
        }
    };
    format!("{number} is already ruled out{why}.")
}

/// "101 is out of range: the secret is from 1 to 100."
pub fn out_of_range(number: &Number, within: Range) -> String {
    let number = match number.to_string() {
        long if long.len() > 40 => quoted(&long),
        number => number,
    };
    format!("{number} is out of range: the secret is from {}.", range(within))
}

/// "51 to 100".
pub fn ends(candidates: Candidates) -> String {
    format!("{} to {}", candidates.lowest(), candidates.highest())
}

/// "51–100", unless the dash would run into a minus sign.
pub fn dashed(from: i64, to: i64) -> String {
    if from < 0 { format!("{from} to {to}") } else { format!("{from}–{to}") }
}

/// "51–99, odd, 25 left", given the wording of the `ends`.
pub fn left(candidates: Candidates, ends: &str) -> String {
    match (candidates.count(), candidates.parity()) {
        (1, _) => format!("{}, 1 left", candidates.lowest()),
        (count, None) => format!("{ends}, {count} left"),
        (count, Some(hint)) => format!("{ends}, {}, {count} left", parity(hint)),
    }
}
