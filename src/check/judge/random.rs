//! `random` and `seeded`: where the secret comes from.

use super::ends::{self, CHECK_THE_ENDS};
use super::finding::{Finding, Stage, doubt, in_the_draw, unknown};
use super::proof::{chance_of, weigh_games};
use super::{opening, same_secret, win};
use crate::assignment::Check;
use crate::check::experiment::{Budget, Experiment, Plan};
use crate::check::read::{Answer, End, Evidence, Game, only};
use crate::check::recording::{Basis, Question};
use crate::engine::{Candidates, Range, Secrets, Seed};
use crate::text;

/// The one pass that leaves something untried.
pub const NO_RANGE: &str =
    "The secret differs between games. No range could be read, so its ends were not tried.";

/// In a wider range, both ends would not come in any time that is allowed.
const WIDEST_SEARCH: u128 = 1000;

pub fn random(case: &Evidence) -> Finding {
    win::secrets_are_known(case)?;
    is_not_fixed(case)?;
    let range = case.range_of_secrets();
    range.map_or(Ok(()), |range| is_spread(case, range))?;
    let are_drawn = ends::are_drawn(case)?;
    let played = case.runs.iter().filter(|it| it.run.purpose.plan().is_some() && it.has_exited());
    case.weigh(played.copied().filter_map(ends::skipped_game))?;
    same_secret::second_game_has_a_new_secret(case)?;
    match range {
        _ if case.assignment.requires(Check::Seeded) => {
            return Ok("The secret differs between games.".to_owned());
        }
        _ if are_drawn => {}
        None => return Ok(NO_RANGE.to_owned()),
        Some(_) if case.denies_a_win() => {
            return unknown("A right guess does not win, which must be mended first.");
        }
        Some(range) => reaches_both_ends(case, range)?,
    }
    Ok("The secret differs between games, and both ends of the range are drawn.".to_owned())
}

fn is_not_fixed(case: &Evidence) -> Stage {
    if case.secrets_differ() {
        return Ok(());
    }
    case.play(Budget::Twice, &[Plan::Win])?;
    let won = case.a_win()?;
    let secret = won.secret.unwrap_or_default();
    let games = case.independent(case.first_games().filter(|game| game.secret == Some(secret)));
    let seen = format!("The secret was {secret} in all of {} runs, a second apart.", games.len());
    let advice = "Draw it at random, and give the generator no fixed seed.";
    let verdict = weigh_games(chance_of(&games[1..]), &games, in_the_draw(&seen, advice));
    if verdict.is_err() && won.opening.answers().any(|one| may_fix_the_secret(&games, one)) {
        let remedy = "Give other answers with --answer, and write {seed} for a seed.";
        return doubt(seen + " An answer may be the reason.", remedy).unknown();
    }
    verdict?;
    case.up_to(Budget::Many, Experiment::Later(Plan::Try(secret)))?;
    unknown("Too few games showed their secret.")
}

/// Whether a number that is typed in all these `games` could be a seed, or a range of one number.
fn may_fix_the_secret(games: &[&Game], answer: Answer) -> bool {
    let typed = games.iter().map(|game| game.opening.typed(answer.question));
    let is_near =
        |game: &&Game| game.secret.zip(answer.number()).is_some_and(|(a, b)| a.abs_diff(b) <= 1);
    let may_be_the_top = games.iter().all(|game| game.opening.stated.is_none() && is_near(game));
    match (answer.question, answer.basis) {
        _ if answer.number().is_none() => false,
        (Question::Seed, _) | (Question::Unknown, Basis::Blind) => only(typed).is_some(),
        (Question::Unknown | Question::Guess, Basis::Given) => true,
        (Question::Level, Basis::Given | Basis::Blind) | (Question::Max, _) => may_be_the_top,
        _ => false,
    }
}

