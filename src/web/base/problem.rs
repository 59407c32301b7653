//! A friendly page for everything that can go wrong.

use std::io;

use axum::extract::rejection::{FormRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use maud::html;

use super::frame::framed;

/// It is shown as the advice on its page.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Problem {
    #[error("That address was a wrong guess, and it cost no attempt.")]
    NotFound,
    #[error("That address cannot be used in this way.")]
    WrongMethod,
    #[error("A value was missing or wrong, so nothing was changed.")]
    BadForm,
    #[error(
        "That page was out of date: it was left too long, the server was restarted, or cookies are off. A game is in the scores only if its page said \"Saved\"."
    )]
    Expired,
    #[error("Too many games are going on. Try again in a few minutes.")]
    Full,
    #[error(
        "Use the address that the server printed when it started. Behind a proxy, it needs --public-url."
    )]
    ForeignHost,
    #[error(
        "Only this server's own pages can change anything. Behind a proxy, the server needs --public-url."
    )]
    CrossSite,
    #[error("Open the teacher's link that the server printed when it started.")]
    NoKey,
    #[error(
        "The teacher's link has changed. Open the new link that the server printed when it started."
    )]
    Restarted,
    #[error("A form can hold {0} KiB, so nothing was changed.")]
    TooLarge(usize),
    #[error("The form did not arrive in time, so nothing was changed.")]
    TooSlow,
    #[error("The server could not do that. Please try again.")]
    Internal,
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (status, title) = match self {
            Self::NotFound => (StatusCode::NOT_FOUND, "No such page"),
            Self::WrongMethod => (StatusCode::METHOD_NOT_ALLOWED, "Nothing to see here"),
            Self::BadForm => (StatusCode::BAD_REQUEST, "That form made no sense"),
            Self::Expired => (StatusCode::GONE, "That game has expired"),
            Self::Full => (StatusCode::SERVICE_UNAVAILABLE, "The server is full"),
            Self::ForeignHost => (StatusCode::FORBIDDEN, "Wrong address"),
            Self::CrossSite => (StatusCode::FORBIDDEN, "That came from another site"),
            Self::NoKey => (StatusCode::FORBIDDEN, "That page is the teacher's"),
            Self::Restarted => (StatusCode::FORBIDDEN, "The server was restarted"),
            Self::TooLarge(_) => (StatusCode::PAYLOAD_TOO_LARGE, "That was too long"),
            Self::TooSlow => (StatusCode::REQUEST_TIMEOUT, "That took too long"),
            Self::Internal => (StatusCode::INTERNAL_SERVER_ERROR, "Something went wrong"),
        };
        let content = html! {
            h1 { (title) }
            p { (self) }
            p { a.button href="/" { "Go to the start" } }
        };
        (status, framed(title, "", html! {}, content)).into_response()
    }
}

impl From<FormRejection> for Problem {
    fn from(_: FormRejection) -> Self {
        Self::BadForm
    }
}

impl From<QueryRejection> for Problem {
    fn from(_: QueryRejection) -> Self {
        Self::BadForm
    }
}

impl From<io::Error> for Problem {
    fn from(_: io::Error) -> Self {
        Self::Internal
    }
}
