//! `out-of-range`, `not-a-number` and `end-of-input`: input that is no ordinary guess.

use super::out_of_time;
use crate::check::assignment::Cost;
use crate::check::ending::wants_a_guess;
use crate::check::game::{End, Turn};
use crate::check::plan::Plan;
use crate::check::report::Finding;
use crate::check::session::State;
use crate::check::tester::Tester;
use crate::check::words;
use crate::engine::Range;

pub fn out_of_range(tester: &mut Tester) -> Finding {
    let mut refusals = Vec::new();
    for above in [true, false] {
        let Some(mut visit) = tester.visit() else {
            return out_of_time();
        };
        let range = visit.setup.range;
        let Some(guess) = beyond(range, above).filter(|_| visit.setup.range_is_stated) else {
            return Finding::unknown(
                "The program does not say its range. Give it with --min and --max.",
            );
        };
        let reply = tester.guess(&mut visit.session, &guess.to_string());
        let what = match visit.session.reply.state {
            State::Crashed => "crashed the program",
            _ if tester.lexicon.read(&reply).is_sure && tester.lexicon.knows_all_of(&reply) => {
                "was answered like any wrong guess"
            }
            _ => {
                refusals.push(words::clauses(&reply));
                continue;
            }
        };
        let detail = format!(
            "{guess} is out of range, but {what}. Test for that first, and tell the player."
        );
        return Finding::fault(detail, &visit.session.transcript());
    }
    let range = tester.games.first().map_or(Range::USUAL, |game| game.setup.range);
    for end in [range.min(), range.max()] {
        let Some(game) = tester.game(Plan::Only(end, end)) else {
            return out_of_time();
        };
        let is_refused = |turn: &Turn| {
            turn.reading.way.is_none() && refusals.contains(&words::clauses(&turn.reply))
        };
        if game.end == End::Abandoned && game.turns.first().is_some_and(is_refused) {
            let detail = format!(
                "{end} is in the range, but was refused like a number outside it. Check the test: < is not <=."
            );
            return Finding::fault(detail, &game.transcript);
        }
    }
    match tester.assignment.out_of_range {
        Some(cost) => out_of_range_cost(tester, cost),
        None => Finding::fine("A guess out of range gets an answer of its own."),
    }
}

/// Well clear of the range, since a secret that is off by one is another check's business.
fn beyond(range: Range, above: bool) -> Option<i64> {
    if above { range.max().checked_add(23) } else { range.min().checked_sub(5) }
}

fn out_of_range_cost(tester: &mut Tester, required: Cost) -> Finding {
    for _ in 0..40 {
        let Some(limit) = tester.limit else { break };
        let Some(mut visit) = tester.visit() else {
            return out_of_time();
        };
        let guess = beyond(visit.setup.range, true).unwrap_or_default();
        tester.guess(&mut visit.session, &guess.to_string());
        let game = tester.play(&mut visit, Plan::Creep(limit));
        if game.end != End::Lost || game.survived() + 1 != game.turns.len() {
            continue;
        }
        let cost = if game.turns.len() < limit { Cost::Costs } else { Cost::Free };
        let (did, should) = match cost {
            Cost::Costs => {
                ("cost an attempt", "be free. Count an attempt only for a guess in range")
            }
            Cost::Free => ("cost no attempt", "cost one. Count every number that is typed"),
        };
        return if cost == required {
            Finding::fine(format!("A guess out of range got an answer of its own and {did}."))
        } else {
            Finding::fault(
                format!("{guess} is out of range and {did}, but it should {should}."),
                &game.transcript,
            )
        };
    }
    Finding::unknown(
        "A guess out of range gets an answer of its own, but no loss could be forced to see its cost.",
    )
}

pub fn not_a_number(tester: &mut Tester) -> Finding {
    let Some(mut visit) = tester.visit() else {
        return out_of_time();
    };
    let reply = tester.guess(&mut visit.session, "abc");
    let news = tester.lexicon.read(&reply).news;
    // "Please enter a correct number" is no praise, so a win must sound like this program's.
    let is_win =
        news.iter().any(|clause| tester.lexicon.is_cheer(clause) && words::says_won(clause));
    let what = match visit.session.reply.state {
        State::Crashed => "crashed the program",
        State::Flooded => "made the program print without end",
        State::Hung => "made the program hang",
        _ if is_win => "won the game",
        State::Waiting if wants_a_guess(&visit.session.reply) => {
            return Finding::fine("The game goes on after abc.");
        }
        State::Waiting
            if tester.limit == Some(1) || !words::has(&words::shape(&reply), "play again") =>
        {
            return Finding::unknown(
                "After abc the program asked a question that the checker does not know.",
            );
        }
        State::Exited | State::Waiting => "ended the game",
    };
    let detail =
        format!("Typing abc {what}. Check that the input is a number, and ask again if it is not.");
    Finding::fault(detail, &visit.session.transcript())
}

pub fn end_of_input(tester: &mut Tester) -> Finding {
    let Some(mut visit) = tester.visit() else {
        return out_of_time();
    };
    // A terminal reports the end once for each Ctrl-D, where a pipe would for ever.
    for _ in 0..tester.limit.unwrap_or(0).min(20) + 5 {
        visit.session.end_input();
    }
    match visit.session.reply.state {
        State::Exited | State::Crashed => Finding::fine("The program stops when its input ends."),
        _ => Finding::fault(
            "The program keeps going after its input has ended. Leave when a read fails.",
            &visit.session.transcript(),
        ),
    }
}
