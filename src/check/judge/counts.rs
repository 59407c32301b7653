//! The part of `attempts` about the counts that a program shows: left, and used.

use super::case::Case;
use super::finding::{Sighting, Stage, saw};
use super::same_secret::announces_a_game;
use crate::check::experiment::{Experiment, Plan};
use crate::check::read::{Cue, End, Game, Sentence, Turn, only};
use crate::text::count;

pub fn are_right(case: &Case) -> Stage {
    // Games may earn extra attempts, so one whole game that counts rightly clears the program.
    let is_right = |game: &Game| {
        game.end == End::Lost
            && game.is_countable()
            && wrong_count_left(game, game.turns.len()).is_none()
    };
    let is_told = case
        .first_games()
        .any(|game| game.ending(End::Lost).is_some_and(|turn| !case.vocabulary.is_wordless(turn)));
    let limit = case.limit().filter(|_| is_told && !case.first_games().any(is_right));
    let left = limit.map(|limit| case.in_games(|game| wrong_count_left(game, limit)));
    case.weigh([left.unwrap_or_default(), carried_over(case)])?;

    let wins: Vec<_> =
        case.first_games().filter_map(|game| Some((game, count_used(game)?))).collect();
    let error = |(game, (_, shown)): &(&Game, (&Sentence, i64))| {
        shown.saturating_sub(game.turns.len() as i64)
    };
    if wins.is_empty() || wins.iter().any(|win| error(win) == 0 && win.0.turns.len() > 1) {
        return Ok(());
    }
    // Only games of different lengths tell a count from a limit or a score.
    if only(wins.iter().map(|(game, _)| game.turns.len())).is_some() {
        return if wins.len() < 6 {
            case.keep_trying(Experiment::Play(Plan::Win))
        } else {
            case.up_to(3, Experiment::Later(Plan::Win))
        };
    }
    let never_counts =
        only(wins.iter().map(|(_, (_, shown))| shown)).is_some_and(|&shown| shown <= 1);
    let is_a_count = never_counts || only(wins.iter().map(error)).is_some();
    let wrong =
        wins.iter().filter(|win| is_a_count && error(win) != 0).map(|&(game, (said, shown))| {
            let seen = format!(
                "The game was won in {}, but the program says {shown}.",
                count(game.turns.len(), "guess")
            );
            saw(seen)
                .advise("Count every guess once, the right one too.")
                .at_sentence(game.run, said)
        });
    case.weigh([wrong.collect()])
}

/// The count in a winning message. Of several numbers, the true one if it is there.
fn count_used<'a>(game: &Game<'a>) -> Option<(&'a Sentence, i64)> {
    let turn = game.ending(End::Won).filter(|_| game.is_countable())?;
    let is_own = |said: &&&Sentence| game.opening.sentences().all(|earlier| earlier.id != said.id);
    let counts = turn
        .news
        .iter()
        .filter(is_own)
        .flat_map(|&said| said.numbers_of(Cue::Used).map(move |shown| (said, shown)));
    counts.min_by_key(|&(_, shown)| shown != game.turns.len() as i64)
}

fn wrong_count_left(game: &Game, limit: usize) -> Option<Sighting> {
    let mut misses = (1..).zip(&game.turns).filter(|(_, turn)| game.is_countable() && turn.is_miss);
    misses.find_map(|(used, turn)| {
        let left = limit.checked_sub(used)? as i64;
        let shown = turn
            .said
            .iter()
            .flat_map(|said| said.numbers_of(Cue::Left).map(move |number| (said, number)));
        let (said, wrong) = shown
            .min_by_key(|&(_, number)| number != left)
            .filter(|&(_, number)| number != left)?;
        let seen = format!(
            "After {} the program shows {wrong} left, but {left} remain.",
            count(used, "guess")
        );
        Some(saw(seen).advise("Check the count that is printed.").at_sentence(game.run, said))
    })
}

/// Second games whose winning message counts the first game's guesses too.
fn carried_over(case: &Case) -> Vec<Sighting> {
    let carried = case.sequels().filter(|(first, _)| announces_a_game(first)).filter_map(
        |(first, second)| {
            let ((_, before), (said, shown)) = (count_used(first)?, count_used(second)?);
            let made = second.turns.len();
            let seen = format!(
                "The second game was won in {}, but the program says {shown}.",
                count(made, "guess")
            );
            let sighting = saw(seen).advise("Reset the count of attempts for each game.");
            (before > 0 && before.checked_add(made as i64) == Some(shown))
                .then(|| sighting.at_sentence(second.run, said))
        },
    );
    carried.collect()
}

/// Digits or pictures, a count makes the first two replies differ.
pub fn are_shown(case: &Case) -> Stage {
    if !case.assignment.show_attempts_left {
        return Ok(());
    }
    let counts_down = |game: &Game, one: &Turn, next: &Turn| {
        let numbers = |turn: &Turn| Vec::from_iter(turn.said.iter().flat_map(|said| said.slots()));
        let steps = numbers(one).into_iter().zip(numbers(next)).any(|((_, before), (_, after))| {
            before.abs_diff(after) == 1 && (before, after) != (one.guess, next.guess)
        });
        let words = |turn: &Turn| {
            let lines = game.heard.run.steps[turn.step].output.lines().enumerate();
            let others =
                lines.filter(|&(line, _)| turn.feedback.is_none_or(|(_, said)| said.line != line));
            others.map(|(_, text)| text.replace(char::is_numeric, "")).collect::<String>()
        };
        steps || words(one) != words(next) || one.said.iter().any(|said| said.has(Cue::Left))
    };
    let mut silent = Vec::new();
    for game in case.first_games().filter(|game| game.is_countable() && game.misses() >= 2) {
        if counts_down(game, &game.turns[0], &game.turns[1]) {
            return Ok(());
        }
        let seen =
            saw("The attempts left are not shown.").advise("Print them after each wrong guess.");
        silent.push(seen.at_turn(game, &game.turns[1]));
    }
    case.up_to(2, Experiment::Play(Plan::Halve))?;
    case.weigh([silent])
}
