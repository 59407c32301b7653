//! `random` and `seeded`: where the secret comes from.

use super::case::{Case, DOUBT, GIVE_THE_RANGE, chance_of_one, shortest};
use super::finding::{Finding, Stage, Trouble, saw, unknown};
use super::{opening, same_secret, win};
use crate::check::experiment::{Experiment, Plan};
use crate::check::read::{Answer, End, Game, only};
use crate::check::recording::{Basis, Question};
use crate::engine::{Candidates, Range, Secrets, Seed};
use crate::play::words;

/// Looking again after each game gives chance this many tries.
const LOOKS: usize = 60;

pub fn random(case: &Case) -> Finding {
    win::secrets_are_known(case)?;
    is_not_fixed(case)?;
    let stated = case.first_games().find_map(|game| game.opening.stated);
    if let Some(range) = stated {
        is_spread(case, range)?;
    }
    same_secret::second_game_has_a_new_secret(case)?;
    match stated {
        _ if !case.assignment.thorough => Ok("The secret differs between games.".to_owned()),
        Some(range) => reaches_both_ends(case, range),
        None => Err(Trouble::Unknown(
            saw("The secret differs, but the ends of the range are not known.")
                .remedy(GIVE_THE_RANGE),
        )),
    }
}

fn is_not_fixed(case: &Case) -> Stage {
    if case.secrets_differ() {
        return Ok(());
    }
    case.up_to(2, Experiment::Play(Plan::Win))?;
    let won = case.a_win()?;
    let secret = won.secret.unwrap_or_default();
    let games = case.independent(case.first_games().filter(|game| game.secret == Some(secret)));
    let chance: f64 = games.iter().skip(1).map(|game| chance_of_one(game)).product();
    let seen = saw(format!(
        "The secret was {secret} in all of {} runs, a second or more apart.",
        games.len()
    ))
    .advise(
        "Draw it with a random number generator, and give that no fixed seed (in C, call srand).",
    );
    let mark = |game: &&Game| Some(seen.clone().at_turn(game, game.turns.last()?));
    match shortest(games.iter().filter_map(mark).collect()) {
        Some(_)
            if chance < DOUBT
                && won.opening.answers().any(|answer| may_fix_the_secret(case, won, answer)) =>
        {
            let seen =
                saw(format!("The secret was always {secret}, but an answer may be the reason."));
            let remedy = "Give other answers with --answer, and write {seed} for a seed.";
            Err(Trouble::Unknown(seen.remedy(remedy).at_start(won)))
        }
        Some(sighting) if chance < DOUBT => Err(Trouble::Fault(sighting)),
        _ => {
            case.up_to(LOOKS, Experiment::Later(Plan::Try(secret)))?;
            Err(unknown("Too few games showed their secret."))
        }
    }
}

/// Whether a number that is typed in every run could be a seed, or a range of one number.
fn may_fix_the_secret(case: &Case, game: &Game, answer: Answer) -> bool {
    let is_constant =
        || only(case.first_games().map(|game| game.opening.typed(answer.question))).is_some();
    answer.text.parse::<i64>().is_ok()
        && match (answer.question, answer.basis) {
            (Question::Seed, _) => is_constant(),
            (Question::Unknown | Question::Guess, Basis::Given) => true,
            (Question::Level, Basis::Given | Basis::Blind) | (Question::Max, _) => {
                game.opening.stated.is_none()
            }
            _ => false,
        }
}

