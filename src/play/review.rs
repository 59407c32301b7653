//! The review of a game, in words.

use super::{odds, words};
use crate::engine::review::{Review, Step};
use crate::engine::{Feedback, Game, Rules, Status};

/// Below this skill, the review suggests halving.
const POOR_SKILL: u32 = 80;

/// "best guess", or "best: 66 to 85".
pub fn verdict(step: &Step, rules: Rules) -> String {
    let best = odds::best(rules);
    // The hint halves the candidates too, which would flatter a poor guess.
    let hint = if step.turn.hint.is_some() { ", then the hint" } else { "" };
    let verdict = if step.turn.before.count() == 1 {
        "the only one left".to_owned()
    } else if step.skill.is_none() {
        "any was as good".to_owned()
    } else if step.is_best() {
        format!("{best} guess")
    } else {
        format!("{best} would be {}", odds::run(&step.best, step.turn.before.parity()))
    };
    verdict + hint
}

/// The candidates that a guess left: "24", or "found".
pub fn left_after(step: &Step) -> String {
    match step.turn.feedback {
        Feedback::Right => "found".to_owned(),
        _ => step.turn.after.count().to_string(),
    }
}

/// What there is to learn from the game, a sentence at a time.
pub fn lessons(review: &Review, game: &Game) -> Vec<String> {
    let lessons = [sure_win(review, game), advice(review), luck(review)];
    lessons.into_iter().flatten().collect()
}

/// Skill, luck where it is known, and score, each with its label.
pub fn totals(review: &Review) -> Vec<(&'static str, String)> {
    let luck =
        review.luck.map(|luck| ("Luck", format!("{:+.2} guesses", hundredths(luck.guesses()))));
    let totals = [
        Some(("Skill", review.skill.to_string())),
        luck,
        Some(("Score", review.score.to_string())),
    ];
    totals.into_iter().flatten().collect()
}

fn sure_win(review: &Review, game: &Game) -> Option<String> {
    // Luck can hand a sure win back, so the last slip is the one that counted.
    let index = review.steps.iter().rposition(|step| step.gave_up_sure_win)?;
    let guess = format!("guess {}, your {}", index + 1, review.steps[index].turn.guess);
    match (game.rules().has_closeness(), game.status()) {
        (false, _) => Some(format!("You gave up a sure win with {guess}.")),
        // Closeness words may have kept the win sure; only a loss shows otherwise.
        (true, Status::Lost) => Some(format!("Halving was still sure to win until {guess}.")),
        (true, _) => None,
    }
}

fn advice(review: &Review) -> Option<String> {
    let slipped = review.steps.iter().any(|step| step.gave_up_sure_win);
    let poor = review.steps.iter().filter(|step| !step.is_best());
    let worst = poor.min_by_key(|step| step.skill.map(|skill| skill as u32))?;
    let (left, guess) = (worst.turn.before, worst.turn.guess);
    let most_left_by = |guess| {
        let (below, above) = left.split(guess);
        below.max(above)
    };
    (review.skill < POOR_SKILL || slipped).then(|| {
        format!(
            "Try halving: from {}, your guess of {guess} could leave {} candidates, \
             but the middle, {}, leaves at most {}.",
            words::ends(left),
            most_left_by(guess),
            left.middle(),
            most_left_by(left.middle()),
        )
    })
}

fn luck(review: &Review) -> Option<String> {
    let luck = review.luck?;
    let effect = if hundredths(luck.guesses()) < 0.0 { "bad luck added" } else { "luck saved" };
    let loss =
        if luck.count as usize > review.steps.len() { " (a loss counts one more)" } else { "" };
    Some(format!(
        "Best play averages {:.2} guesses, your choices added {:.2} and {effect} {:.2}, \
         which makes {}{loss}.",
        luck.average,
        luck.cost,
        luck.guesses().abs(),
        luck.count,
    ))
}

/// Rounds for display. Adding zero turns "-0.00" into "0.00".
fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}
