//! What is said about saving, ranks and the ladder.

use super::words;
use crate::engine::Level;
use crate::engine::ladder::Rung;
use crate::scores::{Board, Entry, Order, RANKED, Saved};
use crate::text::{count, grouped};

/// "Saved. A new personal best! You rank 2 of 5 on medium."
pub fn saved(saved: &Saved) -> String {
    let level = saved.record.level;
    if !RANKED.contains(&level) {
        return format!("Saved. There is no leaderboard for {level} games.");
    }
    if saved.record.practice {
        return "Saved as practice, which is not ranked.".to_owned();
    }
    let Some(standing) = saved.standing else {
        return format!("Saved. A win will put you on the {level} leaderboard.");
    };
    let place = format!("Rank {} of {} on {level}", standing.rank, standing.of);
    let widest = standing.widest.map(|max| {
        format!(", which ranks by the widest range won: yours goes up to {}", grouped(max))
    });
    if saved.personal_best {
        return format!("Saved. A new personal best! {place}{}.", widest.unwrap_or_default());
    }
    let best = widest.unwrap_or(format!(", with your best score of {}", standing.best_score));
    format!("Saved. {place}{best}.")
}

/// What leaving a ranked game costs, and what is said once it has.
pub const AT_STAKE: &str = "Once a ranked game has a guess, leaving it counts as a loss.";
pub const GIVEN_UP: &str = "The game that you left counts as a loss.";

/// Why the adaptive level cannot be played.
pub fn no_rung(why: impl std::fmt::Display) -> String {
    format!("Your rung cannot be read from the score file: {why}. Choose another level.")
}

/// "and 2 more".
pub fn more(board: &Board) -> Option<String> {
    (board.more > 0).then(|| format!("and {} more", board.more))
}

/// Why a game is not in the file yet.
pub fn not_saved(why: impl std::fmt::Display) -> String {
    format!("Not saved yet: {why}. It will be tried again.")
}

/// What the teacher is told while saves fail.
pub fn waiting(games: usize, why: &str) -> String {
    let advice = "They are tried again every few seconds, so mend that before you stop the server";
    format!("{} not saved yet: {why}. {advice}.", count(games, "game"))
}

/// "Up to rung 3 of 10: 1 to 50, 7 attempts."
pub fn moved(from: Rung, to: Rung) -> String {
    let way = match to.cmp(&from) {
        std::cmp::Ordering::Greater => "You move up to",
        std::cmp::Ordering::Less => "You move down to",
        std::cmp::Ordering::Equal => "You stay on",
    };
    let rules = to.rules();
    let (range, attempts) = (words::range(rules.range()), words::attempts(rules.attempts()));
    format!("{way} {}: {range}, {attempts}.", rung(to))
}

/// "rung 3 of 10".
pub fn rung(rung: Rung) -> String {
    format!("rung {} of {}", rung.number(), Rung::TOP.number())
}

/// What an empty leaderboard says.
pub fn nobody_yet(order: Order, level: Option<&str>) -> String {
    let on = level.unwrap_or("any level");
    match order {
        Order::Best => format!("No ranked wins on {on} yet."),
        Order::Mean => format!("Nobody has {} ranked games on {on} yet.", Order::GAMES_FOR_MEAN),
    }
}

/// A board's headings and rows, as text.
pub fn board_cells(board: &Board) -> (Vec<&'static str>, Vec<Vec<String>>) {
    fn known(value: Option<impl ToString>) -> String {
        value.map_or_else(|| "?".to_owned(), |value| value.to_string())
    }
    type Cell = fn(&Entry) -> String;
    let mut columns: Vec<(&str, Cell)> = vec![
        ("Rank", |entry| entry.rank.to_string()),
        ("Name", |entry| entry.name.clone()),
        ("Score", |entry| entry.score.to_string()),
        ("Guesses", |entry| known(entry.guesses)),
        ("Skill", |entry| known(entry.skill)),
        ("Games", |entry| entry.games.to_string()),
        ("Mean", |entry| format!("{:.1}", entry.mean)),
    ];
    if board.level == Level::Adaptive.name() {
        columns.insert(2, ("Up to", |entry| known(entry.max.map(grouped))));
    }
    let row = |entry| columns.iter().map(|(_, cell)| cell(entry)).collect();
    (columns.iter().map(|&(heading, _)| heading).collect(), board.entries.iter().map(row).collect())
}
