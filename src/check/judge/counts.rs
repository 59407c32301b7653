//! The part of `attempts` about the counts that a program shows: left, and used.

use super::finding::{Sighting, Stage, saw};
use crate::check::experiment::{Budget, Experiment, Plan};
use crate::check::read::{End, Evidence, Game, Mishap, only};
use crate::text::count;

pub const RESET: &str = "Reset the count of attempts for each game.";

pub fn are_right(case: &Evidence) -> Stage {
    let is_told = |game: &Game| !matches!(game.mishap, Some(Mishap::Wordless));
    // Games may earn extra attempts, so one whole game that counts rightly clears the program.
    let is_right =
        |game: &Game| game.is_countable() && wrong_left(game, game.turns.len()).is_none();
    let lost = || case.ended(End::Lost);
    let is_shown = |limit| lost().any(|game| is_told(game) && game.used_up(0) == Some(limit));
    let limit = case.limit().filter(|&limit| is_shown(limit) && !lost().any(is_right));
    let left = case.in_games(|game| wrong_left(game, limit?));
    case.weigh_kinds([left, case.wanted_sequels().filter_map(carried_over).collect()])?;
    wins_are_counted(case)
}

fn wins_are_counted(case: &Evidence) -> Stage {
    let counted = case.first_games().filter_map(|game| Some((game, game.count_used()?.1)));
    let wins = Vec::from_iter(counted);
    let error = |&(game, shown): &(&Game, i64)| shown.saturating_sub(game.turns.len() as i64);
    if wins.is_empty() || wins.iter().any(|win| error(win) == 0 && win.1 > 1) {
        return Ok(());
    }
    // Only games of different lengths tell a count from a limit or a score.
    if only(wins.iter().map(|(game, _)| game.turns.len())).is_some() {
        return match wins.len() < Budget::Several as usize {
            true => case.keep_trying(Experiment::Play(Plan::Win)),
            false => case.up_to(Budget::Few, Experiment::Later(Plan::Win)),
        };
    }
    let never_counts = only(wins.iter().map(|&(_, shown)| shown)).is_some_and(|shown| shown <= 1);
    let is_a_count = never_counts || only(wins.iter().map(error)).is_some();
    let wrong = wins.iter().filter(|win| is_a_count && error(win) != 0);
    let advice = "Count every guess once, the right one too.";
    case.weigh(wrong.filter_map(|(game, _)| wrong_used(game, advice)))
}

fn wrong_used(game: &Game, advice: &str) -> Option<Sighting> {
    let ((said, shown), made) = (game.count_used()?, count(game.turns.len(), "guess"));
    let which = if game.is_second { "second game" } else { "game" };
    let seen = format!("The {which} was won in {made}, but the program says {shown}.");
    Some(saw(seen, advice).at_sentence(game.heard, said))
}

/// A second game whose winning message counts the first game's guesses too.
fn carried_over((first, second): (&Game, &Game)) -> Option<Sighting> {
    let ((_, before), (_, shown)) = (first.count_used()?, second.count_used()?);
    let is_the_sum = before.checked_add(second.turns.len() as i64) == Some(shown);
    wrong_used(second, RESET).filter(|_| before > 0 && is_the_sum)
}

fn wrong_left(game: &Game, limit: usize) -> Option<Sighting> {
    let misses = (1..).zip(&game.turns).filter(|(_, turn)| turn.is_miss());
    misses.filter(|_| game.is_countable()).find_map(|(used, turn)| {
        let (left, used) = (limit.checked_sub(used)? as i64, count(used, "guess"));
        let (said, shown) = turn.count_left(left).filter(|&(_, shown)| shown != left)?;
        let seen = format!("After {used} the program shows {shown} left, but {left} remain.");
        Some(saw(seen, "Check the count that is printed.").at_sentence(game.heard, said))
    })
}

pub fn are_shown(case: &Evidence) -> Stage {
    let games = || case.first_games().filter(|game| game.is_countable() && game.misses() >= 2);
    if !case.assignment.show_attempts_left || games().any(Game::counts_down) {
        return Ok(());
    }
    case.play(Budget::Twice, &[Plan::Halve])?;
    let seen = saw("The attempts left are not shown.", "Print them after each wrong guess.");
    case.weigh(games().map(|game| seen.clone().at_turn(game, &game.turns[1])))
}
