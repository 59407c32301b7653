//! A finished game, and its review as a picture of the shrinking range.

use maud::{Markup, html};

use super::{Section, frame, headline, number_line, span};
use crate::engine::Status;
use crate::engine::review::Review;
use crate::play::{review, scores, window, words};
use crate::web::visitors::Visitor;

pub fn page(visitor: &Visitor) -> Markup {
    let (run, game) = (&visitor.run, visitor.run.game());
    let verdict = Review::of(game);
    let ending = words::ending(game, run.name()).unwrap_or_default();
    let saved = visitor.receipt.as_ref().and_then(|receipt| receipt.borrow().clone());
    let windows = window::windows(game);
    let content = html! {
        (headline(run.choice()))
        // With the focus here and not on a button, a second Enter cannot skip the review.
        h1.won[game.status() == Status::Won] tabindex="-1" autofocus { (ending) }
        dl.totals {
            @for (label, value) in review::totals(&verdict) {
                div { dt { (label) } dd { (value) } }
            }
        }
        p role="status" {
            @if let Some((from, to)) = run.climb() { (scores::moved(from, to)) " " }
            (saved.unwrap_or_default())
        }
        form.row method="post" action="/again" {
            input type="hidden" name="step" value=(visitor.step);
            button { "Play again" }
            a.button.quiet href="/" { "Change level" }
        }
        h2 { "How the range shrank" }
        p.facts { "The line marks your guess. The strong colour is what it left." }
        ol.review.card {
            @for (index, step) in verdict.steps.iter().enumerate() {
                li {
                    @if index > 0 && windows[index] != windows[index - 1] {
                        p.zoom { "Zoomed in to " (span(windows[index])) }
                    }
                    p { span.facts { (index + 1) ". " } strong { (step.turn.guess) } " " (words::feedback(step.turn.feedback)) }
                    p.poor[!step.is_best()] {
                        (step.turn.before.count()) " → " (review::left_after(step))
                        " · " (review::verdict(step, game.rules()))
                    }
                    (number_line::turn(step.turn, windows[index]))
                }
            }
        }
        @for lesson in review::lessons(&verdict, game) { p { (lesson) } }
    };
    frame(Section::Play, &ending, content)
}
