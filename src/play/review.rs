//! The review of a game, in words.

use super::{odds, words};
use crate::engine::review::{Review, Step};
use crate::engine::{Feedback, Game, Rules, Status};
use crate::text::{count, grouped};

/// Below this skill, the review suggests halving.
const POOR_SKILL: u32 = 80;

/// "best guess", or "best: 66 to 85".
pub fn verdict(step: &Step, rules: Rules) -> String {
    let best = odds::best(rules);
    // The hint halves the candidates too, which would flatter a poor guess.
    let hint = if step.turn.hint.is_some() { ", then the hint" } else { "" };
    let run = step.best.as_ref().map(|best| odds::run(best, step.turn.before.parity()));
    let verdict = match run {
        None => words::TOO_LATE.to_owned(),
        _ if step.turn.before.count() == 1 => "the only one left".to_owned(),
        _ if step.skill.is_none() => "any was as good".to_owned(),
        _ if rules.is_all_or_nothing() && step.is_best() => words::KEPT_IT_SURE.to_owned(),
        Some(run) if rules.is_all_or_nothing() => words::gave_it_up(&run),
        _ if step.is_forgiven() => "no worse than the middle, with so few attempts".to_owned(),
        _ if step.is_best() => format!("{best} guess"),
        Some(run) => format!("{best} would be {run}"),
    };
    verdict + hint
}

/// The candidates that a guess left: "24", or "found".
pub fn left_after(step: &Step) -> String {
    match step.turn.feedback {
        Feedback::Right => "found".to_owned(),
        _ => grouped(step.turn.after.count()),
    }
}

/// What there is to learn from the game, a sentence at a time.
pub fn lessons(review: &Review, game: &Game) -> Vec<String> {
    let lessons = [race(review, game), sure_win(review, game), forgiven(review), advice(review)];
    lessons.into_iter().flatten().collect()
}

/// Skill, luck where it is known, and score, each with its label.
pub fn totals(review: &Review) -> Vec<(&'static str, String)> {
    let mut totals = vec![("Skill", review.skill.to_string())];
    let luck = review.luck.map(|luck| hundredths(luck.guesses()));
    totals.extend(luck.map(|luck| ("Luck", format!("{luck:+.2} guesses"))));
    totals.push(("Score", review.score.to_string()));
    totals
}

fn sure_win(review: &Review, game: &Game) -> Option<String> {
    // Luck can hand a sure win back, so the last slip is the one that counted.
    let index = review.steps.iter().rposition(|step| step.gave_up_sure_win)?;
    let guess = format!("guess {}, your {}", index + 1, grouped(review.steps[index].turn.guess));
    match (game.rules().has_closeness(), game.status()) {
        (false, _) => Some(format!("You gave up a sure win with {guess}.")),
        // Closeness words may have kept the win sure; only a loss shows otherwise.
        (true, Status::Lost) => Some(format!("Halving was still sure to win until {guess}.")),
        (true, _) => None,
    }
}

fn forgiven(review: &Review) -> Option<String> {
    let why = "When too few attempts are left to find every number, many guesses win as often as the middle, and skill counts them all as best.";
    let is_forgiven = |step: &Step| step.is_forgiven() && step.skill.is_some();
    review.steps.iter().any(is_forgiven).then(|| why.to_owned())
}

fn advice(review: &Review) -> Option<String> {
    let slipped = review.steps.iter().any(|step| step.gave_up_sure_win);
    let poor = review.steps.iter().filter(|step| !step.is_best());
    let worst = poor.min_by_key(|step| step.skill.map(|skill| skill as u32))?;
    let (left, guess) = (worst.turn.before, worst.turn.guess);
    let [(guess, could_leave), (middle, leaves)] = [guess, left.middle()].map(|guess| {
        let (below, above) = left.split(guess);
        (grouped(guess), grouped(below.max(above)))
    });
    (review.skill < POOR_SKILL || slipped).then_some(format!(
        "Try halving: from {}, your guess of {guess} could leave {could_leave} candidates, \
         but the middle, {middle}, leaves at most {leaves}.",
        words::ends(left)
    ))
}

fn race(review: &Review, game: &Game) -> Option<String> {
    let (halving, own) = (review.halving?, game.attempts_used());
    let result = match game.status() {
        Status::Won => format!("You took {own}."),
        _ if halving > own => "It would have run out too.".to_owned(),
        _ => format!("You ran out after {own}."),
    };
    Some(format!("On this secret, halving takes {}. {result}", count(halving, "guess")))
}

/// Rounds for display. Adding zero turns "-0.00" into "0.00".
fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}
