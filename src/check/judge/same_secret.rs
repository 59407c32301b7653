//! When the same guess wins twice in one run, either the game did not end (`win`)
//! or the second game has the old secret (`random`).

use super::case::{Case, chance_of_one, weigh_odds};
use super::finding::{Sighting, Stage, saw, unknown};
use crate::check::experiment::{Experiment, Plan};
use crate::check::read::{Cue, End, Game, Next, only};

pub fn game_ends_with_the_win(case: &Case) -> Stage {
    let seen = saw("After the right guess the game goes on, and the same number wins again.");
    let goes_on = |game: &Game| is_won_in_time(case, game) && !announces_a_game(game);
    let wins = case.first_games().filter(|game| is_won_in_time(case, game));
    if only(wins.map(goes_on)) == Some(true) {
        never_repeats(case, 0, goes_on, seen.advise("Leave the guessing loop after a win."))?;
    }
    Ok(())
}

pub fn second_game_has_a_new_secret(case: &Case) -> Stage {
    let seen = saw("A second game always has the secret of the first.");
    let is_announced = |game: &Game| !is_won_in_time(case, game) || announces_a_game(game);
    let Some(spelling) = working_yes(case).filter(|_| case.first_games().all(is_announced)) else {
        return Ok(());
    };
    never_repeats(
        case,
        spelling,
        |game| game.end == End::Won,
        seen.advise("Draw a new one for each game."),
    )
}

/// The spelling of yes that has led to a second game.
pub fn working_yes(case: &Case) -> Option<usize> {
    case.sequels().filter(|(first, _)| announces_a_game(first)).find_map(|(_, second)| match second
        .purpose()
    {
        Experiment::Again { yes: true, spelling, .. } if is_played(second) => Some(spelling),
        _ => None,
    })
}

/// Whether what was typed as a first guess was answered as one.
pub fn is_played(game: &Game) -> bool {
    game.turns.first().is_some_and(|turn| turn.is_miss || turn.is_sure())
        || matches!(game.end, End::Won | End::Lost)
}

/// Whether a win ends a game can be seen only if it leaves attempts.
fn is_won_in_time(case: &Case, game: &Game) -> bool {
    game.end == End::Won && case.vocabulary.has_attempts_after(game, game.turns.len())
}

/// Whether anything after the win shows that the game is over.
pub fn announces_a_game(game: &Game) -> bool {
    let news = game.turns.last().into_iter().flat_map(|turn| &turn.news);
    let is_from_the_start = |id| game.opening.sentences().any(|said| said.id == id);
    game.next != Next::AsksForAGuess
        || news.into_iter().any(|said| said.has(Cue::Again) || is_from_the_start(said.id))
}

/// Tries the winning number again after each first game that `counts`.
fn never_repeats(
    case: &Case,
    spelling: usize,
    counts: impl Fn(&Game) -> bool + Copy,
    fault: Sighting,
) -> Stage {
    let again = |first| Experiment::Again { first, yes: true, spelling, second: Plan::Same };
    let sequels = |plan| {
        case.sequels().filter(move |(first, second)| {
            first.purpose() == again(plan) && counts(first) && is_played(second)
        })
    };
    let repeats =
        |(first, second): (&Game, &Game)| second.end == End::Won && second.secret == first.secret;
    if sequels(Plan::Win).next().is_none() {
        return case.keep_trying(again(Plan::Win));
    }

    if !sequels(Plan::Win).chain(sequels(Plan::SlowWin)).all(repeats) {
        return Ok(());
    }
    // A secret from the clock repeats in a quick second game, and then only slow ones count.
    let plan = if case.is_clockless() { Plan::Win } else { Plan::SlowWin };
    let games = case.independent(sequels(plan).map(|(first, _)| first));
    let mark = |first: &&Game| {
        case.games_in(first.run).iter().take(2).fold(fault.clone(), Sighting::at_last_turn)
    };
    weigh_odds(games.iter().map(|game| chance_of_one(game)).product(), games.iter().map(mark))?;
    case.keep_trying(again(plan))?;
    Err(unknown("The same number won twice in one run, but that could be chance."))
}
