//! Who is asking, and what they may see and do.

use axum::http::StatusCode;
use hotbout_rules::text::quote;
use serde::Serialize;

use crate::{Holder, HttpError, refusal::Result};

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
            Some(Holder { name, .. }) => Err(HttpError::forbidden(format!(
                "the token is that of {}, not of {}",
                quote(name),
                quote(agent)
            ))),
        }
    }
}

pub fn unauthorised(cause: &str) -> HttpError {
    HttpError(StatusCode::UNAUTHORIZED, format!("{cause}; `hotbout token NAME` makes one"))
}
