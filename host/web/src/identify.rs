//! Working out the [`Access`] of whoever sends a request.

use std::sync::Arc;

use axum::{
    extract::FromRequestParts,
    http::{header, request::Parts},
};

use crate::{
    HttpError,
    access::{Access, unauthorised},
    refusal::Result,
    site::Site,
};

impl FromRequestParts<Arc<Site>> for Access {
    type Rejection = HttpError;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Access> {
        let given = parts.headers.get(header::AUTHORIZATION);
        let given = given.map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned());
        // A proxy on this machine brings strangers to loopback.
        let relayed = ["forwarded", "x-forwarded-for", "x-real-ip", "via"];
        let relayed = relayed.iter().any(|name| parts.headers.contains_key(*name));
        let identify = move |site: &Site| {
            let holder = given.map(|given| {
                let token = given.split_whitespace().last().unwrap_or_default();
                site.tokens.holder(token).ok_or_else(|| unauthorised("the token is not in force"))
            });
            // Settings that cannot be read may well say that the arena is shared.
            let shared = || site.arena.read_settings().ok().is_none_or(|settings| settings.shared);
            Ok(Access { guarded: site.public || relayed || shared(), holder: holder.transpose()? })
        };
        site.work(identify).await
    }
}
