//! What all the requests share, and how a form's mistake is sent back.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use maud::Markup;
use parking_lot::Mutex;

use super::keeper::Keeper;
use super::lesson::Lesson;
use super::pages::form::Setup;
use super::token::Cookie;
use super::visitors::Visitors;
use crate::scores::Hidden;

pub type Shared = State<Arc<Site>>;

/// Who is playing, and in which round.
#[derive(Default)]
pub struct Room {
    pub visitors: Visitors,
    pub lesson: Lesson,
}

pub struct Site {
    pub room: Mutex<Room>,
    pub keeper: Keeper,
    pub hidden: Arc<Mutex<Hidden>>,
    pub player_cookie: Cookie,
    /// The address to give to a class.
    pub url: String,
}

/// Whether a person is behind the request, and not a script.
pub fn is_a_browser(headers: &HeaderMap) -> bool {
    let accepted = headers.get(header::ACCEPT).and_then(|value| value.to_str().ok());
    accepted.is_some_and(|kinds| kinds.contains("text/html"))
}

/// Answers a post whose `setup` has a mistake, with the `page` that the form at `path` makes
/// of it. A browser is sent there, since Back cannot return to the answer to a post.
pub fn send_back(path: &str, setup: &Setup, headers: &HeaderMap, page: Markup) -> Response {
    match serde_urlencoded::to_string(setup) {
        Ok(query) if is_a_browser(headers) => {
            Redirect::to(&format!("{path}?{query}&sent=true")).into_response()
        }
        _ => (StatusCode::BAD_REQUEST, page).into_response(),
    }
}
