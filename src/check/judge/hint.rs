//! `hint`: something new is said after the third miss, and is true where it can be read.

use super::case::Case;
use super::finding::{Finding, Sighting, saw, unknown};
use super::win;
use crate::check::experiment::{Experiment, Plan};
use crate::check::read::{Cue, Game, Sentence};

const MISSES: usize = 3;
/// A hint that is false half of the time passes this many games once in 250.
const GAMES: usize = 8;

pub fn hint(case: &Case) -> Finding {
    let games = || {
        case.first_games()
            .filter(|game| game.turns.iter().take_while(|turn| turn.is_miss).count() >= MISSES)
    };
    if games().count() < 2 {
        case.up_to(GAMES, Experiment::Play(Plan::Creep))?;
        return Err(unknown("No game went on after three misses."));
    }
    if games().all(|game| hints(game).next().is_none()) {
        let seen = saw("Nothing new is said after the third miss.")
            .advise("Give a hint there, such as even or odd.");
        case.weigh_absence(
            games().map(|game| seen.clone().at_turn(game, &game.turns[MISSES - 1])).collect(),
        )?;
    }
    win::secrets_are_known(case)?;
    case.weigh([games().filter_map(falsehood).collect()])?;
    let is_readable = |game: &&Game| claims(game).any(|said| is_true(said, 0).is_some());
    if !games().any(|game| is_readable(&game)) {
        return Ok(
            "Something new is said after the third miss. The checker cannot tell if it is true."
                .to_owned(),
        );
    }
    let proven = games().filter(is_readable).filter(|game| game.secret.is_some()).count();
    if proven < GAMES {
        case.up_to(2 * GAMES, Experiment::Play(Plan::Win))?;
    }
    match proven {
        0 => Err(unknown("A hint comes after the third miss, but no such game showed its secret.")),
        _ => Ok("A hint comes after the third miss, and was true in every game.".to_owned()),
    }
}

/// What the third miss draws that is new, or is called a hint and is not the feedback.
fn hints<'a>(game: &'a Game) -> impl Iterator<Item = &'a Sentence> {
    let turn = &game.turns[MISSES - 1];
    let is_new = |said: &Sentence| turn.news.iter().any(|news| news.id == said.id);
    let is_feedback = |said: &Sentence| turn.feedback.is_some_and(|(_, own)| own.id == said.id);
    let said = turn.said.iter().copied();
    said.filter(move |said| !is_feedback(said) && (is_new(said) || said.has(Cue::Hint)))
}

/// The hints that speak of the secret itself.
fn claims<'a>(game: &'a Game) -> impl Iterator<Item = &'a Sentence> {
    hints(game).filter(|hint| !game.heard.line_of(hint).any(|said| said.has(Cue::Indirect)))
}

fn falsehood(game: &Game) -> Option<Sighting> {
    let secret = game.secret?;
    let said = claims(game).find(|said| is_true(said, secret) == Some(false))?;
    let seen = saw(format!("The hint is false: the secret was {secret}."));
    Some(
        seen.advise("Check how the hint is worked out from the secret.")
            .at_sentence(game.run, said),
    )
}

/// Whether all that `hint` claims is true of `secret`; `None` if no claim can be read.
fn is_true(hint: &Sentence, secret: i64) -> Option<bool> {
    let divides = |by: i64| secret.checked_rem(by) == Some(0);
    let parities = [(Cue::Even, divides(2)), (Cue::Odd, !divides(2))];
    let claims =
        (parities.into_iter().filter(|&(cue, _)| hint.has(cue)).map(|(_, is_true)| is_true))
            .chain(hint.ranges().map(|range| range.contains(secret)))
            .chain(hint.numbers_of(Cue::Divisible).map(divides))
            .chain(hint.numbers_of(Cue::Indivisible).map(|by| !divides(by)))
            // "Less than 50" is often said of 50 too.
            .chain(hint.numbers_of(Cue::Above).map(|bound| secret >= bound))
            .chain(hint.numbers_of(Cue::Below).map(|bound| secret <= bound));
    claims.reduce(|one, other| one && other)
}
