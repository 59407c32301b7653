//! The reverse game. The server has no secret to keep, so the whole game is in
//! the address, and Back is undo.

use axum::http::StatusCode;
use maud::{Markup, html};
use serde::Deserialize;

use super::form::{Field, MAX, MIN, Mistake, alert, unseen};
use super::frame::{Section, frame, keyboard};
use super::number_line;
use crate::engine::Range;
use crate::engine::reverse::{Reverse, Stage};
use crate::play::reverse;
use crate::text::{grouped, sentence, typed};

const CHANCES: Field = Field("attempts", "My chances");

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Form {
    min: String,
    max: String,
    attempts: String,
    /// A letter for each answer so far: h, l or r. Absent before the game starts.
    answers: Option<String>,
    /// The player's number, once the computer is beaten.
    secret: Option<String>,
}

impl Form {
    fn read(&self) -> Result<Reverse, Mistake> {
        let min = MIN.read(&self.min, typed::bound)?;
        let max = MAX.read(&self.max, typed::bound)?;
        let attempts = CHANCES.read(&self.attempts, typed::attempts)?;
        let range =
            Range::USUAL.changed(min, max).map_err(|why| Mistake::new(MIN.0, sentence(why)))?;
        let mut game = Reverse::new(range, attempts);
        for letter in self.answers().chars() {
            let answer = reverse::read_answer(&letter.to_string());
            game.answer(answer.map_err(|why| Mistake::new("answers", sentence(why)))?);
        }
        Ok(game)
    }

    fn answers(&self) -> &str {
        self.answers.as_deref().unwrap_or_default()
    }

    /// A form that sends these rules again.
    fn around(&self, content: Markup) -> Markup {
        html! {
            form action="/reverse" {
                (unseen(&[("min", &self.min), ("max", &self.max), ("attempts", &self.attempts)]))
                div.row { (content) }
            }
        }
    }
}

pub fn page(form: &Form) -> (StatusCode, Markup) {
    match form.read() {
        Ok(game) if form.answers.is_some() => (StatusCode::OK, playing(form, &game)),
        Ok(_) => (StatusCode::OK, setup(form, None)),
        Err(why) => (StatusCode::BAD_REQUEST, setup(form, Some(&why))),
    }
}

fn setup(form: &Form, mistake: Option<&Mistake>) -> Markup {
    let content = html! {
        h1 { "Let me guess" }
        p.lead { "You think of a number, and I try to find it by halving." }
        (alert(mistake, "answers"))
        form action="/reverse" {
            div.fields {
                (MIN.show(&form.min, &Range::USUAL.min().to_string(), mistake))
                (MAX.show(&form.max, &Range::USUAL.max().to_string(), mistake))
                (CHANCES.show(&form.attempts, &Reverse::CHANCES.to_string(), mistake))
            }
            button name="answers" value="" autofocus[mistake.is_none()] { "I have a number" }
        }
    };
    frame(Section::Reverse, mistake.map_or("Let me guess", |mistake| &mistake.why), content)
}

fn playing(form: &Form, game: &Reverse) -> Markup {
    let stage = game.stage();
    let answers: String = form.answers().chars().take(game.answers().len()).collect();
    let mut undone = answers.clone();
    let can_undo = undone.pop().is_some();
    let verdict = form.secret.as_ref().filter(|_| stage == Stage::Beaten);
    let verdict = verdict.map(|secret| reverse::verdict(game, secret));
    let fits = matches!(&verdict, Some(Ok(verdict)) if verdict.fits);
    let asks_secret = stage == Stage::Beaten && !fits;
    let said = match &verdict {
        _ if fits => "I am out of chances. Well played.".to_owned(),
        Some(Ok(_)) => "That cannot be your number.".to_owned(),
        _ => reverse::stage(game),
    };
    let content = html! {
        p.facts { (reverse::opening(game)) }
        div #news role="status" {
            h1 tabindex="-1" autofocus[!asks_secret] { (said) }
            @if let Some(verdict) = verdict {
                p.hint { (verdict.map_or_else(sentence, |verdict| verdict.words)) }
            } @else if let Some(understood) = reverse::understood(game) {
                p { (understood) }
            }
        }
        @if let Some(candidates) = game.candidates() {
            div.card {
                (number_line::left(candidates, game.range))
                @if let Stage::Guessing(guess) = stage {
                    p.remaining { (reverse::sum(game).unwrap_or_default()) }
                    (form.around(html! {
                        button name="answers" value={ (answers) "l" } { (grouped(guess)) " is too low" }
                        button name="answers" value={ (answers) "r" } { "Right!" }
                        button name="answers" value={ (answers) "h" } { (grouped(guess)) " is too high" }
                    }))
                } @else if asks_secret {
                    label for="secret" { (reverse::ASK_SECRET) }
                    (form.around(html! {
                        input type="hidden" name="answers" value=(answers);
                        input #secret name="secret" inputmode=(keyboard(game.range)) required autofocus
                            autocomplete="off" maxlength="100" aria-describedby="news";
                        button { "Check" }
                    }))
                }
            }
        }
        @if can_undo {
            (form.around(html! {
                button.quiet name="answers" value=(undone) { "Undo" }
                button.quiet name="answers" value="" { "Play again" }
            }))
        }
    };
    frame(Section::Reverse, &said, content)
}
