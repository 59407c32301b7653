//! What all the requests share, and how a form's mistake is sent back.

use std::sync::Arc;

use axum::extract::rejection::{FormRejection, QueryRejection};
use axum::extract::{Form, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use maud::Markup;
use parking_lot::Mutex;

use super::keeper::Keeper;
use super::pages::form::Setup;
use super::room::Room;
use crate::scores::Hidden;
use crate::web::base::{Cookie, Problem};

pub type Shared = State<Arc<Site>>;
/// The values in a request's address, unless they make no sense.
pub type Asked<T> = Result<Query<T>, QueryRejection>;
/// The values in a request's body, unless they make no sense.
pub type Posted<T> = Result<Form<T>, FormRejection>;
pub type Reply<T = Response> = Result<T, Problem>;

pub struct Site {
    pub room: Mutex<Room>,
    pub keeper: Keeper,
    pub hidden: Arc<Mutex<Hidden>>,
    /// What has come of the teacher's last form.
    pub receipt: Mutex<Option<String>>,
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
    match is_a_browser(headers) {
        true => form_again(path, setup).into_response(),
        false => (StatusCode::BAD_REQUEST, page).into_response(),
    }
}

/// To the form at `path`, filled in, which then says what is wrong with it.
pub fn form_again(path: &str, setup: &Setup) -> Redirect {
    let query = serde_urlencoded::to_string(setup).unwrap_or_default();
    Redirect::to(&format!("{path}?{query}&sent=true"))
}
