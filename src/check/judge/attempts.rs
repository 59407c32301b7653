//! `attempts`: the limit is the required one, in every game and on every level, and a
//! loss reveals the secret if the assignment says so.

use super::finding::{Finding, Sighting, Stage, Trouble, all_of, lacking, needs, saw, unknown};
use super::{opening, runs, same_secret, win};
use crate::check::experiment::{Budget, Experiment, MANY_ATTEMPTS, Plan};
use crate::check::read::{End, Evidence, Game, Mishap, only};
use crate::check::recording::Question;
use crate::engine::Attempts;
use crate::text::count;

const SPELLINGS_OF_A_LEVEL: usize = 5;
const RESET: &str = "Reset the count of attempts for each game.";

pub fn attempts(case: &Evidence) -> Finding {
    let has_levels = !case.assignment.levels.is_empty();
    counts_are_right(case)?;
    let limit = match has_levels {
        true => on_every_level(case).map(|()| case.limit())?,
        false => limit(case, &Vec::from_iter(case.first_games()), Experiment::Play(Plan::Creep))?,
    };
    counts_are_shown(case)?;
    let limits = match limit {
        _ if has_levels => "Every level has its limit".to_owned(),
        Some(limit) => format!("The limit is {}", count(limit, "attempt")),
        None => "The checker met no limit on attempts".to_owned(),
    };
    limit.map_or(Ok(()), |limit| is_reset(case, limit))?;
    match limit.filter(|_| case.assignment.reveal) {
        Some(_) => reveals_the_secret(case).map(|()| limits + ", and a loss reveals the secret."),
        None => tells_of_a_loss(case).map(|()| limits + "."),
    }
}

/// The limit that `games` show, if it is the right one; `None` for no limit.
fn limit(case: &Evidence, games: &[&Game], creep: Experiment) -> Result<Option<usize>, Trouble> {
    let required = case.assignment.attempts_on(creep.level()).map(Attempts::limit);
    let promise = games.first().and_then(|game| game.opening.promise());
    let expected = required.map_or(promise, |limit| limit.map(|limit| limit as usize));
    let countable = || games.iter().copied().filter(|game| game.is_countable());
    // A program that has kept its promise may also give extra attempts.
    let mut losses = countable().filter(|game| game.end == End::Lost);
    if required.is_none() && losses.any(|game| Some(game.turns.len()) == promise) {
        return Ok(promise);
    }
    // A game that stops sooner than others is `win`'s business.
    let survived = countable().map(Game::misses).max();
    // An unclear end at the first guess may as well be a win.
    let is_lost = |game: &Game| game.end == End::Lost || game.misses() > 0;
    let is_longest = |game: &Game| Some(game.misses()) == survived;
    let used_up = |game: &Game| game.used_up().filter(|_| is_longest(game) && is_lost(game));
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
    let likeliest = Experiment::Level { place, spelling: 0 };
    let is_offered = || case.weigh(case.runs_of(likeliest).filter_map(runs::refused_level));
    // A menu that takes its first number must take the others, whatever else gets in.
    if opening::numbered_menu(case).is_some() {
        is_offered()?;
    }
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
        is_offered()?;
    }
    worst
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

/// In an exercise, a loss needs words of its own, as a win has.
fn tells_of_a_loss(case: &Evidence) -> Stage {
    let can_tell = case.assignment.is_an_exercise() && case.has_won();
    let silent = |game: &Game| {
        let turn = game.turns.last().filter(|_| game.is_lost_in_silence())?;
        let seen = lacking("The attempts ran out, and nothing said so.", "Say that it is lost.");
        (can_tell && case.limit() == game.used_up()).then(|| seen.at_turn(game, turn))
    };
    case.weigh(case.in_games(silent))
}

/// The counts that the program shows: left, and used.
fn counts_are_right(case: &Evidence) -> Stage {
    let is_told = |game: &Game| !matches!(game.mishap, Some(Mishap::Wordless));
    // Games may earn extra attempts, so one whole game that counts rightly clears the program.
    let is_right = |game: &Game| wrong_left(game, game.turns.len()).is_none();
    let lost = || case.ended(End::Lost);
    let is_cleared = lost().filter(|game| game.is_countable()).any(is_right);
    let mut shown = lost().filter(|game| is_told(game)).filter_map(Game::used_up);
    let limit = case.limit().filter(|&limit| !is_cleared && shown.any(|made| made == limit));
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

fn counts_are_shown(case: &Evidence) -> Stage {
    let games = || case.first_games().filter(|game| game.is_countable() && game.misses() >= 2);
    if !case.assignment.show_attempts_left || games().any(Game::counts_down) {
        return Ok(());
    }
    case.play(Budget::Twice, &[Plan::Halve])?;
    let seen = saw("The attempts left are not shown.", "Print them after each wrong guess.");
    case.weigh(games().map(|game| seen.clone().at_turn(game, &game.turns[1])))
}
