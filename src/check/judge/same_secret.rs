//! When the same guess wins twice in one run, either the game did not end (`win`)
//! or the second game has the old secret (`random`).

use super::finding::{Sighting, Stage, in_the_draw, saw, unknown};
use super::proof::{chance_of, weigh_odds};
use crate::check::experiment::{Experiment, Plan};
use crate::check::read::{End, Evidence, Game, only};

pub fn game_ends_with_the_win(case: &Evidence) -> Stage {
    let wins = case.ended(End::Won).filter(|game| game.has_attempts_left);
    // A loss in unknown words can pass for a miss, and then the last attempt seems to be none.
    let (early, late): (Vec<_>, Vec<_>) = wins.partition(|it| it.turns.len() < case.survived());
    let wins = if early.is_empty() { late } else { early };
    if only(wins.into_iter().map(goes_on_after_a_win)) != Some(true) {
        return Ok(());
    }
    let seen = "After the right guess the game goes on, and the same number wins again.";
    never_repeats(case, 0, goes_on_after_a_win, saw(seen, "Leave the guessing loop after a win."))
}

pub fn second_game_has_a_new_secret(case: &Evidence) -> Stage {
    let yes = working_yes(case).filter(|_| !case.first_games().any(goes_on_after_a_win));
    let advice = "Draw a new one for each game.";
    let seen = in_the_draw("A second game always has the secret of the first.", advice);
    yes.map_or(Ok(()), |yes| never_repeats(case, yes, |game| game.is_won(), seen))
}

/// The spelling of yes that has led to a second game.
pub fn working_yes(case: &Evidence) -> Option<usize> {
    case.wanted_sequels().find_map(|(_, second)| match second.purpose() {
        Experiment::Again { spelling, .. } if second.is_played() => Some(spelling),
        _ => None,
    })
}

/// Whether a win ends a game can be seen only if it leaves attempts.
fn goes_on_after_a_win(game: &Game) -> bool {
    game.is_won() && game.has_attempts_left && !game.announces_a_game()
}

/// Tries the winning number again after each first game that `counts`.
fn never_repeats(case: &Evidence, yes: usize, counts: fn(&Game) -> bool, fault: Sighting) -> Stage {
    let again = |first| Experiment::again(first, yes, Plan::Same);
    let sequels = |plan| {
        let own = case.sequels().filter(move |(first, _)| first.purpose() == again(plan));
        own.filter(|(first, second)| counts(first) && second.is_played())
    };
    let repeats = |(first, next): (&Game, &Game)| next.is_won() && next.secret == first.secret;
    if sequels(Plan::Win).next().is_none() {
        return case.keep_trying(again(Plan::Win));
    } else if !sequels(Plan::Win).chain(sequels(Plan::SlowWin)).all(repeats) {
        return Ok(());
    }
    let games = case.independent(sequels(case.fresh_win()).map(|(first, _)| first));
    let both = games.iter().map(|first| case.games_in(first.heard).iter().take(2));
    weigh_odds(chance_of(&games), both.map(|it| it.fold(fault.clone(), Sighting::at_last_turn)))?;
    case.keep_trying(again(case.fresh_win()))?;
    unknown("The same number won twice in one run, but that could be chance.")
}
