//! The address at which browsers reach the server, when a proxy stands between.

use std::str::FromStr;

use axum::http::Uri;

/// A scheme and a host, as a browser sends them in `Origin`.
#[derive(Clone, Debug, derive_more::Display)]
#[display("{origin}/")]
pub struct PublicUrl {
    pub(super) origin: String,
    pub(super) host: String,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let wanted = "give an address with no path, such as https://guess.example.org";
        let url: Uri = text.parse().map_err(|_| wanted)?;
        let (Some(scheme @ ("http" | "https")), Some(host), "/", None) =
            (url.scheme_str(), url.host(), url.path(), url.query())
        else {
            return Err(wanted);
        };
        let usual = if scheme == "http" { 80 } else { 443 };
        let port = url.port_u16().filter(|&port| port != usual).map(|port| format!(":{port}"));
        let origin = format!("{scheme}://{host}{}", port.unwrap_or_default());
        Ok(Self { origin, host: host.to_owned() })
    }
}
