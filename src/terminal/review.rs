//! The review after a main game.

use std::io;

use super::console::Console;
use super::look::{FAINT, Look, NOTICE, STRONG};
use super::table::{Align, table};
use crate::engine::review::Review;
use crate::engine::{Feedback, Game};
use crate::play::review::{self, left_after, lessons, verdict};
use crate::text::{count, grouped};

/// A line for each guess, then the lessons.
pub fn details(console: &Console, review: &Review, game: &Game) -> io::Result<()> {
    console.say("")?;
    console.say(match console.look {
        Look::Plain => spoken(review, game),
        look => drawn(look, review, game),
    })?;
    console.say("")?;
    lessons(review, game).iter().try_for_each(|lesson| console.say(lesson))
}

pub fn totals(console: &Console, review: &Review) -> io::Result<()> {
    let totals = review::totals(review).into_iter();
    let totals: Vec<_> = totals.map(|(label, value)| format!("{label} {value}")).collect();
    console.tell(STRONG, console.look.join(&totals))
}

fn spoken(review: &Review, game: &Game) -> String {
    let lines = (1..).zip(&review.steps).map(|(number, step)| {
        let before = count(step.turn.before.count(), "candidate");
        let after = match step.turn.feedback {
            Feedback::Right => "the secret".to_owned(),
            _ => grouped(step.turn.after.count()),
        };
        let (guess, verdict) = (grouped(step.turn.guess), verdict(step, game.rules()));
        format!("Guess {number} was {guess}: from {before} to {after}; {verdict}.")
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn drawn(look: Look, review: &Review, game: &Game) -> String {
    let heading = ["", "Guess", "Candidates", ""].map(|text| look.paint(FAINT, text));
    let widest = review.steps.first().map_or(0, |step| grouped(step.turn.before.count()).len());
    let rows = (1..).zip(&review.steps).map(|(number, step)| {
        let verdict = verdict(step, game.rules());
        [
            look.paint(FAINT, number),
            grouped(step.turn.guess),
            format!("{:>widest$} → {}", grouped(step.turn.before.count()), left_after(step)),
            if step.is_best() { verdict } else { look.paint(NOTICE, verdict) },
        ]
    });
    let rows: Vec<_> = std::iter::once(heading).chain(rows).collect();
    table(look, &[Align::Right, Align::Right, Align::Left, Align::Left], &rows)
}
