//! `random`, `secret-hidden` and `seeded`: where the secret comes from and who sees it.

use std::collections::BTreeSet;
use std::thread;
use std::time::Duration;

use super::out_of_time;
use super::replay::SameSecret;
use crate::check::game::{End, Game};
use crate::check::plan::Plan;
use crate::check::report::{DOUBT, Finding, join};
use crate::check::tester::Tester;
use crate::check::words::{self, numbers};
use crate::engine::{Range, Secrets, Seed};

/// A program seeded from the clock draws the same secret within a second, which is no fault.
pub fn wait_for_the_clock() {
    thread::sleep(Duration::from_millis(1020));
}

/// Whether `game` shows that its secret was not `number`.
pub fn was_not(game: &Game, number: i64) -> bool {
    game.secret().map_or_else(|| !game.allows(number), |secret| secret != number)
}

pub fn random(tester: &mut Tester, second_games: Option<&SameSecret>) -> Finding {
    let Some(first) = tester.games.iter().find(|game| game.secret().is_some()).cloned() else {
        let mut sets = tester.games.iter().filter_map(Game::candidates);
        let first = sets.next();
        let shared = sets.fold(first, |shared, left| shared?.within(left));
        return match (first, shared) {
            (Some(_), None) => Finding::fine("The secret differs between games."),
            _ => Finding::unknown("No game showed its secret."),
        };
    };
    let secret = first.secret().unwrap_or_default();
    let (mut chance, mut proof, mut waits) = (1.0, vec![first.transcript.clone()], false);
    while !tester.games.iter().any(|game| !game.setup.is_second && was_not(game, secret)) {
        if chance < DOUBT {
            let detail = format!(
                "The secret was {secret} in {} runs, each a second apart. Draw it with a random number generator, and give that no fixed seed (in C, call srand).",
                proof.len()
            );
            return Finding::fault(detail, &join(&proof));
        }
        if waits {
            wait_for_the_clock();
        }
        let Some(game) = tester.game(Plan::Try(secret)) else {
            return out_of_time();
        };
        if waits && game.secret() == Some(secret) {
            chance *= game.setup.chance_of_one();
            proof.push(game.transcript);
        }
        waits = true;
    }
    if let Some(same) = second_games.filter(|same| same.was_announced) {
        let detail = "A second game always has the secret of the first. Draw a new one inside the play-again loop.";
        return Finding::fault(detail, &same.transcript);
    }
    if tester.settings.thorough {
        both_ends(tester, &first)
    } else {
        Finding::fine("The secret differs between games.")
    }
}

/// Plays until each end of the range has been the secret, or should have been.
fn both_ends(tester: &mut Tester, sample: &Game) -> Finding {
    let range = sample.setup.range;
    if !sample.setup.range_is_stated {
        return Finding::unknown(
            "The secret differs, but --thorough needs the range: give --min and --max.",
        );
    }
    // A secret from the clock changes only once a second, so only then does a game count.
    let secrets: Vec<_> = (0..12).filter_map(|_| tester.game(Plan::Win)?.secret()).collect();
    let repeats = secrets.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let is_clocked = 2 * repeats >= secrets.len();

    let (mut unseen, mut last) = (vec![(range.min(), 0), (range.max(), 0)], String::new());
    while let Some(&(end, games)) = unseen.first() {
        // Either end could be missed by chance.
        let chance = (2.0 * (1.0 - sample.setup.chance_of_one()).powi(games)).min(1.0);
        let odds = format!(
            "{end} was never the secret in {games} games; the odds that this is chance are 1 in {:.0}",
            1.0 / chance
        );
        if chance < DOUBT {
            let advice =
                "Check the ends of the random number: Python's randrange leaves out the top.";
            return Finding::fault(format!("{odds}. {advice}"), &last);
        }
        if is_clocked {
            wait_for_the_clock();
        }
        let Some(game) = tester.game(Plan::Only(range.min(), range.max())) else {
            return Finding::unknown(format!(
                "Time ran out: {odds}. A larger --timeout allows more games."
            ));
        };
        unseen.retain(|&(end, _)| game.secret() != Some(end));
        unseen.iter_mut().for_each(|(end, games)| *games += i32::from(was_not(&game, *end)));
        last = game.transcript;
    }
    Finding::fine("The secret differs between games, and both ends of the range are drawn.")
}

