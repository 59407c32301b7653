//! `attempts`: the limit is the required one, a loss reveals the secret, and any
//! count shown is right.

use super::replay::second_game;
use crate::check::game::{End, Game};
use crate::check::learn::MANY_ATTEMPTS;
use crate::check::opening::Manner;
use crate::check::plan::Plan;
use crate::check::questions::Question;
use crate::check::report::Finding;
use crate::check::tester::Tester;
use crate::check::words::{self, numbers};
use crate::engine::Attempts;
use crate::text::count;

/// Creeping through 1 to 10 for 7 attempts loses only 3 times in 10.
const TRIES: usize = 40;
const LEVEL_SPELLINGS: usize = 5;

pub fn attempts(tester: &mut Tester) -> Finding {
    let levels = &tester.assignment.levels;
    if levels.is_empty() {
        return match on_this_level(tester, tester.assignment.attempts) {
            fine @ Finding::Fine(_) => shorter_second_game(tester).unwrap_or(fine),
            other => other,
        };
    }
    if let Some(game) =
        tester.games.first().filter(|game| !game.setup.asked.contains(&Question::Level))
    {
        return if tester.manner.unknown_questions == 0 && tester.assignment.answers.is_empty() {
            Finding::absent(
                "The program offers no choice of level before the first guess.",
                &game.transcript,
            )
        } else {
            Finding::unknown(
                "The checker found no level question. Write {level} in the answer that chooses it.",
            )
        };
    }
    let mut doubt = None;
    for (place, level) in levels.iter().enumerate() {
        let named = |detail| format!("On {}: {detail}", level.name);
        match on_level(tester, place, level.attempts.or(tester.assignment.attempts)) {
            Finding::Fault { detail, transcript } => {
                return Finding::fault(named(detail), &transcript);
            }
            Finding::Unknown(detail) => doubt = doubt.or(Some(named(detail))),
            _ => {}
        }
    }
    doubt.map_or_else(
        || Finding::fine("Every level has its limit, and a loss reveals the secret."),
        Finding::Unknown,
    )
}

/// Catches a count of attempts that is not reset for the next game.
fn shorter_second_game(tester: &mut Tester) -> Option<Finding> {
    let limit = tester.assignment.attempts?.limit()? as usize;
    let mut games = (0..4).map_while(|_| second_game(tester, Plan::Creep(limit)));
    let game = games.find(|game| game.end == End::Lost)?;
    let made = game.survived() + 1;
    (made < limit && made == game.turns.len()).then(|| {
        let made = count(made, "guess");
        let detail = format!(
            "The second game was lost after {made}. Reset the count of attempts for each game."
        );
        Finding::fault(detail, &game.transcript)
    })
}

/// A program may take a spelling that it does not know for another level, so a
/// fault stands only if no spelling does better.
fn on_level(tester: &mut Tester, level: usize, required: Option<Attempts>) -> Finding {
    // These games are on other rules, so they stay out of the evidence for other checks.
    let usual = (tester.manner, tester.limit.take(), std::mem::take(&mut tester.games));
    let mut first = None;
    for level_spelling in (0..LEVEL_SPELLINGS).map(|n| n + usual.0.level_spelling) {
        tester.manner = Manner { level, level_spelling, ..usual.0 };
        tester.games.clear();
        match on_this_level(tester, required) {
            fine @ Finding::Fine(_) => first = Some(fine),
            other => _ = first.get_or_insert(other),
        }
        if !matches!(first, Some(Finding::Fault { .. })) {
            break;
        }
    }
    (tester.manner, tester.limit, tester.games) = usual;
    first.unwrap_or_else(super::out_of_time)
}

