//! The projector's page: how to join, who is playing, and afterwards why halving wins.

use std::cmp::Reverse;
use std::collections::HashSet;

use maud::{Markup, html};
use qrcode::{Color, QrCode};

use super::frame::{Section, View, frame, name, span};
use super::picture;
use crate::engine::Status;
use crate::play::words;
use crate::scores::{Hidden, Name};
use crate::text::count;
use crate::web::game::lesson::{Entrant, Lesson, Round};

/// A projector has room for so many names under the pictures.
const MOST_RANKED: usize = 40;

/// `present` are the players who are there, whether or not they have begun the round.
pub fn page(lesson: &Lesson, present: &[&Name], hidden: &Hidden, url: &str, view: View) -> Markup {
    let asked_for = lesson.rounds().iter().find(|round| Some(round.number) == view.round);
    let round = asked_for.or(lesson.rounds().last());
    let entries = round.iter().flat_map(|round| &round.entries);
    let mut shown = Vec::from_iter(entries.filter(|entry| !hidden.contains(&entry.name)));
    let mut known = HashSet::<_>::from_iter(shown.iter().map(|entry| entry.name.player()));
    let waiting =
        present.iter().filter(|name| !hidden.contains(name) && known.insert(name.player()));
    let title = match round {
        None => "No round has started".to_owned(),
        Some(round @ Round { number, is_on: true, .. }) => {
            format!("Round {number}: {} finished", progress(round, present, hidden))
        }
        Some(Round { number, .. }) => format!("Round {number}: why halving wins"),
    };
    let ended = round.filter(|round| !round.is_on);
    if ended.is_some() {
        shown.sort_by_key(|it| {
            let has_not_won = it.status != Status::Won;
            (!it.is_finished(), it.is_tipped, Reverse(it.skill), has_not_won, it.guesses)
        });
    }
    let more = shown.len().saturating_sub(if view.all { usize::MAX } else { MOST_RANKED });
    let content = html! {
        div.heading {
            h1 { (title) }
            (pictures(lesson, view))
            p.facts {
                @if let Some(Round { choice, .. }) = round {
                    (span(choice.rules.range())) " · " (words::attempts(choice.rules.attempts())) " "
                }
                (view.pause_link("/class"))
            }
        }
        @if let Some(round) = ended {
            (picture::of(round, lesson.rounds()))
            div.afterwards {
                section.card {
                    h2 {
                        "By skill, then guesses"
                        @if more > 0 { " " a.facts href=(View { all: true, ..view }.address("/class")) { "and " (more) " more" } }
                    }
                    ol.players.ranked { @for entry in &shown[..shown.len() - more] { li { (name(&entry.name)) (result(entry)) } } }
                }
                (join(url))
            }
        } @else {
            div.lobby {
                (join(url))
                ul.players {
                    @for entry in shown {
                        li.finished[entry.is_finished()] {
                            (name(&entry.name))
                            small { @if entry.is_finished() { "finished" } @else { "playing" } }
                        }
                    }
                    @for player in waiting { li { (name(player)) small { "waiting" } } }
                }
            }
        }
    };
    frame(Section::Class, &title, content)
}

/// "12 of 30": who has finished, out of all who have begun the round or are waiting to.
pub fn progress(round: &Round, present: &[&Name], hidden: &Hidden) -> String {
    let shown = round.entries.iter().filter(|entry| !hidden.contains(&entry.name));
    let names = round.entries.iter().map(|entry| &entry.name).chain(present.iter().copied());
    let all = HashSet::<_>::from_iter(names.filter(|it| !hidden.contains(it)).map(Name::player));
    format!("{} of {}", shown.filter(|entry| entry.is_finished()).count(), all.len())
}

/// A link to the pictures of each round that has ended, and one back from them.
pub fn pictures(lesson: &Lesson, view: View) -> Markup {
    let mut ended = lesson.rounds().iter().filter(|round| !round.is_on).peekable();
    let link = |round, words: String| html! { " " a href=(View { round, ..view }.address("/class")) { (words) } };
    html! { @if ended.peek().is_some() { p.facts.rounds {
        "Pictures of round"
        @for round in ended { (link(Some(round.number), round.number.to_string())) }
        @if view.round.is_some() { (link(None, "Now".to_owned())) }
    } } }
}

/// The address may break before its port, but not inside it.
fn join(url: &str) -> Markup {
    let (host, port) =
        url.split_at(url.rfind(':').filter(|&at| !url[at..].contains("//")).unwrap_or(url.len()));
    html! { section.card.join { h2 { "Join at" } p title=(url) { (host) span.port { (port) } } (qr_code(url)) } }
}

fn result(entry: &Entrant) -> Markup {
    html! {
        small {
            @if entry.is_finished() { strong { (entry.skill) } " " }
            @match entry.status {
                Status::Won => (count(entry.guesses, "guess")),
                Status::Lost => "lost",
                Status::Playing => "unfinished",
            }
            @if entry.is_tipped { ", tip" }
        }
    }
}

/// Black on white whatever the theme: not every camera reads an inverted code.
fn qr_code(url: &str) -> Markup {
    const MARGIN: usize = 4;
    let Ok(code) = QrCode::new(url) else { return html! {} };
    let (width, cells) = (code.width(), code.to_colors());
    let dark = (0..cells.len()).filter(|&at| cells[at] == Color::Dark);
    let squares =
        dark.map(|at| format!("M{} {}h1v1h-1z", MARGIN + at % width, MARGIN + at / width));
    let side = width + 2 * MARGIN;
    html! {
        svg role="img" aria-label="The address as a QR code" viewBox={ "0 0 " (side) " " (side) }
            shape-rendering="crispEdges" {
            rect width=(side) height=(side) fill="#fff" {}
            path d=(String::from_iter(squares)) {}
        }
    }
}
