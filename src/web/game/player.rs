//! A player's requests. A post changes the game and redirects; a get only shows it, so
//! Reload and Back are harmless.

use std::fmt::Display;
use std::time::Instant;

use axum::extract::{Form, Query, State};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};
use maud::{Markup, html};
use serde::Deserialize;

use super::keeper::Saving;
use super::lesson::Lesson;
use super::pages::form::{Checked, Mistake, Setup};
use super::pages::{self, View, home};
use super::room::{Arrival, Refusal};
use super::seat::Seat;
use super::site::{Asked, Posted, Reply, Shared, Site, form_again, is_a_browser, send_back};
use crate::play::{Choice, scores};
use crate::scores::Name;
use crate::text;
use crate::web::base::{Problem, Token, pane};

impl Site {
    /// Calls `act` on the seat of the browser whose cookie came with the request.
    fn visit<T>(&self, by: &HeaderMap, act: impl FnOnce(&mut Seat, &mut Lesson) -> T) -> Reply<T> {
        let (mut room, browser) = (self.room.lock(), self.player_cookie.get(by));
        let seated = browser.and_then(|browser| room.visit(browser, Instant::now()));
        seated.map(|(seat, lesson)| act(seat, lesson)).ok_or(Problem::Expired)
    }

    fn is_hidden(&self, seat: &Seat) -> bool {
        self.hidden.lock().contains(&seat.run.name)
    }

    /// Waits until the save of the seat's latest game has succeeded or failed.
    async fn settle(&self, headers: &HeaderMap) {
        if let Ok(Some(mut receipt)) = self.visit(headers, |seat, _| seat.latest.clone()) {
            let _ = receipt.wait_for(|saving| !matches!(saving, Saving::Begun)).await;
        }
    }

    /// The `wanted` rules, on the player's rung if they are adaptive and no round is on.
    async fn rules(&self, name: &Name, wanted: Choice) -> Result<Choice, Mistake> {
        if wanted.rung().is_none() || self.room.lock().lesson.round().is_some() {
            return Ok(wanted);
        }
        let name = name.clone();
        let mistake = |why: &dyn Display| Mistake::new("level", scores::no_rung(why));
        let rung = self.keeper.read(move |book| book.rung(&name)).await;
        rung.map_err(|why| mistake(&why))?.map(Choice::from).map_err(|why| mistake(&why.cause))
    }

    /// What the first page's form asks for. `fresh` is the cookie for a browser that has none.
    async fn read(&self, setup: &Setup, headers: &HeaderMap, fresh: Token) -> Checked<Arrival> {
        if let Some(why) = self.room.lock().lesson.has_ended(setup.round) {
            return Err(Mistake::new("name", why));
        }
        let round = self.room.lock().lesson.round().map(|round| round.choice);
        let (name, wanted) = (setup.name()?, round.map_or_else(|| setup.choice(), Ok)?);
        if self.hidden.lock().contains(&name) {
            return Err(Mistake::hidden_name());
        }
        self.settle(headers).await;
        let (choice, cookie) = (self.rules(&name, wanted).await?, self.player_cookie.get(headers));
        let seated = self.visit(headers, |it, _| (self.is_hidden(it), setup.has_seen(it.step)));
        let (must_rename, has_seen_the_game) = seated.unwrap_or_default();
        let arrival = Arrival {
            browser: cookie.unwrap_or(fresh),
            is_confirmed: setup.is_confirmed(&name),
            first_step: cookie.map_or(0, |_| (fresh.0 as u32).into()),
            name,
            choice,
            has_seen_the_game,
            must_rename,
        };
        let is_taken = self.room.lock().is_taken(&arrival, Instant::now());
        if is_taken { Err(Mistake::name_in_use(&arrival.name)) } else { Ok(arrival) }
    }

