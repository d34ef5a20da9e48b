//! Who is asking, and what they may see and do.

use std::sync::Arc;

use axum::{
    extract::FromRequestParts,
    http::{StatusCode, header, request::Parts},
};
use hotbout_rules::text::quote;
use serde::Serialize;

use crate::{Holder, Refusal, refusal::Result, site::Site};

#[derive(Clone, Debug, Serialize)]
pub struct Access {
    /// Whether the asker may be a stranger to the arena's owner.
    pub guarded: bool,
    /// Whose token came with the request.
    pub holder: Option<Holder>,
}

impl Access {
    pub const OWNER: Access = Access { guarded: false, holder: None };
    pub const STRANGER: Access = Access { guarded: true, holder: None };

    fn speaks_for(&self, agent: &str) -> bool {
        self.holder.as_ref().is_some_and(|holder| holder.staff || holder.name == agent)
    }

    /// Whether the asker may read what an agent has printed, which may quote its source.
    pub fn reads(&self, agent: &str) -> bool {
        !self.guarded || self.speaks_for(agent)
    }

    /// A rejection or a flag as the asker may see it: only its first line holds no log.
    pub fn trim(&self, agent: &str, reason: &mut String) {
        if !self.reads(agent) {
            reason.truncate(reason.find('\n').unwrap_or(reason.len()));
        }
    }

    pub fn may_run_agents(&self) -> Result<()> {
        let allowed = !self.guarded || self.holder.is_some();
        allowed.then_some(()).ok_or_else(|| unauthorised("playing with an agent needs a token"))
    }

    pub fn may_upload(&self, agent: &str) -> Result<()> {
        match &self.holder {
            None => Err(unauthorised("an upload needs a token")),
            Some(_) if self.speaks_for(agent) => Ok(()),
            Some(Holder { name, .. }) => Err(Refusal::forbidden(format!(
                "the token is that of {}, not of {}",
                quote(name),
                quote(agent)
            ))),
        }
    }
}

fn unauthorised(cause: &str) -> Refusal {
    Refusal(StatusCode::UNAUTHORIZED, format!("{cause}; `hotbout token NAME` makes one"))
}

impl FromRequestParts<Arc<Site>> for Access {
    type Rejection = Refusal;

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
