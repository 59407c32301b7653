//! What every request must pass, and what every response carries.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::uri::Authority;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tokio::time::timeout;

use super::frame::POLICY;
use super::problem::Problem;
use super::public_url::PublicUrl;

const BODY_PATIENCE: Duration = Duration::from_secs(5);

/// The names under which the server may be reached, and the largest form that it takes.
pub struct Door {
    pub on_loopback: bool,
    pub public: Option<PublicUrl>,
    pub most_kib: usize,
}

pub async fn guard(State(door): State<Arc<Door>>, request: Request, next: Next) -> Response {
    let mut response = match admit(request, &door).await {
        Ok(request) => next.run(request).await,
        Err(problem) => problem.into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        // Back then shows the game as it is, not as it was.
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn admit(request: Request, door: &Door) -> Result<Request, Problem> {
    let host = text(request.headers(), "host").unwrap_or_default();
    // Another site can point its own name at this machine (DNS rebinding).
    if door.on_loopback && !door.knows(host) {
        return Err(Problem::ForeignHost);
    }
    if !request.method().is_safe() && door.is_cross_site(request.headers(), host) {
        return Err(Problem::CrossSite);
    }
    let (parts, body) = request.into_parts();
    let body = timeout(BODY_PATIENCE, to_bytes(body, door.most_kib * 1024)).await;
    let body = body.map_err(|_| Problem::TooSlow)?;
    let bytes = body.map_err(|_| Problem::TooLarge(door.most_kib))?;
    Ok(Request::from_parts(parts, Body::from(bytes)))
}

impl Door {
    fn knows(&self, host: &str) -> bool {
        host.parse::<Authority>().is_ok_and(|authority| {
            let name = authority.host();
            name.eq_ignore_ascii_case("localhost")
                || name.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
                || self.public.as_ref().is_some_and(|public| public.host.eq_ignore_ascii_case(name))
        })
    }

    /// Browsers send at least one of these headers with a post; other clients need not.
    /// `Origin` is only the fallback, since a proxy may have rewritten the host.
    fn is_cross_site(&self, headers: &HeaderMap, host: &str) -> bool {
        let is_ours = |origin: &str| {
            origin.split_once("://").is_some_and(|(_, origin)| origin.eq_ignore_ascii_case(host))
                || self.public.as_ref().is_some_and(|it| it.origin.eq_ignore_ascii_case(origin))
        };
        match text(headers, "sec-fetch-site") {
            Some(site) => !matches!(site, "same-origin" | "none"),
            None => text(headers, "origin").is_some_and(|origin| !is_ours(origin)),
        }
    }
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}
