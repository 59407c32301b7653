//! `attempts`: the limit is the required one, in every game and on every level, and a
//! loss reveals the secret if the assignment says so.

use super::counts::{self, RESET};
use super::finding::{Finding, Sighting, Stage, Trouble, all_of, lacking, needs, saw, unknown};
use super::{opening, same_secret, win};
use crate::check::experiment::{Budget, Experiment, MANY_ATTEMPTS, Plan};
use crate::check::read::{End, Evidence, Game, Heard};
use crate::check::recording::{Basis, Question};
use crate::engine::Attempts;
use crate::text::count;

const SPELLINGS_OF_A_LEVEL: usize = 5;

pub fn attempts(case: &Evidence) -> Finding {
    let has_levels = !case.assignment.levels.is_empty();
    counts::are_right(case)?;
    let limit = match has_levels {
        true => on_every_level(case).map(|()| case.limit())?,
        false => limit(case, &Vec::from_iter(case.first_games()), Experiment::Play(Plan::Creep))?,
    };
    counts::are_shown(case)?;
    let limits = match limit {
        _ if has_levels => "Every level has its limit".to_owned(),
        Some(limit) => format!("The limit is {}", count(limit, "attempt")),
        None => "The checker met no limit on attempts".to_owned(),
    };
    limit.map_or(Ok(()), |limit| is_reset(case, limit))?;
    if limit.is_none() || !case.assignment.reveal {
        return Ok(limits + ".");
    }
    reveals_the_secret(case).map(|()| limits + ", and a loss reveals the secret.")
}

/// The limit that `games` show, if it is the right one; `None` for no limit.
fn limit(case: &Evidence, games: &[&Game], creep: Experiment) -> Result<Option<usize>, Trouble> {
    let required = case.assignment.attempts_on(creep.level()).map(Attempts::limit);
    let promise = games.first().and_then(|game| game.opening.promise());
    let expected = required.map_or(promise, |limit| limit.map(|limit| limit as usize));
    let countable = || games.iter().copied().filter(|game| game.is_countable());
    // A program that has kept its promise may also give extra attempts.
    let is_kept = |game: &Game| game.end == End::Lost && Some(game.turns.len()) == promise;
    if required.is_none() && countable().any(is_kept) {
        return Ok(promise);
    }
    // A game that stops sooner than others is `win`'s business.
    let survived = countable().map(Game::misses).max();
    // An unclear end at the first guess may as well be a win.
    let is_lost = |game: &Game| game.end == End::Lost || game.misses() > 0;
    let used_up =
        |game: &Game| game.used_up(0).filter(|_| Some(game.misses()) == survived && is_lost(game));
    let wrong = |game: &Game| {
        let wanted = match (required, expected) {
            (Some(_), None) => "the assignment sets no limit".to_owned(),
            (Some(_), Some(it)) => format!("the assignment asks for {}", count(it, "attempt")),
            (None, _) => format!("the program promises {}", count(promise?, "attempt")),
        };
        let seen = match used_up(game).filter(|&made| Some(made) != expected) {
            Some(made) => format!("was lost after {}", count(made, "guess")),
            None if !goes_past(game, expected?) => return None,
            None => format!("went on after {}", count(game.misses(), "wrong guess")),
        };
        let advice = "Check where the count starts, and where it stops the game.";
        Some(saw(format!("The game {seen}, but {wanted}."), advice).at_last_turn(game))
    };
    case.weigh_feedback([countable().filter_map(wrong).collect()])?;

    if let Some(limit) = countable().find_map(used_up) {
        return Ok(Some(limit));
    } else if survived < Some(MANY_ATTEMPTS) {
        let has_a_limit = expected.is_some() || games.iter().any(|game| game.end == End::Lost);
        case.up_to(if has_a_limit { Budget::Many } else { Budget::Few }, creep)?;
    }
    match (expected, required) {
        (None, Some(_)) if survived > Some(0) => Ok(None),
        (None, None) => unknown("No loss could be forced, so there seems to be no limit."),
        _ => unknown("No game could be played to a loss, so the limit was not seen."),
    }
}

/// Unusual words at the limit could be a loss and a new round.
fn goes_past(game: &Game, limit: usize) -> bool {
    game.is_countable() && game.turns.len() > limit && game.turns[limit - 1].is_routine()
}

