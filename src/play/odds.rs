//! The odds in words, claiming no more than the solver knows.

use std::ops::RangeInclusive;

use super::words;
use crate::engine::odds::Odds;
use crate::engine::{Game, Host, Parity, Rules};
use crate::text::{capital, count, grouped};

/// "55%", or "1 in 4000" for less than 1%. Rounded down, so 100% means always.
pub fn chance(winnable: u128, candidates: u128) -> String {
    match winnable * 1000 / candidates {
        ..10 if winnable > 0 => format!("1 in {}", grouped(candidates.div_ceil(winnable))),
        tenths if tenths % 10 == 0 => format!("{}%", tenths / 10),
        tenths => format!("{}.{}%", tenths / 10, tenths % 10),
    }
}

/// What closeness words make of an exact figure: "at least " or "at most ".
pub fn hedge(rules: Rules, words: &'static str) -> &'static str {
    if rules.has_closeness() { words } else { "" }
}

/// "best", or only "halving" where closeness words may make another guess better.
pub fn best(rules: Rules) -> &'static str {
    if rules.has_closeness() { "halving" } else { "best" }
}

/// "best play wins 55%"; `None` if it always wins.
pub fn doubt(rules: Rules) -> Option<String> {
    let odds = Odds::of(rules);
    Some(match odds.winnable() {
        all if all == odds.candidates() => return None,
        0 if rules.has_closeness() => "halving is not sure to win".to_owned(),
        0 => "no play can win".to_owned(),
        some => {
            let chance = chance(some, odds.candidates());
            format!("best play wins {}{chance}", hedge(rules, "at least "))
        }
    })
}

/// The best guesses: "41 to 60", "61 to 65 (odd)" or "50".
pub fn run(best: &RangeInclusive<i64>, parity: Option<Parity>) -> String {
    match (grouped(best.start()), grouped(best.end()), parity) {
        (only, end, _) if only == end => only,
        (from, to, None) => format!("{from} to {to}"),
        (from, to, Some(parity)) => format!("{from} to {to} ({})", words::parity(parity)),
    }
}

/// The odds of some rules, a sentence at a time.
pub fn explanation(rules: Rules) -> Vec<String> {
    let odds = Odds::of(rules);
    let (winnable, candidates) = (odds.winnable(), odds.candidates());
    let (some, all) = (grouped(winnable), grouped(candidates));
    let (at_least, at_most) = (hedge(rules, "at least "), hedge(rules, "at most "));
    let (is_sure, chance) = (winnable == candidates, chance(winnable, candidates));
    let mut lines = vec![match rules.host() {
        Host::Fair if is_sure => format!("Best play wins all {all} secrets: a chance of 100%."),
        Host::Fair => format!(
            "Best play wins {at_least}{some} of the {all} secrets: a chance of {at_least}{chance}."
        ),
        Host::Devious => format!(
            "This host leaves no room for luck, so it is all or nothing: {}.",
            doubt(rules).unwrap_or("best play always wins".to_owned())
        ),
    }];
    let sure = count(odds.opening.attempts_to_be_sure(), "attempt");
    lines.push(format!("To be sure of a win takes {at_most}{sure}."));
    if winnable == 0 {
        return lines;
    }
    let loss = rules.attempts().limit().filter(|_| !is_sure);
    let loss = loss.map(|limit| format!(", counting a loss as {}", limit + 1)).unwrap_or_default();
    lines.push(format!("On average best play takes {at_most}{:.2} guesses{loss}.", odds.average()));
    let openings = run(&odds.opening.best_guesses(), None);
    lines.push(format!("{} first guesses: {openings}.", capital(best(rules))));
    if rules.has_closeness() {
        lines.push("Closeness words can only help, and these figures leave them out.".to_owned());
    }
    lines
}

/// Explains a best guess in the present position.
pub fn tip(game: &Game) -> String {
    let (candidates, best) = (game.candidates(), best(game.rules()));
    let (below, above) = candidates.split(candidates.middle());
    let (middle, below, above) = (grouped(candidates.middle()), grouped(below), grouped(above));
    let guesses = match game.rules().is_all_or_nothing() {
        true => game.position().sure_guesses(),
        false => Some(game.position().best_guesses()),
    };
    match guesses {
        None => words::NO_TIP.to_owned(),
        _ if candidates.count() == 1 => format!("Tip: guess {middle}, the only candidate left."),
        Some(guesses) => format!(
            "Tip: guess {middle}. It splits the other candidates into {below} below and {above} \
             above, so at most {above} will be left. All {best} guesses: {}.",
            run(&guesses, candidates.parity())
        ),
    }
}