/// Faults secrets that keep to half of the range or less.
fn is_spread(case: &Evidence, range: Range) -> Stage {
    let share = |(from, to): (i64, i64)| (to as f64 - from as f64 + 1.0) / range.size() as f64;
    // Only games that were played for this count, since a game that is won may be a lucky one.
    let halved = || case.first_games().filter(|game| game.has_plan(Plan::Halve));
    let games = case.independent(halved());
    let all = || case.first_games().filter_map(Game::secrets);
    let secrets = || games.iter().filter_map(|game| game.secrets());
    let at_least = all().map(Candidates::highest).min().zip(all().map(Candidates::lowest).max());
    let lowest = secrets().map(Candidates::lowest).min();
    let at_most = lowest.zip(secrets().map(Candidates::highest).max());
    if at_least.into_iter().chain(at_most).any(|stretch| share(stretch) > 0.5) {
        return Ok(());
    } else if let Some((from, to)) = at_most {
        let (count, range) = (secrets().count(), text::range(range));
        let seen = format!("In {count} games the secret kept to {from} to {to}, not {range}.");
        // Looking again after each game gives chance many tries.
        let tries = (Budget::Many as usize * count) as f64;
        let chance = tries * share((from, to)).powi(count as i32 - 1);
        weigh_games(chance, &games, in_the_draw(seen, CHECK_THE_ENDS))?;
    }
    let place = |game: &Game| game.heard.place;
    let is_a_repeat = halved().next_back().map(place) != games.last().copied().map(place);
    let start = if is_a_repeat { Experiment::Later } else { Experiment::Play };
    case.up_to(Budget::Many, start(Plan::Halve))?;
    unknown("The secret may keep to a part of the range, but that could be chance.")
}

/// For a generator that the dice do not steer.
fn reaches_both_ends(case: &Evidence, range: Range) -> Stage {
    let is_unseen = |&end: &i64| case.first_games().all(|game| game.only_secret() != Some(end));
    let mut games = case.independent(case.first_games().filter(|game| game.has_plan(Plan::Draw)));
    if let Some(end) = [range.max(), range.min()].into_iter().find(is_unseen) {
        games.retain(|game| game.secrets().is_some_and(|left| !left.contains(end)));
        let seen = format!("{end} was never the secret in {} games.", games.len());
        // Either end could be missed by chance.
        let chance = 2.0 * (1.0 - 1.0 / range.size() as f64).powi(games.len() as i32);
        weigh_games(chance, &games, in_the_draw(&seen, CHECK_THE_ENDS))?;
    } else if case.is_closed || games.len() as u128 >= range.size().min(100) * 3 {
        // A secret just outside the range would most likely have come by now.
        return Ok(());
    }
    if range.size() <= WIDEST_SEARCH && !case.is_closed {
        case.up_to(Budget::Thorough, case.fresh(Plan::Draw))?;
    }
    let seen = "The secret differs between games, but there was no time to wait for both ends of the range.";
    doubt(seen, "Read the line that draws it, or allow more time with --thorough.").unknown()
}

pub fn seeded(case: &Evidence) -> Finding {
    opening::asks(case, Question::Seed, "a seed")?;
    win::secrets_are_known(case)?;
    let given = |game: &Game| game.opening.typed(Question::Seed).zip(game.opening.stated);
    case.weigh(case.in_games(|game| {
        let (seed, range) = given(game)?;
        let secret = pythons_secret(seed, range);
        let was = game.ending(End::Won).map_or("not".to_owned(), |turn| turn.guess.to_string());
        let seen = format!("With seed {seed} the secret should be {secret}, but it was {was}.");
        let advice = "Call random.seed(seedVal), and then random.randint(lower, upper) just once.";
        let is_wrong = game.secret.map_or(game.outside().is_some(), |was| was != secret);
        (is_wrong && !case.denies_a_win()).then(|| in_the_draw(seen, advice).at_last_turn(game))
    }))?;
    let Some((_, range)) = given(case.a_win()?) else {
        let remedy = "Write {seed} in the answer that is the seed, and give --min and --max.";
        return doubt("No seed or range is known.", remedy).unknown();
    };
    // A top that is off by one gives the same secret for most seeds, so try those that tell.
    if !case.runs.iter().any(|heard| matches!(heard.run.purpose, Experiment::Seed(_))) {
        let tops = [-1, 1].map(|by| Range::new(range.min(), range.max().saturating_add(by)));
        let tells = |seed, wrong| pythons_secret(seed, range) != pythons_secret(seed, wrong);
        let telling_seed = |wrong| (2000..12_000).find(|&seed| tells(seed, wrong));
        let seeds = tops.into_iter().flatten().filter_map(telling_seed);
        case.each_up_to(Budget::Once, seeds.map(Experiment::Seed))?;
    }
    Ok("The secret is the one Python gives for the seed.".to_owned())
}

fn pythons_secret(seed: i64, range: Range) -> i64 {
    Secrets::new(&Seed::from(seed)).draw(range)
}
