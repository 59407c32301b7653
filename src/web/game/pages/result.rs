//! A finished game, and its review as a picture of the shrinking range.

use axum::response::{IntoResponse, Response};
use maud::{Markup, html};

use super::form::made_for;
use super::frame::{Section, View, frame, headline, span};
use super::game::{missed, unsaved};
use super::number_line;
use crate::engine::Status;
use crate::engine::review::Review;
use crate::play::{review, scores, window, words};
use crate::text::grouped;
use crate::text::page::totals;
use crate::web::base::pane;
use crate::web::game::keeper::Saving;
use crate::web::game::lesson::{Lesson, Round, Stake};
use crate::web::game::seat::Seat;

pub fn page(seat: &Seat, lesson: &Lesson, view: View) -> Response {
    let (run, game) = (&seat.run, seat.run.game());
    let verdict = Review::of(game);
    let ending = words::ending(game, &run.name).unwrap_or_default();
    let saved = match seat.receipt.as_ref().map(|receipt| receipt.borrow().clone()) {
        Some(Saving::Done(saved)) => Some(saved),
        _ => None,
    };
    let stake = lesson.stake(&run.name, seat.ticket);
    let awaits_a_round = !matches!(stake, Stake::NoLesson | Stake::Invited(_));
    let awaits_a_save = seat.unsaved().is_some();
    let is_free = matches!(stake, Stake::NoLesson | Stake::BetweenRounds);
    let windows = window::windows(game);
    let content = html! {
        (headline(run.choice()))
        @if let Some(notice) = &seat.notice { p.notice role="alert" { (notice) } }
        // With the focus here and not on a button, a second Enter cannot skip the review.
        // On a page that refreshes, it would pull the reader back to the top.
        h1.won[game.status() == Status::Won] tabindex="-1" autofocus[!awaits_a_save] { (ending) }
        (totals(review::totals(&verdict)))
        p role="status" {
            @if let Some((from, to)) = run.climb(saved.as_ref()) { (scores::moved(from, to)) " " }
            @if let Some(saved) = &saved { (scores::saved(saved)) }
        }
        (unsaved(seat))
        (missed(seat, lesson))
        @if let Stake::Invited(round) = stake {
            (offer(seat, round))
        } @else {
            form.row method="post" action="/again" {
                input type="hidden" name="step" value=(seat.step);
                button.quiet[awaits_a_round] { "Play again" }
                @if is_free { a.button.quiet href="/" { "Change level" } }
            }
        }
        @if awaits_a_round { iframe src="/play/news" title="The next round" {} }
        @if awaits_a_save { p.facts { (view.pause_link("/play")) } }
        h2 { "How the range shrank" }
        @for lesson in review::lessons(&verdict, game) { p { (lesson) } }
        p.facts { "The line marks your guess. The strong colour is what it left." }
        ol.review.card {
            @for (index, step) in verdict.steps.iter().enumerate() {
                li {
                    @if index > 0 && windows[index] != windows[index - 1] {
                        p.zoom { "Zoomed in to " (span(windows[index])) }
                    }
                    p { span.facts { (index + 1) ". " } strong { (grouped(step.turn.guess)) } " " (words::feedback(step.turn.feedback)) }
                    p.poor[!step.is_best()] {
                        (grouped(step.turn.before.count())) " → " (review::left_after(step))
                        " · " (review::verdict(step, game.rules()))
                    }
                    (number_line::turn(step.turn, windows[index]))
                }
            }
        }
    };
    let page = frame(Section::Play, seat.notice.as_ref().unwrap_or(&ending), content);
    if awaits_a_save { view.refreshing(page) } else { page.into_response() }
}

/// It stops reloading once it has a button, which would lose the focus.
pub fn news(seat: &Seat, lesson: &Lesson, is_hidden: bool) -> Response {
    let rename = html! { p.notice { a href="/" target="_top" { "Please choose another name." } } };
    match lesson.stake(&seat.run.name, seat.ticket) {
        _ if is_hidden => pane(rename, false),
        Stake::Invited(round) => pane(offer(seat, round), false),
        _ => pane(html! { p.facts { "The next round will be offered here." } }, true),
    }
}

fn offer(seat: &Seat, round: &Round) -> Markup {
    html! {
        form.hint.offer method="post" action="/again" target="_top" {
            input type="hidden" name="step" value=(seat.step);
            (made_for(Some(round)))
            div { strong { "Round " (round.number) " has started." } (headline(round.choice)) }
            button { "Play round " (round.number) }
        }
    }
}
