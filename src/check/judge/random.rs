//! `random` and `seeded`: where the secret comes from.

use super::case::{Case, chance_of_one, weigh_odds};
use super::finding::{Finding, Stage, doubt, saw, unknown};
use super::{opening, same_secret, win};
use crate::check::experiment::{Experiment, Plan};
use crate::check::read::{Answer, End, Game, only};
use crate::check::recording::{Basis, Question};
use crate::engine::{Candidates, Range, Secrets, Seed};
use crate::play::words;

/// Looking again after each game gives chance this many tries.
const LOOKS: usize = 60;

const CHECK_THE_ENDS: &str = "Check the two ends of the random number.";

pub fn random(case: &Case) -> Finding {
    win::secrets_are_known(case)?;
    is_not_fixed(case)?;
    // The checker's own choices can narrow the secrets: a level, or a number that is a seed.
    let is_narrowed = |game: &Game| {
        let is_blind =
            |answer: Answer| (answer.question, answer.basis) == (Question::Unknown, Basis::Blind);
        game.opening.answers().any(is_blind)
            || case.assignment.range_on(0).is_none() && game.opening.may_have_changed_the_range()
    };
    let range = case.stated().filter(|_| !case.first_games().any(is_narrowed));
    range.map_or(Ok(()), |range| is_spread(case, range))?;
    same_secret::second_game_has_a_new_secret(case)?;
    if !case.assignment.thorough {
        return Ok("The secret differs between games.".to_owned());
    }
    let no_ends = doubt(
        "The secret differs, but its range is not known.",
        "Give the range with --min and --max, and any other answers with --answer.",
    );
    reaches_both_ends(case, range.ok_or(no_ends)?)?;
    Ok("The secret differs between games, and both ends of the range are drawn.".to_owned())
}

fn is_not_fixed(case: &Case) -> Stage {
    if case.secrets_differ() {
        return Ok(());
    }
    case.up_to(2, Experiment::Play(Plan::Win))?;
    let won = case.a_win()?;
    let secret = won.secret.unwrap_or_default();
    let games = case.independent(case.first_games().filter(|game| game.secret == Some(secret)));
    let chance = games.iter().skip(1).map(|game| chance_of_one(game)).product();
    let seen = format!("The secret was {secret} in all of {} runs, a second apart.", games.len());
    let advice = "Draw it at random, and give the generator no fixed seed (in C, call srand).";
    let sightings = games.iter().map(|game| saw(&seen).advise(advice).at_last_turn(game));
    let verdict = weigh_odds(chance, sightings);
    if verdict.is_err() && won.opening.answers().any(|one| may_fix_the_secret(case, won, one)) {
        let remedy = "Give other answers with --answer, and write {seed} for a seed.";
        return Err(doubt(seen + " An answer may be the reason.", remedy));
    }
    verdict?;
    case.up_to(LOOKS, Experiment::Later(Plan::Try(secret)))?;
    Err(unknown("Too few games showed their secret."))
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
    let share = |from: i64, to: i64| (to as f64 - from as f64 + 1.0) / range.size() as f64;
    let all = || case.first_games().filter_map(Game::secrets);
    let surely = all().map(Candidates::highest).min().zip(all().map(Candidates::lowest).max());
    if surely.is_some_and(|(from, to)| share(from, to) > 0.5) {
        return Ok(());
    }
    // Only games that were played for this count, since a game that is won may be a lucky one.
    let halved = || case.first_games().filter(|game| game.purpose().plan() == Some(Plan::Halve));
    let games = case.independent(halved());
    let secrets = || games.iter().filter_map(|game| game.secrets());
    let at_most =
        secrets().map(Candidates::lowest).min().zip(secrets().map(Candidates::highest).max());
    if let Some((from, to)) = at_most {
        if share(from, to) > 0.5 {
            return Ok(());
        }
        let (count, range) = (secrets().count(), words::range(range));
        let seen = format!("In {count} games the secret kept to {from} to {to}, not {range}.");
        let chance = (LOOKS * count) as f64 * share(from, to).powi(count as i32 - 1);
        let seen = saw(seen).advise(CHECK_THE_ENDS);
        weigh_odds(chance, games.iter().map(|game| seen.clone().at_last_turn(game)))?;
    }
    let is_repeat = halved().next_back().map(|game| game.run) != games.last().map(|game| game.run);
    let start = if is_repeat { Experiment::Later } else { Experiment::Play };
    case.up_to(LOOKS, start(Plan::Halve))?;
    Err(unknown("The secret may keep to a part of the range, but that could be chance."))
}

fn reaches_both_ends(case: &Case, range: Range) -> Stage {
    let is_unseen = |&end: &i64| case.first_games().all(|game| game.secret != Some(end));
    let Some(end) = [range.max(), range.min()].into_iter().find(is_unseen) else { return Ok(()) };
    let tried = case.first_games().filter(|game| game.purpose().plan() == Some(Plan::Ends));
    let mut games = case.independent(tried);
    games.retain(|game| game.secrets().is_some_and(|left| !left.contains(end)));
    let seen = format!("{end} was never the secret in {} games.", games.len());
    // Either end could be missed by chance.
    let chance = 2.0 * (1.0 - 1.0 / range.size() as f64).powi(games.len() as i32);
    let sighting = saw(&seen).advise(CHECK_THE_ENDS);
    weigh_odds(chance, games.iter().map(|game| sighting.clone().at_last_turn(game)))?;
    case.up_to(3000, case.fresh(Plan::Ends))?;
    Err(unknown(seen + " On so wide a range, that could be chance."))
}

pub fn seeded(case: &Case) -> Finding {
    opening::asks(case, Question::Seed, "a seed")?;
    win::secrets_are_known(case)?;
    let expected = |game: &Game| Some((game.opening.typed(Question::Seed)?, game.opening.stated?));
    let wrong = |game: &Game| {
        let ((seed, range), was) = (expected(game)?, game.ending(End::Won)?.guess);
        let (secret, min, max) = (pythons_secret(seed, range), range.min(), range.max());
        let seen = format!("With seed {seed} the secret should be {secret}, but it was {was}.");
        let advice = format!("Call random.seed({seed}), then random.randint({min}, {max}) once.");
        (was != secret).then(|| saw(seen).advise(advice).at_last_turn(game))
    };
    case.weigh([case.in_games(wrong)])?;
    let remedy = "Write {seed} in the answer that is the seed, and give --min and --max.";
    let (_, range) = expected(case.a_win()?).ok_or(doubt("No seed or range is known.", remedy))?;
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