    fn home(&self, headers: &HeaderMap, sent: Option<&Setup>, mistake: Option<&Mistake>) -> Markup {
        let seated = self.visit(headers, |seat, lesson| match self.is_hidden(seat) {
            true => home::page(sent, mistake.or(Some(&Mistake::hidden_name())), None, lesson),
            false => home::page(sent, mistake, Some(seat), lesson),
        });
        seated.unwrap_or_else(|_| home::page(sent, mistake, None, &self.room.lock().lesson))
    }
}

pub async fn home(State(site): Shared, headers: HeaderMap, query: Asked<Setup>) -> Reply {
    let setup = query.ok().map(|query| query.0).filter(|setup| setup.sent);
    let fresh = Token::new()?;
    let mistake = match &setup {
        Some(setup) => site.read(setup, &headers, fresh).await.err(),
        None => None,
    };
    // With its cookie set now, a browser that sends this form twice is known to be one.
    let is_new = is_a_browser(&headers) && site.player_cookie.get(&headers).is_none();
    let page = site.home(&headers, setup.as_ref(), mistake.as_ref());
    Ok((is_new.then(|| site.player_cookie.set(fresh)), page).into_response())
}

pub async fn start(State(site): Shared, headers: HeaderMap, form: Posted<Setup>) -> Reply {
    let Form(setup) = form?;
    let arrival = match site.read(&setup, &headers, Token::new()?).await {
        Ok(arrival) => arrival,
        Err(mistake) => {
            let page = site.home(&headers, Some(&setup), Some(&mistake));
            return Ok(send_back("/", &setup, &headers, page));
        }
    };
    let cookie = site.player_cookie.set(arrival.browser);
    match site.room.lock().arrive(arrival, Instant::now()) {
        Ok(()) => Ok((cookie, Redirect::to("/play")).into_response()),
        Err(Refusal::Taken) => Ok(form_again("/", &setup).into_response()),
        Err(Refusal::Full) => Err(Problem::Full),
        Err(Refusal::Io(error)) => Err(error.into()),
    }
}

pub async fn play(State(site): Shared, headers: HeaderMap, query: Asked<View>) -> Reply {
    let view = query.map(|Query(view)| view).unwrap_or_default();
    site.settle(&headers).await;
    site.visit(&headers, |seat, lesson| {
        if site.is_hidden(seat) {
            Redirect::to("/").into_response()
        } else if seat.is_playing() {
            pages::game::page(seat, lesson).into_response()
        } else {
            pages::result::page(seat, lesson, view)
        }
    })
}

/// The part of a review that waits for the next round.
pub async fn news(State(site): Shared, headers: HeaderMap) -> Response {
    let expired = html! { a href="/" target="_top" { "The game has expired. Join again." } };
    site.visit(&headers, |seat, lesson| pages::result::news(seat, lesson, site.is_hidden(seat)))
        .unwrap_or_else(|_| pane(expired, false))
}

#[derive(Deserialize)]
pub struct Move {
    step: u64,
    #[serde(default)]
    guess: String,
    /// The round that was offered.
    round: Option<usize>,
}

pub async fn guess(State(site): Shared, headers: HeaderMap, form: Posted<Move>) -> Reply<Redirect> {
    site.visit(&headers, |seat, lesson| {
        let Form(made) = form?;
        if !site.is_hidden(seat) {
            seat.guess(made.step, text::trim(&made.guess), lesson);
        }
        Ok(Redirect::to("/play"))
    })?
}

pub async fn again(State(site): Shared, headers: HeaderMap, form: Posted<Move>) -> Reply<Redirect> {
    site.settle(&headers).await;
    let (name, last) = site.visit(&headers, |it, _| (it.run.name.clone(), it.run.choice()))?;
    let (Form(made), choice) = (form?, site.rules(&name, last).await);
    site.visit(&headers, |seat, lesson| {
        // The first page says what is wrong, for as long as it is, beside the other levels.
        let Ok(choice) = choice else { return Ok(form_again("/", &Setup::like(&seat.run))) };
        if let Some(why) = lesson.has_ended(made.round) {
            seat.notice = Some(why);
        } else if !site.is_hidden(seat) {
            seat.again(made.step, choice, lesson)?;
        }
        Ok(Redirect::to("/play"))
    })?
}