pub fn secret_hidden(tester: &mut Tester) -> Finding {
    let printed = |game: &Game| numbers(&game.setup.text).into_iter().collect::<BTreeSet<i64>>();
    for round in 0..60 {
        let games = || {
            tester.games.iter().filter(|game| game.end != End::Conflict && !game.setup.is_second)
        };
        if games().any(|game| printed(game).iter().all(|&number| was_not(game, number))) {
            return Finding::fine("The secret is not printed before play.");
        }
        // Numbers that stand in every opening, such as 1 and 100, give nothing away.
        let fixed = games().map(printed).reduce(|all, one| &all & &one).unwrap_or_default();
        let changing = |game: &Game| &printed(game) - &fixed;
        let mut leaks: Vec<&Game> = games()
            .filter(|game| game.secret().is_some_and(|secret| changing(game).contains(&secret)))
            .collect();
        leaks.dedup_by_key(|game| game.secret());
        // Each secret differs from the one before, which leaves one number fewer to hit.
        let chances = leaks
            .iter()
            .map(|game| changing(game).len() as f64 / (1.0 / game.setup.chance_of_one() - 1.0));
        if chances.map(|chance| chance.min(1.0)).product::<f64>() < DOUBT {
            let proof: Vec<String> = leaks.iter().map(|game| game.transcript.clone()).collect();
            let detail = format!(
                "The secret was printed before the first guess in {} games. Remove that print.",
                leaks.len()
            );
            return Finding::fault(detail, &join(&proof));
        }
        let is_stuck =
            words::only(tester.games.iter().rev().take(3).map(|game| &game.setup.text)).is_some();
        if is_stuck && leaks.is_empty() && round >= 4 {
            break;
        }
        if is_stuck && round > 0 {
            wait_for_the_clock();
        }
        let Some(mut visit) = tester.visit() else {
            return out_of_time();
        };
        let suspect = numbers(&visit.setup.text)
            .into_iter()
            .find(|number| !fixed.contains(number) && visit.setup.range.contains(*number));
        tester.play(&mut visit, suspect.map_or(Plan::Win, Plan::Try));
    }
    Finding::unknown(
        "The secret may be among the numbers printed before play, but that could be chance.",
    )
}

pub fn seeded(tester: &mut Tester) -> Finding {
    // `randrange` gives the same as `randint`, except where that would draw the top.
    if let Some(range) =
        tester.games.iter().find(|game| game.setup.seed.is_some()).map(|game| game.setup.range)
    {
        tester.chosen_seed =
            (2000..12_000).find(|&seed| pythons_secret(seed, range) == range.max());
        tester.game(Plan::Try(range.max()));
        tester.chosen_seed = None;
    }
    let mut matches = 0;
    for game in tester.games.iter().filter(|game| game.setup.range_is_stated && game.is_clean()) {
        let (Some(seed), Some(secret)) = (game.setup.seed, game.secret()) else {
            continue;
        };
        let range = game.setup.range;
        let expected = pythons_secret(seed, range);
        if secret != expected {
            let (min, max) = (range.min(), range.max());
            let detail = format!(
                "With seed {seed} the secret should be {expected}, but it was {secret}. Call random.seed({seed}) with the seed as a number, then random.randint({min}, {max}) once."
            );
            return Finding::fault(detail, &game.transcript);
        }
        matches += 1;
    }
    match tester.games.first() {
        _ if matches > 0 => Finding::fine("The secret is the one Python gives for the seed."),
        Some(game) if game.setup.seed.is_none() && tester.assignment.answers.is_empty() => {
            Finding::absent("The program asks for no seed.", &game.transcript)
        }
        _ => Finding::unknown(
            "No game had both a known seed and a known secret. Write {seed} in the answer that is the seed.",
        ),
    }
}

fn pythons_secret(seed: i64, range: Range) -> i64 {
    Secrets::new(&Seed::from(seed)).draw(range)
}
