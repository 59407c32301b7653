//! The teacher's requests, each of which needs the key.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::time::Instant;

use axum::extract::{Form, Query, State};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect};
use foldhash::fast::FixedState;
use maud::Markup;
use serde::Deserialize;

use super::lesson::Lesson;
use super::pages;
use super::pages::form::{Mistake, Setup};
use super::site::{Asked, Posted, Reply, Shared, Site, send_back};
use crate::play::scores;
use crate::scores::{Book, Name, Order};
use crate::web::base::Problem;

const PATH: &str = "/teacher";

/// The names from each leaderboard that are offered for hiding.
const BOARD_PLACES: usize = 50;

async fn render(site: &Site, setup: &Setup, mistake: Option<&Mistake>) -> Reply<Markup> {
    let boards = |order| site.keeper.read(move |book| book.boards(order, BOARD_PLACES).ok());
    let boards = [boards(Order::Best).await?, boards(Order::Mean).await?];
    let ranked = boards.into_iter().flatten().flatten().flat_map(|board| board.entries);
    let troubles = troubles(site).await?;
    let (mut room, hidden) = (site.room.lock(), site.hidden.lock());
    room.lesson.is_expected = true;
    let entries = room.lesson.rounds().iter().flat_map(|round| &round.entries);
    let present = Vec::from_iter(room.present(Instant::now()));
    let playing = entries.map(|entry| &entry.name).chain(present.iter().copied()).cloned();
    let names = ranked.flat_map(|entry| Name::stored(&entry.name)).chain(playing);
    let names = BTreeSet::from_iter(names.filter(|name| !hidden.contains(name)));
    let pane = format!("{PATH}/news?known={}", FixedState::default().hash_one(&troubles));
    let news = Vec::from_iter(troubles.into_iter().chain(site.receipt.lock().take()));
    Ok(pages::teacher::page(&room.lesson, (&news, &pane), setup, mistake, &names, &hidden))
}

/// What keeps anything from being saved.
async fn troubles(site: &Site) -> Reply<Vec<String>> {
    let unwritable = |why| format!("Games cannot be saved just now: {why}.");
    let of_games = move |book: &mut Book| match book.trouble() {
        Some((games, why)) => Some(scores::waiting(games, why)),
        None => book.try_writing().err().map(unwritable),
    };
    let of_games = site.keeper.read(of_games).await?;
    let of_names =
        |why| format!("The list of hidden names is not saved yet: {why}. It will be tried again.");
    let of_names = site.hidden.lock().save().err().map(of_names);
    Ok(of_games.into_iter().chain(of_names).collect())
}

/// Stands for the troubles that the outer page shows already.
#[derive(Deserialize)]
pub struct Known {
    known: Option<u64>,
}

pub async fn news(State(site): Shared, query: Asked<Known>) -> Reply {
    let troubles = troubles(&site).await?;
    let are_known = query?.known == Some(FixedState::default().hash_one(&troubles));
    let (room, hidden) = (site.room.lock(), site.hidden.lock());
    let present = Vec::from_iter(room.present(Instant::now()));
    let progress = room.lesson.round().map(|it| pages::class::progress(it, &present, &hidden));
    Ok(pages::teacher::news(progress, &troubles, are_known))
}

pub async fn page(State(site): Shared, query: Asked<Setup>) -> Reply<Markup> {
    let Query(setup) = query?;
    if setup.sent {
        return render(&site, &setup, setup.rules_of_a_round().err().as_ref()).await;
    }
    let last = site.room.lock().lesson.rounds().last().map(|round| Setup::of(round.choice));
    render(&site, &last.unwrap_or_else(Setup::for_a_lesson), None).await
}

pub async fn start(State(site): Shared, headers: HeaderMap, form: Posted<Setup>) -> Reply {
    let Form(setup) = form?;
    match setup.rules_of_a_round() {
        Ok(choice) => unless_stale(&site, &setup, |lesson| lesson.start(choice)),
        Err(mistake) => {
            let page = render(&site, &setup, Some(&mistake)).await?;
            return Ok(send_back(PATH, &setup, &headers, page));
        }
    }
    Ok(Redirect::to(PATH).into_response())
}

pub async fn end(State(site): Shared, form: Posted<Setup>) -> Redirect {
    unless_stale(&site, &form.map(|form| form.0).unwrap_or_default(), Lesson::end);
    Redirect::to(PATH)
}

/// An old tab must not end another round than the one that it shows.
fn unless_stale(site: &Site, setup: &Setup, act: impl FnOnce(&mut Lesson)) {
    let lesson = &mut site.room.lock().lesson;
    match lesson.has_ended(setup.round) {
        Some(why) => *site.receipt.lock() = Some(why),
        None => act(lesson),
    }
}

pub async fn set_hidden<const IS_HIDDEN: bool>(State(site): Shared, form: Posted<Setup>) -> Reply {
    let name = Name::stored(&form?.name).map_err(|_| Problem::BadForm)?;
    let state = if IS_HIDDEN { "is hidden now" } else { "is shown again" };
    *site.receipt.lock() = Some(format!("\u{2068}{name}\u{2069} {state}."));
    site.hidden.lock().set(name, IS_HIDDEN);
    Ok(Redirect::to(PATH).into_response())
}
