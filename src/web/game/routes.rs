//! The game's site: its addresses, and the pages that anyone can look at.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Router, middleware};
use maud::Markup;
use parking_lot::Mutex;

use super::keeper::Keeper;
use super::lesson::Lesson;
use super::pages::{self, View};
use super::room::Room;
use super::site::{Asked, Reply, Shared, Site};
use super::{player, teacher};
use crate::engine::Seed;
use crate::play::Choice;
use crate::scores::{Board, Book};
use crate::web::base::{Cookie, Door, Key, PublicUrl, Server, admit};
use crate::{play, text};

const STYLE: &str = concat!(
    include_str!("../../base.css"),
    include_str!("../base/forms.css"),
    include_str!("style.css")
);

pub struct Options {
    /// The address to give to a class.
    pub url: String,
    pub public: Option<PublicUrl>,
    pub first_round: Option<Choice>,
}

/// Serves the game until stopped, then finishes the saves under way. Trouble with the
/// score file goes to `warn`.
pub fn serve(
    server: Server,
    book: Arc<Mutex<Book>>,
    options: Options,
    warn: fn(String),
) -> io::Result<()> {
    let hidden = Arc::clone(&book.lock().hidden);
    let (keeper, save, writer) = Keeper::start(book, warn)?;
    let (mut lesson, on_loopback) = (Lesson::default(), server.address.ip().is_loopback());
    lesson.is_expected = options.public.is_some() || !on_loopback;
    options.first_round.into_iter().for_each(|choice| lesson.start(choice));
    let (room, receipt) = (Mutex::new(Room::new(lesson, save)), Mutex::default());
    let player_cookie = Cookie::new("guess", server.address.port());
    let site = Site { room, receipt, keeper, hidden, player_cookie, url: options.url };
    let door = Door { on_loopback, public: options.public, most_kib: 4 };
    let routes = routes(server.key.clone()).with_state(Arc::new(site));
    server.serve(routes, STYLE, door);
    // The saver has gone with the last connection, so its writer ends.
    writer.join().map_err(|_| io::Error::other("saving scores stopped early"))
}

fn routes(key: Key) -> Router<Arc<Site>> {
    Router::new()
        .route("/teacher", get(teacher::page))
        .route("/teacher/news", get(teacher::news))
        .route("/teacher/start", post(teacher::start))
        .route("/teacher/end", post(teacher::end))
        .route("/teacher/hide", post(teacher::set_hidden::<true>))
        .route("/teacher/show", post(teacher::set_hidden::<false>))
        // This guards the routes above it.
        .route_layer(middleware::from_fn_with_state(key, admit))
        .route("/", get(player::home))
        .route("/start", post(player::start))
        .route("/play", get(player::play))
        .route("/play/news", get(player::news))
        .route("/guess", post(player::guess))
        .route("/again", post(player::again))
        .route("/liar", get(liar))
        .route("/reverse", get(reverse))
        .route("/scores", get(scores))
        .route("/class", get(class))
}

async fn liar(query: Asked<pages::liar::Form>) -> Reply<(StatusCode, Markup)> {
    Ok(pages::liar::page(&query?.0, Seed::from_bytes(&play::entropy()?[..4])))
}

async fn reverse(query: Asked<pages::reverse::Form>) -> Reply<(StatusCode, Markup)> {
    Ok(pages::reverse::page(&query?.0))
}

async fn scores(State(site): Shared, query: Asked<View>) -> Reply {
    let Query(view) = query?;
    let top = if view.all { usize::MAX } else { Board::PLACES };
    let boards = site.keeper.read(move |book| book.boards(view.by, top)).await?;
    let boards = boards.map_err(|error| text::sentence(error.cause));
    Ok(view.refreshing(pages::scores::page(boards, view)))
}

async fn class(State(site): Shared, query: Asked<View>) -> Reply {
    let Query(view) = query?;
    let (mut room, hidden) = (site.room.lock(), site.hidden.lock());
    room.lesson.is_expected = true;
    let present = Vec::from_iter(room.present(Instant::now()));
    Ok(view.refreshing(pages::class::page(&room.lesson, &present, &hidden, &site.url, view)))
}