fn on_every_level(case: &Evidence) -> Stage {
    needs(opening::asks(case, Question::Level, "a level"), "No level can be chosen")?;
    let levels = case.assignment.levels.iter().enumerate().map(|(place, level)| {
        let named =
            |one: Sighting| Sighting { seen: format!("On {}: {}", level.name, one.seen), ..one };
        on_level(case, place).map_err(|trouble| match trouble {
            Trouble::Fault(sighting) => Trouble::Fault(named(sighting)),
            Trouble::Unknown(sighting) => Trouble::Unknown(named(sighting)),
            other => other,
        })
    });
    all_of(levels).map(drop)
}

/// A program may take a spelling that it does not know for another level, so a
/// fault stands only if no spelling does better.
fn on_level(case: &Evidence, place: usize) -> Stage {
    let mut worst = unknown("The checker could not choose this level.");
    for spelling in 0..SPELLINGS_OF_A_LEVEL {
        let experiment = Experiment::Level { place, spelling };
        case.up_to(Budget::Once, experiment)?;
        let games = Vec::from_iter(case.games_of(experiment));
        if games.iter().any(|game| game.is_played()) {
            match limit(case, &games, experiment).map(drop) {
                Err(Trouble::Fault(_)) if matches!(worst, Err(Trouble::Fault(_))) => {}
                fault @ Err(Trouble::Fault(_)) => worst = fault,
                Err(Trouble::Unknown(_)) if games.iter().all(|game| game.misses() == 0) => {}
                verdict => return verdict,
            }
        }
    }
    if matches!(worst, Err(Trouble::Unknown(_))) {
        case.weigh(
            case.runs_of(Experiment::Level { place, spelling: 0 }).filter_map(refused_level),
        )?;
    }
    worst
}

fn refused_level(heard: &Heard) -> Option<Sighting> {
    let answer = heard.answers().find(|it| it.question == Question::Level)?;
    let seen = format!("The program offers {}, but asks again when that is typed.", answer.text);
    let seen = saw(seen, "Check the test of the level.").at(heard, answer.step, None);
    (answer.basis == Basis::Invited && heard.asks_again(answer.step)).then_some(seen)
}

fn is_reset(case: &Evidence, limit: usize) -> Stage {
    let wrong = |(first, second): (&Game, &Game)| {
        let made = second.turns.len();
        // A harder second round may promise fewer attempts, but hardly just those left over.
        let is_promised =
            second.opening.promise() == Some(made) && first.turns.len() + made != limit;
        let (seen, turn) = match second.ending(End::Lost).filter(|_| second.is_countable()) {
            Some(turn) if made < limit && !is_promised => {
                (format!("was lost after {}, not {limit}", count(made, "guess")), turn)
            }
            _ if !case.knows_a_loss() || !goes_past(second, limit) => return None,
            _ => (format!("went on after {}", count(limit, "wrong guess")), &second.turns[limit]),
        };
        Some(saw(format!("The second game {seen}."), RESET).at_turn(second, turn))
    };
    let at_once = case.games.iter().filter_map(|game| {
        let seen = saw("The next game was lost before its first guess.", RESET);
        Some(seen.at_sentence(game.heard, case.loss_after_a_yes(game)?))
    });
    case.weigh(case.wanted_sequels().filter_map(wrong).chain(at_once))?;
    let is_measured = case.sequels().any(|(_, second)| second.turns.len() >= limit);
    let yes = same_secret::working_yes(case).filter(|_| !is_measured);
    case.each_up_to(Budget::Many, yes.map(|yes| Experiment::again(Plan::Win, yes, Plan::Creep)))
}

fn reveals_the_secret(case: &Evidence) -> Stage {
    let kept = |game: &Game| {
        let turn = game.turns.last().filter(|_| game.keeps_its_secret())?;
        let which = if game.is_second { "A later" } else { "The" };
        let seen = format!("{which} game was lost, and the secret was not shown.");
        let advice = "Print it in the losing message.";
        Some(match turn.last_words().filter(|_| game.mishap.is_none()) {
            Some(said) => saw(seen, advice).at_sentence(game.heard, said),
            None => lacking(seen, advice).at_turn(game, turn),
        })
    };
    if case.ended(End::Lost).any(|game| game.secret.is_some()) {
        return case.weigh(case.wanted_sequels().filter_map(|(_, second)| kept(second)));
    }
    win::secrets_are_known(case)?;
    case.weigh(case.in_games(kept))?;
    case.up_to(Budget::Many, case.fresh(Plan::Miss))?;
    unknown("The checker could not tell whether a loss shows the secret.")
}
