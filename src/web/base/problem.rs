//! A friendly page for everything that can go wrong.

use std::io;

use axum::extract::rejection::{FormRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use maud::html;

use super::frame::framed;

#[derive(Clone, Copy, Debug)]
pub enum Problem {
    NotFound,
    WrongMethod,
    BadForm,
    Expired,
    Full,
    ForeignHost,
    CrossSite,
    NoKey,
    Restarted,
    /// Over this many KiB.
    TooLarge(usize),
    TooSlow,
    Internal,
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (status, title, advice) = match self {
            Self::NotFound => (
                StatusCode::NOT_FOUND,
                "No such page",
                "That address was a wrong guess, and it cost no attempt.",
            ),
            Self::WrongMethod => (
                StatusCode::METHOD_NOT_ALLOWED,
                "Nothing to see here",
                "That address cannot be used in this way.",
            ),
            Self::BadForm => (
                StatusCode::BAD_REQUEST,
                "That form made no sense",
                "A value was missing or wrong, so nothing was changed.",
            ),
            Self::Expired => (
                StatusCode::GONE,
                "That game has expired",
                "That page was out of date: it was left too long, the server was restarted, or cookies are off. A game is in the scores only if its page said \"Saved\".",
            ),
            Self::Full => (
                StatusCode::SERVICE_UNAVAILABLE,
                "The server is full",
                "Too many games are going on. Try again in a few minutes.",
            ),
            Self::ForeignHost => (
                StatusCode::FORBIDDEN,
                "Wrong address",
                "Use the address that the server printed when it started. Behind a proxy, it needs --public-url.",
            ),
            Self::CrossSite => (
                StatusCode::FORBIDDEN,
                "That came from another site",
                "Only this server's own pages can change anything. Behind a proxy, the server needs --public-url.",
            ),
            Self::NoKey => (
                StatusCode::FORBIDDEN,
                "That page is the teacher's",
                "Open the teacher's link that the server printed when it started.",
            ),
            Self::Restarted => (
                StatusCode::FORBIDDEN,
                "The server was restarted",
                "The teacher's link has changed. Open the new link that the server printed when it started.",
            ),
            Self::TooLarge(most) => (
                StatusCode::PAYLOAD_TOO_LARGE,
                "That was too long",
                &*format!("A form can hold {most} KiB, so nothing was changed."),
            ),
            Self::TooSlow => (
                StatusCode::REQUEST_TIMEOUT,
                "That took too long",
                "The form did not arrive in time, so nothing was changed.",
            ),
            Self::Internal => (
                StatusCode::INTERNAL_SERVER_ERROR,
                "Something went wrong",
                "The server could not do that. Please try again.",
            ),
        };
        let content = html! {
            h1 { (title) }
            p { (advice) }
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
