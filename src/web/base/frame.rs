//! What every page of both sites is set in.

use axum::http::{HeaderName, header};
use axum::response::{IntoResponse, Response};
use maud::{Markup, html};

use crate::text::page::page;

pub const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; \
    base-uri 'none'; frame-src 'self'; frame-ancestors 'none'";
pub const REFRESH: [(HeaderName, &str); 1] = [(header::REFRESH, "5")];

pub fn framed(title: &str, class: &str, nav: Markup, content: Markup) -> Markup {
    let head = html! { link rel="stylesheet" href="/style.css"; link rel="icon" href="/icon.svg"; };
    let header =
        html! { span.brand { img src="/icon.svg" alt="" width="24" height="24"; "guess" } (nav) };
    page(title, head, class, header, content)
}

/// A small page inside another. It can wait for news without the outer one losing its focus, or
/// what has been typed there.
pub fn pane(content: Markup, is_waiting: bool) -> Response {
    let policy = POLICY.replace("ancestors 'none'", "ancestors 'self'");
    let page = framed("News", "pane", html! {}, content);
    ([(header::CONTENT_SECURITY_POLICY, policy)], is_waiting.then_some(REFRESH), page)
        .into_response()
}
