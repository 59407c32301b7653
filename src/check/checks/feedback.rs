//! `feedback`: the answers fit one secret inside the range, and are not reversed.

use super::win;
use crate::check::game::{End, Game, Turn, narrow};
use crate::check::plan::Plan;
use crate::check::report::Finding;
use crate::check::tester::Tester;
use crate::check::words::Way;
use crate::play::words::range;

/// As text, 9 comes after nearly every number and 10 before, so these two guesses
/// catch a program that compares text.
pub fn probe(tester: &mut Tester) {
    if tester
        .games
        .first()
        .is_some_and(|game| game.setup.range.contains(9) && game.setup.range.contains(10))
    {
        for _ in 0..3 {
            tester.game(Plan::Only(9, 10));
        }
    }
}

pub fn feedback(tester: &Tester) -> Finding {
    let games = || tester.games.iter();
    if tester.lexicon.is_reversed() {
        // The program's own ending is the best proof of which way was true.
        let has_feedback = |game: &&Game| game.survived() > 0;
        if let Some(game) = games().filter(has_feedback).find(|game| game.secret().is_some()) {
            let detail = "The feedback is reversed: low guesses are called too high, and high ones too low. Swap < and >.";
            return Finding::fault(detail, &game.transcript);
        }
        return Finding::unknown("The feedback seems reversed, but no game showed its secret.");
    }
    let is_about_winning = win::is_never_recognised(tester);
    let faults = games().filter_map(|game| {
        let gap = gap(game).map(|low| {
            format!("{low} is too low and {} is too high, so no number fits. Compare each guess with the same secret, as numbers.", low + 1)
        });
        let at_an_edge = outside(game).or(gap).filter(|_| !is_about_winning);
        Some((contradiction(game).or(at_an_edge)?, game))
    });
    if let Some((detail, game)) = faults.min_by_key(|(_, game)| game.transcript.len()) {
        return Finding::fault(detail, &game.transcript);
    }
    if is_about_winning || games().any(|game| game.end == End::Conflict) {
        return Finding::unknown(
            "In some games no number seemed to fit the feedback. See the verdict on win.",
        );
    }
    if games().any(|game| game.secret().is_some() && game.survived() > 0) {
        return Finding::fine("The answers fit one secret in every game.");
    }
    Finding::unknown(
        "No game showed its secret. If the program does not say its range, give --min and --max.",
    )
}

/// Whether the secret seems to move during a game.
pub fn is_unsteady(tester: &Tester) -> bool {
    tester.games.iter().any(|game| contradiction(game).is_some())
}

/// The lower of two neighbours that were called too low and too high.
pub fn gap(game: &Game) -> Option<i64> {
    let (low, high) = closest(game)?;
    (low.guess.checked_add(1) == Some(high.guess)).then_some(low.guess)
}

/// The highest guess that was too low, and the lowest that was too high.
fn closest(game: &Game) -> Option<(&Turn, &Turn)> {
    let said = |way| game.turns.iter().filter(move |turn| turn.reading.way == Some(way));
    let low = said(Way::Up).max_by_key(|turn| turn.guess)?;
    let high = said(Way::Down).min_by_key(|turn| turn.guess)?;
    game.is_clean().then_some((low, high))
}

fn contradiction(game: &Game) -> Option<String> {
    const ADVICE: &str =
        "Draw the secret once, before the guessing loop, and compare numbers, not text.";
    if let Some((low, high)) = closest(game).filter(|(low, high)| low.guess >= high.guess) {
        return Some(format!(
            "{} was too low, yet {} was too high. {ADVICE}",
            low.guess, high.guess
        ));
    }
    let secret = game.revealed.filter(|_| game.is_clean())?;
    let misfit = |turn: &&Turn| {
        narrow(std::slice::from_ref(turn)).is_some_and(|left| !left.contains(secret))
    };
    let turn = game.turns.iter().filter(|turn| turn.guess != secret).find(misfit)?;
    Some(format!(
        "The secret was {secret}, which does not fit the answer to {}. {ADVICE}",
        turn.guess
    ))
}

fn outside(game: &Game) -> Option<String> {
    let stated = game.setup.range;
    let beyond = |turn: &&Turn| match turn.reading.way {
        Some(Way::Up) => turn.guess == stated.max(),
        Some(Way::Down) => turn.guess == stated.min(),
        None => false,
    };
    let shown = match game.secret() {
        _ if !game.setup.range_is_stated || !game.is_clean() || gap(game).is_some() => return None,
        Some(secret) if stated.contains(secret) => return None,
        Some(secret) => format!("The secret was {secret}"),
        None => format!(
            "By the answer to {}, the secret lies beyond it",
            game.turns.iter().find(beyond)?.guess
        ),
    };
    Some(format!(
        "{shown}, but the range is {}. Check the ends of the random number, and the comparisons.",
        range(stated)
    ))
}
