//! `attempts`: the limit is the required one, in every game and on every level, and a
//! loss reveals the secret if the assignment says so.

use super::case::{Case, TRIES_TO_LOSE};
use super::finding::{Finding, Sighting, Stage, Trouble, saw, unknown};
use super::{counts, opening, same_secret, win};
use crate::check::experiment::{Experiment, MANY_ATTEMPTS, Plan};
use crate::check::read::{Cue, End, Game, Heard, Sentence};
use crate::check::recording::{Input, Question};
use crate::engine::Attempts;
use crate::text::count;

pub fn attempts(case: &Case) -> Finding {
    counts::are_right(case)?;
    let limit = match &case.assignment.levels[..] {
        [] => {
            let games: Vec<&Game> = case.first_games().collect();
            let creep = Experiment::Play(Plan::Creep);
            limit(case, &games, creep, case.assignment.attempts)?
        }
        _ => on_every_level(case).map(|()| case.limit())?,
    };
    counts::are_shown(case)?;
    if let Some(limit) = limit {
        is_reset(case, limit)?;
    }
    let is_revealed = case.assignment.reveal && limit.is_some();
    if is_revealed {
        reveals_the_secret(case)?;
    }
    let limits = match limit {
        _ if !case.assignment.levels.is_empty() => "Every level has its limit".to_owned(),
        Some(limit) => format!("The limit is {}", count(limit, "attempt")),
        None => "The checker met no limit on attempts".to_owned(),
    };
    Ok(limits + if is_revealed { ", and a loss reveals the secret." } else { "." })
}

/// The limit that `games` show, if it is the right one; `None` for no limit.
fn limit(
    case: &Case,
    games: &[&Game],
    creep: Experiment,
    required: Option<Attempts>,
) -> Result<Option<usize>, Trouble> {
    let promise = || games.first()?.opening.promise();
    let expected =
        required.map_or_else(promise, |attempts| attempts.limit().map(|limit| limit as usize));
    let survived = games.iter().filter(|game| game.is_countable()).map(|game| game.misses()).max();
    // A loss may be silent, but a game that stops sooner than others is `win`'s business.
    let is_used_up = |game: &Game| {
        matches!(game.end, End::Lost | End::Unclear)
            && game.is_countable()
            && Some(game.misses()) == survived
    };
    let wanted = match (required, expected) {
        (Some(_), None) => "the assignment sets no limit".to_owned(),
        (Some(_), Some(limit)) => format!("the assignment asks for {}", count(limit, "attempt")),
        (None, _) => format!("the program promises {}", count(expected.unwrap_or(0), "attempt")),
    };
    let wrong = |game: &&Game| {
        let (turn, made) = (game.turns.last()?, game.turns.len());
        let seen = match expected {
            _ if is_used_up(game) && expected.map_or(required.is_some(), |limit| made != limit) => {
                format!("The game was lost after {}", count(made, "guess"))
            }
            Some(limit) if goes_past(game, limit) => {
                format!("The game went on after {}", count(game.misses(), "wrong guess"))
            }
            _ => return None,
        };
        let advice = "Check where the count starts, and where it stops the game.";
        Some(saw(format!("{seen}, but {wanted}.")).advise(advice).at_turn(game, turn))
    };
    // A program that has kept its promise may also give extra attempts.
    let is_kept = |game: &&Game| {
        game.end == End::Lost && Some(game.turns.len()) == expected && game.is_countable()
    };
    if required.is_none() && games.iter().any(is_kept) {
        return Ok(expected);
    }
    case.weigh_feedback([games.iter().filter_map(wrong).collect()])?;

    if let Some(game) = games.iter().find(|game| is_used_up(game)) {
        return Ok(Some(game.turns.len()));
    }
    let is_endless = survived >= Some(MANY_ATTEMPTS);
    if !is_endless {
        let has_a_limit = expected.is_some() || games.iter().any(|game| game.end == End::Lost);
        case.up_to(if has_a_limit { TRIES_TO_LOSE } else { 3 }, creep)?;
    }
    match (expected, required) {
        (None, Some(_)) if survived > Some(0) => Ok(None),
        (None, None) => Err(unknown("No loss could be forced, so there seems to be no limit.")),
        _ => Err(unknown("No game could be played to a loss, so the limit was not seen.")),
    }
}

/// Unusual words at the limit could be a loss and a new round.
fn goes_past(game: &Game, limit: usize) -> bool {
    let is_plain = |place: usize| game.turns[place].news.iter().all(|said| said.has(Cue::Hint));
    game.is_countable() && game.misses() >= limit && game.turns.len() > limit && is_plain(limit - 1)
}

