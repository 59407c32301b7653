//! The teacher's requests, each of which needs the key.

use std::collections::BTreeSet;
use std::time::Instant;

use axum::extract::{Form, Query, State};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect};
use maud::Markup;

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
    let trouble = |book: &mut Book| book.trouble().map(|(games, why)| scores::waiting(games, why));
    let unsaved = site.keeper.read(trouble).await?;
    let (mut room, hidden) = (site.room.lock(), site.hidden.lock());
    room.lesson.is_expected = true;
    let entries = room.lesson.rounds().last().into_iter().flat_map(|round| &round.entries);
    let present = Vec::from_iter(room.present(Instant::now()));
    let playing = entries.map(|entry| &entry.name).chain(present.iter().copied()).cloned();
    let names = ranked.flat_map(|entry| Name::stored(&entry.name)).chain(playing);
    let names = BTreeSet::from_iter(names.filter(|name| !hidden.contains(name)));
    let news = Vec::from_iter(unsaved.into_iter().chain(site.hiding.lock().take()));
    Ok(pages::teacher::page(&room.lesson, &present, &news, setup, mistake, &names, &hidden))
}

pub async fn page(State(site): Shared, query: Asked<Setup>) -> Reply<Markup> {
    let Query(setup) = query?;
    if setup.sent {
        return render(&site, &setup, setup.round().err().as_ref()).await;
    }
    let last = site.room.lock().lesson.rounds().last().map(|round| Setup::of(round.choice));
    render(&site, &last.unwrap_or_else(Setup::for_a_lesson), None).await
}

pub async fn start(State(site): Shared, headers: HeaderMap, form: Posted<Setup>) -> Reply {
    let Form(setup) = form?;
    match setup.round() {
        Ok(choice) => site.room.lock().lesson.start(choice),
        Err(mistake) => {
            let page = render(&site, &setup, Some(&mistake)).await?;
            return Ok(send_back(PATH, &setup, &headers, page));
        }
    }
    Ok(Redirect::to(PATH).into_response())
}

pub async fn end(State(site): Shared) -> Redirect {
    site.room.lock().lesson.end();
    Redirect::to(PATH)
}

pub async fn set_hidden<const IS_HIDDEN: bool>(
    State(site): Shared,
    form: Posted<Setup>,
) -> Reply<Redirect> {
    let name = Name::stored(&form?.name).map_err(|_| Problem::BadForm)?;
    let state = if IS_HIDDEN { "is hidden now" } else { "is shown again" };
    *site.hiding.lock() = Some(format!("\u{2068}{name}\u{2069} {state}."));
    site.hidden.lock().set(name, IS_HIDDEN).map_err(|_| Problem::ListNotSaved)?;
    Ok(Redirect::to(PATH))
}
