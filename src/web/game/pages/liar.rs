//! The liar game. The host has no secret, so its seed and the guesses are in the address.

use std::sync::{Arc, LazyLock};

use axum::http::StatusCode;
use maud::{Markup, html};
use serde::Deserialize;

use super::form::{ATTEMPTS, Field, MAX, Mistake, alert, unseen};
use super::frame::{Section, frame, span};
use super::game::{guess_box, history};
use super::number_line;
use crate::engine::liar::{Left, Liar, Solver};
use crate::engine::{Range, Secrets, Seed, Status};
use crate::play::{Reaction, liar, words};
use crate::text::{self, typed};

static SOLVER: LazyLock<Arc<Solver>> = LazyLock::new(|| Arc::new(Solver::new(Liar::MOST as usize)));

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Form {
    max: String,
    attempts: String,
    seed: String,
    /// The guesses that have been answered, with dots between.
    guesses: String,
    /// What has just been typed.
    guess: Option<String>,
}

impl Form {
    fn read(&self, fresh: Seed) -> Result<(Liar, Seed), Mistake> {
        let range = MAX.read(&self.max, liar::range)?.unwrap_or(Range::USUAL);
        let attempts = ATTEMPTS.read(&self.attempts, typed::attempts)?;
        let seed = Field("seed", "Seed").read(&self.seed, typed::seed)?.unwrap_or(fresh);
        let mut game = Liar::new(range, attempts, Arc::clone(&SOLVER), Secrets::new(&seed));
        // What cannot have been answered is left out of the next address.
        self.guesses.split('.').flat_map(str::parse).for_each(|guess| _ = game.guess(guess));
        Ok((game, seed))
    }

    fn rules(&self, mistake: Option<&Mistake>) -> Markup {
        html! {
            form action="/liar" {
                div.fields {
                    (MAX.show(&self.max, &format!("2 to {}", Liar::MOST), mistake))
                    (ATTEMPTS.show(&self.attempts, "just enough", mistake))
                }
                button.quiet { "New game" }
            }
        }
    }
}

/// `fresh` is the seed for a game that has none yet.
pub fn page(form: &Form, fresh: Seed) -> (StatusCode, Markup) {
    let (mut game, seed) = match form.read(fresh) {
        Ok(read) => read,
        Err(mistake) => {
            let content = html! { h1 { "The liar" } (alert(Some(&mistake), "seed")) (form.rules(Some(&mistake))) };
            return (StatusCode::BAD_REQUEST, frame(Section::Liar, &mistake.why, content));
        }
    };
    let notice = match form.guess.as_ref().map(|typed| liar::play(&mut game, text::trim(typed))) {
        Some(Reaction::Refused(notice) | Reaction::Tip(notice)) => Some(notice),
        _ => None,
    };
    let notice =
        notice.into_iter().chain(liar::warning(&game)).reduce(|one, other| one + " " + &other);
    let guesses = Vec::from_iter(game.turns().iter().map(|turn| turn.answer.guess.to_string()));
    let (seed, guesses) = (seed.to_string(), guesses.join("."));
    let state = html! {
        (unseen(&[("max", &form.max), ("attempts", &form.attempts)]))
        (unseen(&[("seed", &seed), ("guesses", &guesses)]))
    };
    let (ending, news) = (liar::ending(&game), liar::news(&game));
    let content = html! {
        p.facts { strong { "Liar" } " · " (span(game.range)) " · " (words::attempts(game.attempts)) }
        @if let Some([result, secret]) = &ending {
            h1.won[game.status() == Status::Won] tabindex="-1" autofocus { (result) }
            p { (secret) }
            (review(&game))
        } @else {
            div #news role="status" {
                h1 { (news) }
                @if game.turns().is_empty() && notice.is_none() { p { (liar::RULES) } }
                @if let Some(notice) = &notice { p.notice { (notice) } }
            }
            div.card {
                (number_line::with_ends(bands(game.left(), game.range), game.range))
                p.kinds #left { @for kind in liar::left(game.left(), span) { span { (kind) } " " } }
                form action="/liar" {
                    (state)
                    (guess_box(&words::next_guess(game.attempts_used(), game.attempts), game.range))
                }
            }
            form.facts action="/liar" {
                (state)
                button.quiet name="guess" value="tip" { "Show a tip" }
                " " @if notice.is_some() { (liar::RULES) " " } (liar::KINDS) " The doubted ones are drawn low."
            }
            (history(game.turns().iter().map(|turn| turn.answer)))
        }
        h2 { "Play again" }
        (form.rules(None))
    };
    let title = ending.map(|[result, _]| result).or(notice).unwrap_or(news);
    (StatusCode::OK, frame(Section::Liar, &title, content))
}

fn bands(left: &Left, range: Range) -> Markup {
    html! {
        @for (class, numbers) in [("doubted", &left.doubted), ("left", &left.trusted)] {
            @for (first, last) in liar::run_ends(numbers) {
                (number_line::band(class, first, last, range))
            }
        }
    }
}

fn review(game: &Liar) -> Markup {
    html! {
        ol.review.card {
            @for (number, turn) in (1..).zip(game.turns()) {
                @let (is_poor, verdict) = liar::verdict(turn, game);
                li {
                    p { span.facts { (number) ". " } (words::said(turn.answer)) }
                    p.poor[is_poor] { (verdict) }
                    (number_line::with_mark(bands(&turn.after, game.range), turn.answer.guess, game.range))
                }
            }
        }
    }
}