fn on_every_level(case: &Case) -> Stage {
    opening::asks(case, Question::Level, "a level")?;
    let (mut needs, mut doubt) = (Vec::new(), None);
    for (place, level) in case.assignment.levels.iter().enumerate() {
        let named =
            |one: Sighting| Sighting { seen: format!("On {}: {}", level.name, one.seen), ..one };
        match on_level(case, place) {
            Err(Trouble::Fault(sighting)) => return Err(Trouble::Fault(named(sighting))),
            Err(Trouble::Needs(more)) => needs.extend(more),
            Err(Trouble::Unknown(sighting)) => doubt = doubt.or(Some(named(sighting))),
            _ => {}
        }
    }
    match doubt {
        _ if !needs.is_empty() => Err(Trouble::Needs(needs)),
        Some(sighting) => Err(Trouble::Unknown(sighting)),
        None => Ok(()),
    }
}

/// A program may take a spelling that it does not know for another level, so a
/// fault stands only if no spelling does better.
fn on_level(case: &Case, place: usize) -> Stage {
    let mut first = Ok(());
    for spelling in 0..5 {
        let experiment = Experiment::Level { place, spelling };
        case.up_to(1, experiment)?;
        let games: Vec<&Game> =
            case.runs_of(experiment).flat_map(|(run, _)| case.games_in(run)).collect();
        let verdict = match games.iter().any(|game| same_secret::is_played(game)) {
            true => limit(case, &games, experiment, case.assignment.attempts_on(place)).map(drop),
            false => Err(unknown("The checker could not choose this level.")),
        };
        match verdict {
            Ok(()) | Err(Trouble::Needs(_)) => return verdict,
            Err(Trouble::Unknown(_)) if games.iter().any(|game| game.misses() > 0) => {
                return verdict;
            }
            _ if !matches!(first, Err(Trouble::Fault(_))) => first = verdict,
            _ => {}
        }
    }
    first
}

fn is_reset(case: &Case, limit: usize) -> Stage {
    let advice = "Reset the count of attempts for each game.";
    let sequels = || {
        case.sequels().filter(|(first, _)| {
            same_secret::announces_a_game(first)
                && !matches!(first.purpose(), Experiment::Again { yes: false, .. })
        })
    };
    let short = sequels().filter_map(|(first, second)| {
        let turn = second.ending(End::Lost).filter(|_| second.is_countable())?;
        let seen = format!(
            "The second game was lost after {}, not {limit}.",
            count(second.turns.len(), "guess")
        );
        let is_short = {
            // A harder second round may promise fewer attempts, but hardly just those left over.
            let is_left_over = first.turns.len() + second.turns.len() == limit;
            second.turns.len() < limit
                && (is_left_over || second.opening.promise() != Some(second.turns.len()))
        };
        is_short.then(|| saw(seen).advise(advice).at_turn(second, turn))
    });
    let at_once = case.runs.iter().filter_map(|&(run, heard)| {
        let seen = saw("The second game was lost before its first guess.");
        Some(seen.advise(advice).at_sentence(run, loss_at_once(case, heard)?))
    });
    let long = sequels()
        .filter(|(_, second)| case.vocabulary.knows_a_loss() && goes_past(second, limit))
        .filter_map(|(_, second)| {
            let seen = format!("The second game went on after {}.", count(limit, "wrong guess"));
            Some(saw(seen).advise(advice).at_turn(second, second.turns.get(limit)?))
        });
    case.weigh([short.chain(at_once).chain(long).collect()])?;
    let is_measured = |(_, second): (&Game, &Game)| second.turns.len() >= limit;
    match same_secret::working_yes(case).filter(|_| !case.sequels().any(is_measured)) {
        Some(spelling) => case.up_to(
            TRIES_TO_LOSE,
            Experiment::Again { first: Plan::Win, yes: true, spelling, second: Plan::Creep },
        ),
        None => Ok(()),
    }
}

/// The words of a loss that come straight after a yes to playing again.
pub fn loss_at_once<'a>(case: &Case, heard: &'a Heard) -> Option<&'a Sentence> {
    let step = heard.step_of(|input| matches!(input, Input::Decision(true, _)))?;
    let said = Vec::from_iter(heard.said(step));
    let lament = said.iter().find(|said| said.has(Cue::Lost));
    lament.or(said.first().filter(|_| case.vocabulary.has_all_laments(&said))).copied()
}

fn reveals_the_secret(case: &Case) -> Stage {
    let lost = || case.first_games().filter(|game| game.end == End::Lost);
    if lost().any(|game| game.secret.is_some()) {
        return Ok(());
    }
    win::secrets_are_known(case)?;
    case.weigh([case.in_games(|game| {
        let (turn, left) = (game.ending(End::Lost)?, game.left()?);
        let is_named =
            |said: &&Sentence| said.numbers_of(Cue::Reveal).any(|number| number != turn.guess);
        let fits = |said: &&Sentence| said.numbers.iter().any(|&number| left.contains(number));
        let is_hidden = !turn.said.iter().any(|said| is_named(said) || fits(said));
        let seen = saw("The game was lost, and the secret was not shown.");
        (is_hidden && game.opening.range.contains(turn.guess))
            .then(|| seen.advise("Print it in the losing message.").at_turn(game, turn))
    })])?;
    case.up_to(TRIES_TO_LOSE, case.fresh(Plan::Miss))?;
    Err(unknown("The checker could not tell whether a loss shows the secret."))
}
