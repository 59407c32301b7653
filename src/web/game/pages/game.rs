//! A game in progress. Nothing here can see the secret.

use maud::{Markup, html};

use super::frame::{Section, frame, headline, keyboard};
use super::number_line;
use crate::engine::{Answer, Range, Turn};
use crate::play::{scores, window, words};
use crate::text::grouped;
use crate::web::game::lesson::{Lesson, Stake};
use crate::web::game::seat::Seat;

pub fn page(seat: &Seat, lesson: &Lesson) -> Markup {
    let game = seat.run.game();
    let (rules, last) = (game.rules(), game.turns().last().copied());
    let news = words::news(last.map(Turn::answer), game.attempts_left(), rules.range());
    let briefing = words::briefing(game).join(" ");
    // A notice and the box must be in view together.
    let is_briefed_first = last.is_none() && seat.notice.is_none();
    let content = html! {
        (headline(seat.run.choice()))
        div #news role="status" {
            h1 { (news) }
            @if is_briefed_first { p { (briefing) } }
            @if let Some(why) = last.and_then(|turn| words::closeness(turn, rules.range())).filter(|_| seat.notice.is_none()) { p { (why) } }
            @if let Some(hint) = last.and_then(|turn| turn.hint) { p.hint { (words::hint(hint)) } }
            @if let Some(notice) = &seat.notice { p.notice { (notice) } }
        }
        div.card {
            (number_line::left(game.candidates(), window::window(game)))
            p.remaining #left { (window::caption(game)) }
            form method="post" action="/guess" {
                input type="hidden" name="step" value=(seat.step);
                (guess_box(&words::next_guess(game.attempts_used(), rules.attempts()), rules.range()))
            }
        }
        @if let Some(left) = &seat.left { p.notice { (left) } }
        (unsaved(seat))
        (missed(seat, lesson))
        @match lesson.stake(&seat.run.name, seat.ticket) {
            Stake::Counting(round) => p.facts { "This game counts for round " (round.number) "." },
            Stake::Extra(round) => p.facts { "Only your first game counts for round " (round.number) "." },
            Stake::Invited(round) => p.hint { "Round " (round.number) " has started. Finish this game, or " a href="/" { "join now" } @if seat.run.is_at_stake() { ", which counts as a loss" } "." },
            Stake::NoLesson | Stake::BetweenRounds => {}
        }
        (history(game.turns().iter().map(|turn| turn.answer())))
        @if !is_briefed_first && !briefing.is_empty() { p.facts { (briefing) } }
        form.facts method="post" action="/guess" {
            input type="hidden" name="step" value=(seat.step);
            button.quiet name="guess" value="tip" { "Show a tip" }
            @if let Some(practice) = seat.run.practice() { " " strong { (practice) } " " } @else { " A tip makes a win practice. " }
            @if seat.run.can_rank() { (scores::AT_STAKE) }
        }
    };
    frame(Section::Play, seat.notice.as_ref().unwrap_or(&news), content)
}

/// The warning that stays until all of the player's games are saved.
pub fn unsaved(seat: &Seat) -> Markup {
    html! { @if let Some(why) = seat.unsaved() {
        p.notice role="alert" { @if seat.receipt.is_none() { "Your earlier game is waiting. " } (why) }
    } }
}

pub fn missed(seat: &Seat, lesson: &Lesson) -> Markup {
    html! { @if let Some(round) = lesson.missed(seat.ticket) {
        p.notice { "Round " (round.number) " ended before you had finished, so this game is left out of its figures." }
    } }
}

pub fn guess_box(label: &str, range: Range) -> Markup {
    html! {
        label for="guess" { (label) }
        div.row {
            input #guess name="guess" inputmode=(keyboard(range)) required autofocus
                autocomplete="off" maxlength="100" aria-describedby="news left";
            button { "Guess" }
        }
    }
}

pub fn history(answers: impl ExactSizeIterator<Item = Answer>) -> Markup {
    html! {
        @if answers.len() > 0 {
            h2 { "Your guesses" }
            ol.history {
                @for answer in answers {
                    li { strong { (grouped(answer.guess)) } " " (words::feedback(answer.feedback)) }
                }
            }
        }
    }
}
