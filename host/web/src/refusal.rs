//! Why a request is not granted.

use std::{fmt, io, path::Path};

use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use hotbout_arena::Error;
use hotbout_files::FileError;
use hotbout_rules::text::escape;
use hotbout_runner::PlayError;
use hotbout_store::StoreError;

/// A cause for people, with the HTTP status that goes with it.
#[derive(Debug)]
pub struct Refusal(pub(crate) StatusCode, pub(crate) String);

pub(crate) type Result<T, E = Refusal> = std::result::Result<T, E>;

impl Refusal {
    pub(crate) fn bad(cause: impl ToString) -> Refusal {
        Refusal(StatusCode::BAD_REQUEST, cause.to_string())
    }

    pub(crate) fn missing(cause: impl ToString) -> Refusal {
        Refusal(StatusCode::NOT_FOUND, cause.to_string())
    }

    pub(crate) fn forbidden(cause: impl ToString) -> Refusal {
        Refusal(StatusCode::FORBIDDEN, cause.to_string())
    }

    pub(crate) fn conflict(cause: impl ToString) -> Refusal {
        Refusal(StatusCode::CONFLICT, cause.to_string())
    }

    pub(crate) fn too_many(what: &str) -> Refusal {
        Refusal(StatusCode::TOO_MANY_REQUESTS, format!("too many {what}: try again soon"))
    }

    pub(crate) fn failed(cause: impl ToString) -> Refusal {
        Refusal(StatusCode::INTERNAL_SERVER_ERROR, cause.to_string())
    }

    pub(crate) fn unwritable(path: &Path, error: io::Error) -> Refusal {
        Refusal::failed(format!("cannot write {}: {error}", escape(&path.to_string_lossy())))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.1)
    }
}

impl std::error::Error for Refusal {}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let challenge =
            (self.0 == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (self.0, challenge, Json(serde_json::json!({ "error": self.1 }))).into_response()
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Refusal {
        Refusal::failed(error)
    }
}

impl From<FileError> for Refusal {
    fn from(error: FileError) -> Refusal {
        Refusal::bad(error)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        match error {
            Error::Usage(_) | Error::Agent { .. } => Refusal::bad(error),
            _ => Refusal::failed(error),
        }
    }
}

impl From<PlayError> for Refusal {
    fn from(error: PlayError) -> Refusal {
        Error::from(error).into()
    }
}
