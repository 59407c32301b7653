//! The key in a teacher's link, without which their pages do not open.

use std::io;

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::problem::Problem;
use super::token::{Cookie, Token};

#[derive(Clone, Debug)]
pub struct Key {
    token: Token,
    cookie: Cookie,
}

impl Key {
    pub fn new(port: u16) -> io::Result<Self> {
        Ok(Self { token: Token::new()?, cookie: Cookie::new("guess-teacher", port) })
    }

    /// The link that opens the `page`.
    pub fn link(&self, page: &str) -> String {
        format!("{page}?key={}", self.token)
    }
}

/// Trades the key in the link for a cookie, so that no projected address bar shows it.
pub async fn admit(State(key): State<Key>, request: Request, next: Next) -> Response {
    let in_the_link = request.uri().query().and_then(|query| query.strip_prefix("key="));
    if in_the_link.and_then(Token::read) == Some(key.token) {
        return (key.cookie.set(key.token), Redirect::to(request.uri().path())).into_response();
    }
    match key.cookie.get(request.headers()) {
        Some(token) if token == key.token => next.run(request).await,
        Some(_) => Problem::Restarted.into_response(),
        None => Problem::NoKey.into_response(),
    }
}