/// Faults secrets that keep to half of the range or less.
fn is_spread(case: &Case, range: Range) -> Stage {
    let ends = |secrets: &[Candidates], low: fn(Candidates) -> i64, high: fn(Candidates) -> i64| {
        let (from, to) =
            (secrets.iter().copied().map(low).min()?, secrets.iter().copied().map(high).max()?);
        Some((from, to, (to as f64 - from as f64 + 1.0) / range.size() as f64))
    };
    let all: Vec<Candidates> = case.first_games().filter_map(Game::secrets).collect();
    if ends(&all, Candidates::highest, Candidates::lowest).is_some_and(|(.., share)| share > 0.5) {
        return Ok(());
    }
    // Only games that were played for this count, since a game that is won may be a lucky one.
    let halved = || case.first_games().filter(|game| game.purpose().plan() == Some(Plan::Halve));
    let games = case.independent(halved());
    let secrets: Vec<Candidates> = games.iter().filter_map(|game| game.secrets()).collect();
    if let Some((from, to, share)) = ends(&secrets, Candidates::lowest, Candidates::highest) {
        let count = secrets.len();
        if share > 0.5 {
            return Ok(());
        }
        let seen = format!(
            "In {count} games the secret was always from {from} to {to}, but the range is {}.",
            words::range(range)
        );
        let mark = |game: &&Game| Some(saw(&seen).at_turn(game, game.turns.last()?));
        let chance = (LOOKS * count) as f64 * share.powi(count as i32 - 1);
        if let Some(sighting) =
            shortest(games.iter().filter_map(mark).collect()).filter(|_| chance < DOUBT)
        {
            return Err(Trouble::Fault(
                sighting.advise("Check the two ends of the random number."),
            ));
        }
    }
    let is_repeat = halved().next_back().map(|game| game.run) != games.last().map(|game| game.run);
    case.up_to(
        LOOKS,
        if is_repeat { Experiment::Later(Plan::Halve) } else { Experiment::Play(Plan::Halve) },
    )?;
    Err(unknown("The secret may keep to a part of the range, but that could be chance."))
}

fn reaches_both_ends(case: &Case, range: Range) -> Finding {
    let tried = || case.first_games().filter(|game| game.purpose().plan() == Some(Plan::Ends));
    let games = case.independent(tried());
    let is_unseen = |&end: &i64| case.first_games().all(|game| game.secret != Some(end));
    let Some(end) = [range.max(), range.min()].into_iter().find(is_unseen) else {
        return Ok(
            "The secret differs between games, and both ends of the range are drawn.".to_owned()
        );
    };
    let others = games.iter().filter(|game| game.secrets().is_some_and(|left| !left.contains(end)));
    let count = others.clone().count();
    let seen = saw(format!("{end} was never the secret in {count} games."));
    // Either end could be missed by chance.
    if 2.0 * (1.0 - 1.0 / range.size() as f64).powi(count as i32) < DOUBT {
        let seen = seen.advise("Check the two ends of the random number.");
        let sightings =
            others.filter_map(|game| Some(seen.clone().at_turn(game, game.turns.last()?)));
        return Err(shortest(sightings.collect()).map_or(Trouble::Unknown(seen), Trouble::Fault));
    }
    case.up_to(3000, case.fresh(Plan::Ends))?;
    Err(Trouble::Unknown(
        seen.remedy("That could be chance, and the range is too wide to be sure."),
    ))
}

pub fn seeded(case: &Case) -> Finding {
    opening::asks(case, Question::Seed, "a seed")?;
    win::secrets_are_known(case)?;
    let expected = |game: &Game| Some((game.opening.typed(Question::Seed)?, game.opening.stated?));
    case.weigh([case.in_games(|game| {
        let ((seed, range), turn) = (expected(game)?, game.ending(End::Won)?);
        let (secret, min, max) = (pythons_secret(seed, range), range.min(), range.max());
        let seen = format!("With seed {seed} the secret should be {secret}, but it was {}.", turn.guess);
        let advice = format!("Call random.seed({seed}) with the seed as a number, then random.randint({min}, {max}) once.");
        (turn.guess != secret).then(|| saw(seen).advise(advice).at_turn(game, turn))
    })])?;
    let Some((_, range)) = expected(case.a_win()?) else {
        let remedy =
            "Write {seed} in the answer that is the seed, and give the range with --min and --max.";
        return Err(Trouble::Unknown(saw("No game had a known seed and range.").remedy(remedy)));
    };
    // `randrange` gives the same as `randint`, except where that would draw the top.
    let is_tried =
        case.runs.iter().any(|(_, heard)| matches!(heard.run.purpose, Experiment::Seed(_)));
    let mut seeds = (2000..12_000).filter(|_| !is_tried);
    if let Some(seed) = seeds.find(|&seed| pythons_secret(seed, range) == range.max()) {
        case.up_to(1, Experiment::Seed(seed))?;
    }
    Ok("The secret is the one Python gives for the seed.".to_owned())
}

fn pythons_secret(seed: i64, range: Range) -> i64 {
    Secrets::new(&Seed::from(seed)).draw(range)
}
