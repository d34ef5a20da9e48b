//! What every request must pass, and what every answer carries.

use std::{net::IpAddr, sync::Arc};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use hotbout_rules::text::quote;

use crate::{HttpError, refusal::Result, site::Site};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

/// A route may set its own value for any of these.
const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn guard(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let mut response = match check(request.headers(), &site.hosts) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// A foreign Host is a name that someone has pointed here; a foreign Origin is another site's page.
fn check(headers: &HeaderMap, hosts: &[String]) -> Result<()> {
    let text = |name| Some(String::from_utf8_lossy(headers.get(name)?.as_bytes()).to_lowercase());
    let host = text(header::HOST).unwrap_or_default();
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = with_port.map_or(&*host, |(name, _)| name);
    if name.trim_matches(['[', ']']).parse::<IpAddr>().is_err() && !hosts.contains(&name.into()) {
        let name = quote(name);
        return Err(HttpError::forbidden(format!("start the daemon with --host {name} to use it")));
    }
    match text(header::ORIGIN) {
        Some(origin) if origin.split_once("://").is_none_or(|(_, from)| from != host) => {
            Err(HttpError::forbidden("a page of another site may not use this one"))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(host: &str, origin: Option<&str>) -> bool {
        let mut headers = HeaderMap::new();
        headers.insert(header::HOST, host.parse().unwrap());
        headers.extend(origin.map(|origin| (header::ORIGIN, origin.parse().unwrap())));
        check(&headers, &["localhost".into(), "arena.example".into()]).is_ok()
    }

    #[test]
    fn only_addresses_and_known_names_are_served() {
        for host in ["127.0.0.1:80", "[::1]:7744", "[::1]", "LocalHost:1", "arena.example"] {
            assert!(passes(host, None), "{host}");
        }
        for host in ["", "other.example", "localhost.other.example", "127.0.0.1.other.example:1"] {
            assert!(!passes(host, None), "{host}");
        }
    }

    #[test]
    fn the_origin_must_be_the_host() {
        assert!(passes("arena.example", Some("https://arena.example")));
        for origin in ["null", "http://localhost:2", "http://other.example"] {
            assert!(!passes("localhost:1", Some(origin)), "{origin}");
        }
    }
}
