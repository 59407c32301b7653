//! `win`: a right guess is recognised and ends the game, on the last attempt too.

use super::feedback;
use super::replay::SameSecret;
use crate::check::game::{End, Game};
use crate::check::plan::Plan;
use crate::check::report::Finding;
use crate::check::tester::Tester;
use crate::check::words;

/// Three attempts win 7 games in 100, so this many all but make sure of one.
const MOST_GAMES: usize = 300;

/// A win with attempts to spare shows what a win sounds like.
pub fn find_a_win(tester: &mut Tester) {
    play_until(tester, Plan::Win, |game, tester| {
        game.end == End::Won && (tester.limit == Some(1) || !is_last_win(game, tester))
    });
}

pub fn find_a_last_win(tester: &mut Tester) {
    if tester.limit.is_some() && tester.games.iter().any(|game| game.end == End::Won) {
        play_until(tester, Plan::WinLast, is_last_win);
    }
}

/// Plays until a game is `wanted`, or games show that none will be.
fn play_until(tester: &mut Tester, plan: Plan, wanted: fn(&Game, &Tester) -> bool) {
    for _ in 0..MOST_GAMES {
        let stuck =
            |game: &&Game| matches!(game.end, End::Conflict | End::Crashed | End::Abandoned);
        let hopeless = tester.games.iter().rev().take_while(stuck).count() >= 12;
        let faults = tester.games.iter().filter(|game| fault(game, tester).is_some()).count();
        let done = tester.games.iter().any(|game| wanted(game, tester));
        if done || hopeless || faults >= 3 || tester.game(plan).is_none() {
            return;
        }
    }
}

fn is_last_win(game: &Game, tester: &Tester) -> bool {
    game.end == End::Won && !game.is_early_win(tester.limit)
}

pub fn win(tester: &Tester, feedback: &Finding, second_games: Option<&SameSecret>) -> Finding {
    let wins = tester.games.iter().filter(|game| game.end == End::Won).count();
    // Where feedback contradicts itself, no guess is known to have been right.
    if !feedback::is_unsteady(tester) {
        let faults = tester.games.iter().filter_map(|game| Some((fault(game, tester)?, game)));
        if let Some((detail, game)) = faults.min_by_key(|(_, game)| game.transcript.len()) {
            return Finding::fault(detail, &game.transcript);
        }
    }
    if let Some(same) = second_games.filter(|same| !same.was_announced) {
        let detail = "After the right guess the program goes on asking for the same number. Leave the guessing loop after a win.";
        return Finding::fault(detail, &same.transcript);
    }
    let last_win = tester.games.iter().any(|game| is_last_win(game, tester));
    match (wins, feedback) {
        (0, Finding::Fault { .. }) => {
            Finding::unknown("No game could be won; mend the feedback first.")
        }
        (0, _) => Finding::unknown(
            "No game was won. If the program does not say its range, give --min and --max.",
        ),
        _ if last_win => Finding::fine("A right guess wins, on the last attempt too."),
        _ if tester.limit.is_some() => {
            Finding::fine("A right guess wins. No game reached a right last attempt.")
        }
        _ => Finding::fine("A right guess wins."),
    }
}

/// Whether right guesses are taken for wrong ones, which makes feedback look odd too.
pub fn is_never_recognised(tester: &Tester) -> bool {
    tester.games.iter().all(|game| game.end != End::Won)
        && tester.games.iter().any(|game| fault(game, tester).is_some())
}

/// What `game` proves about a right guess that was not treated as one.
fn fault(game: &Game, tester: &Tester) -> Option<String> {
    let (turn, lexicon) = (game.turns.last()?, &tester.lexicon);
    let (guess, news) = (turn.guess, &turn.reading.news);
    let was_right =
        game.revealed.map_or(turn.was_forced && game.is_clean(), |secret| secret == guess);
    // A refused end of the range is another check's business.
    let was_right = was_right && ![game.setup.range.min(), game.setup.range.max()].contains(&guess);
    let says_lost = news.iter().any(|clause| words::says_lost(clause));
    let never_won = || tester.games.iter().all(|game| game.end != End::Won);
    match game.end {
        End::Lost if was_right && turn.reading.is_sure && never_won() => Some(format!(
            "{guess} was the secret, but was answered like a wrong guess. Check the comparisons: > is not >=."
        )),
        End::Lost if was_right && !tester.games.iter().any(repeats_the_guess) && (says_lost || lexicon.has_cheers()) => Some(format!(
            "{guess} was the secret, but the game was lost. Test for a right guess before testing whether the attempts have run out."
        )),
        End::Won => {
            // "Out of tries" can be true after a last win, unless only losses say it.
            let only_at_the_end = |clause| is_last_win(game, tester) && !lexicon.wins.is_empty() && !lexicon.wins.contains(clause);
            let mut as_in_a_loss = news.intersection(lexicon.losses.as_ref()?).filter(|clause| words::says_lost(clause));
            as_in_a_loss.any(|clause| words::has(clause, "lose|lost") || only_at_the_end(clause)).then(|| {
                format!("{guess} won, but the program also said that the game was lost. Print that only if the secret was not found.")
            })
        }
        End::Crashed if was_right && never_won() => Some(format!(
            "The program crashed on {guess}, the only number left. The error's last line says why."
        )),
        End::Conflict if never_won() => feedback::gap(game).map(|low| {
            format!("{low} is too low and {} is too high, so the right guess is never recognised. Check the comparisons: > is not >=.", low + 1)
        }),
        End::Abandoned if never_won() => {
            let left = game.candidates().filter(|left| left.count() == 1)?;
            let (ignored, others): (Vec<_>, Vec<_>) = game.turns.iter().partition(|turn| turn.guess == left.lowest());
            let is_ignored = ignored.first()?.reading.news.is_empty() && others.iter().all(|turn| turn.is_ordinary());
            is_ignored.then(|| format!("{} is the only number that fits, but the program just asked again. Add a case for the right guess.", left.lowest()))
        }
        _ => None,
    }
}

/// A loss that names a wrong guess as the secret shows that such endings prove nothing.
fn repeats_the_guess(game: &Game) -> bool {
    game.turns
        .last()
        .is_some_and(|turn| !turn.was_possible && words::revealed(&turn.reply) == Some(turn.guess))
}
