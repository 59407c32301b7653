//! The first page: a name, and a level unless a round has settled that.

use maud::{Markup, html};

use super::form::{Mistake, Setup, alert, made_for};
use super::frame::{Section, frame, headline, name};
use super::game::unsaved;
use crate::engine::Level;
use crate::play::OTHER_GAMES;
use crate::text::{capital, printable};
use crate::web::game::lesson::{Lesson, Stake};
use crate::web::game::seat::Seat;

/// `setup` is the form as it was sent, if it was.
pub fn page(
    setup: Option<&Setup>,
    mistake: Option<&Mistake>,
    seat: Option<&Seat>,
    lesson: &Lesson,
) -> Markup {
    let usual = seat.map(|seat| Setup::like(&seat.run)).unwrap_or_default();
    let (setup, round) = (setup.unwrap_or(&usual), lesson.round());
    let is_hidden = mistake.is_some_and(|mistake| mistake.is_hidden);
    let name = if is_hidden { String::new() } else { printable(&setup.name) };
    let name_box = |label: &str| {
        html! {
            input type="hidden" name="step" value=[seat.map(|seat| seat.step)];
            (made_for(round))
            label {
                (label)
                input name="name" value=(name) required dir="auto" autocomplete="nickname"
                    autofocus[mistake.is_none_or(|it| matches!(it.field, "name" | "confirm"))]
                    aria-describedby=[mistake.map(|_| "error")];
            }
        }
    };
    let title =
        round.map_or("Guess my secret number".to_owned(), |it| format!("Round {}", it.number));
    let content = html! {
        @if mistake.is_some_and(|mistake| mistake.field == "confirm") {
            h1 { "That name is in use" }
            (alert(mistake, "confirm"))
            form method="post" action="/start" {
                (setup.hidden_rules())
                (name_box("If not, add an initial to your name"))
                // Enter presses the first button, which must not be the one that says yes.
                p.row { button { "Play with this name" } button.quiet name="confirm" value=(name) { "Yes, that is me" } }
            }
        } @else {
            h1 { (title) }
            @match round {
                Some(round) => { (headline(round.choice)) p.lead { "You get a secret of your own. Your first game counts." } }
                None => p.lead { "Higher or lower, with no turn wasted. Afterwards, see what was skill and what was luck." },
            }
            @if let Some(seat) = seat { (last_game(seat, lesson)) }
            form method="post" action="/start" {
                (alert(mistake, "name"))
                (name_box("Your name"))
                @if round.is_none() { (setup.rules(Level::ALL.iter().copied(), mistake)) }
                p.row.submit { button { "Play" } }
            }
            @if round.is_none() {
                h2 { "Other games" }
                @for (game, line) in OTHER_GAMES { p { a href={ "/" (game) } { (capital(game)) } ": " (line) "." } }
            }
        }
    };
    frame(Section::Play, mistake.map_or(&title, |mistake| &mistake.why), content)
}

fn last_game(seat: &Seat, lesson: &Lesson) -> Markup {
    let name = name(&seat.run.name);
    html! {
        (unsaved(seat))
        @if seat.is_playing() {
            p.notice {
                (name) " has a game going. " a href="/play" { "Carry on with it" }
                @if let Stake::Counting(round) = lesson.stake(&seat.run.name, seat.ticket) {
                    ", since it is this browser's game in round " (round.number) ". Here you can only correct the name"
                } @else {
                    ", or start another" @if seat.run.is_at_stake() { ", which makes it count as a loss for " (name) }
                }
                "."
            }
        } @else {
            p.facts { a href="/play" { "Back to the review of " (name) "'s last game" } }
        }
    }
}