fn on_this_level(tester: &mut Tester, required: Option<Attempts>) -> Finding {
    let promised =
        || words::attempts_promised(&tester.games.first()?.setup.latest).filter(|&limit| limit > 0);
    let expected =
        required.map_or_else(promised, |attempts| attempts.limit().map(|limit| limit as usize));
    let source =
        if required.is_some() { "the assignment asks for" } else { "the program promises" };
    let enough = expected.map_or(MANY_ATTEMPTS, |limit| limit + 1);
    if expected.is_none() && tester.most_survived() >= enough {
        return no_loss(required);
    }
    let expects_a_loss = expected.or(tester.limit).is_some();
    for _ in 0..if expects_a_loss { TRIES } else { 4 } {
        let Some(game) = tester.game(Plan::Creep(enough)) else {
            return super::out_of_time();
        };
        let (survived, made) = (game.survived(), game.survived() + 1);
        let all_counted = made == game.turns.len();
        let mut earlier = game.turns_before_the_end().iter().flat_map(|turn| &turn.reading.news);
        let said_so_earlier = earlier.any(|clause| words::says_lost(clause));
        match (game.end, expected) {
            (End::Lost, Some(limit)) if made == limit => return after_a_loss(tester, &game),
            (End::Lost, None) if required.is_none() => return after_a_loss(tester, &game),
            (End::Lost, _) if all_counted && !said_so_earlier => {
                let wanted =
                    expected.map_or_else(|| "no limit".to_owned(), |limit| count(limit, "attempt"));
                let detail = format!(
                    "The game was lost after {}, but {source} {wanted}. Check where the count starts and stops.",
                    count(made, "guess")
                );
                return Finding::fault(detail, &game.transcript);
            }
            // Unusual words at the limit could be a loss and a new round.
            (_, Some(limit))
                if survived >= limit
                    && game.turns[limit - 1..].iter().all(|turn| turn.reading.news.is_empty()) =>
            {
                let (made, limit) = (count(survived, "wrong guess"), count(limit, "attempt"));
                let detail = format!(
                    "The game went on after {made}, but {source} {limit}. End it when the attempts run out."
                );
                return Finding::fault(detail, &game.transcript);
            }
            _ if survived >= enough => break,
            // Some refused guesses make a long game, and no loss is coming.
            _ if survived < game.turns_before_the_end().len()
                && tester.games.len() > 8
                && game.end == End::Won =>
            {
                break;
            }
            _ => {}
        }
    }
    no_loss(required)
}

fn no_loss(required: Option<Attempts>) -> Finding {
    match required.map(Attempts::limit) {
        Some(None) => Finding::fine("The checker met no limit on attempts."),
        Some(Some(_)) => {
            Finding::unknown("No loss could be forced. A wider range would allow one.")
        }
        None => Finding::unknown("No loss could be forced, so there seems to be no limit."),
    }
}

fn after_a_loss(tester: &mut Tester, game: &Game) -> Finding {
    let limit = game.survived() + 1;
    if limit == game.turns.len() {
        tester.limit = tester.limit.or(Some(limit));
    }
    let fault = |detail: String| Finding::fault(detail, &game.transcript);
    let counted = || game.turns_before_the_end().iter().filter(|turn| turn.reading.way.is_some());
    for (used, turn) in (1..).zip(counted()).filter(|_| limit == game.turns.len()) {
        let (shown, left) = (words::attempts_left(&turn.reply), limit - used);
        if let Some(wrong) = shown.last().filter(|_| !shown.contains(&left)) {
            return fault(format!(
                "After {} the program shows {wrong} left, but {left} remain. Update the count before printing it.",
                count(used, "guess")
            ));
        }
    }
    if tester.assignment.show_attempts_left && limit > 3 {
        // Digits or words, a count makes the replies differ.
        let without_guess =
            counted().map(|turn| turn.reply.replacen(&turn.guess.to_string(), "", 1));
        if words::only(without_guess).is_some()
            || words::only(counted().map(|turn| &turn.reply)).is_some()
        {
            return fault(
                "The attempts left are not shown. Print them after each wrong guess.".to_owned(),
            );
        }
    }
    if let Some(transcript) = loss_without_the_secret(tester, game) {
        return Finding::fault(
            "The game was lost and the secret was not shown. Print it in the losing message.",
            &transcript,
        );
    }
    Finding::fine(format!(
        "The limit is {}, and a loss reveals the secret.",
        count(limit, "attempt")
    ))
}

/// A number in a losing message may be the limit, and fit the secret by chance. So
/// this loses again until the numbers that fit have changed, or none fits.
fn loss_without_the_secret(tester: &mut Tester, first: &Game) -> Option<String> {
    let fitting = |game: &Game| -> Option<Vec<i64>> {
        let turn = game.turns.last().filter(|_| game.end == End::Lost && game.is_clean())?;
        let may_be_secret = |&number: &i64| {
            if number == turn.guess {
                turn.was_possible && words::revealed(&turn.reply).is_some()
            } else {
                game.allows(number)
            }
        };
        Some(numbers(&turn.reply).into_iter().filter(may_be_secret).collect())
    };
    let shown = fitting(first).filter(|_| first.revealed.is_none())?;
    if shown.is_empty() {
        return Some(first.transcript.clone());
    }
    for _ in 0..24 {
        let game = tester.game(Plan::Miss(first.turns.len()))?;
        match fitting(&game).filter(|_| game.revealed.is_none()) {
            Some(now) if now.is_empty() => return Some(game.transcript),
            Some(now) if now.iter().any(|number| !numbers(&first.transcript).contains(number)) => {
                return None;
            }
            _ => {}
        }
    }
    None
}
