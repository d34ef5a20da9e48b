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
pub struct HttpError(pub(crate) StatusCode, pub(crate) String);

pub(crate) type Result<T, E = HttpError> = std::result::Result<T, E>;

impl HttpError {
    pub(crate) fn bad(cause: impl ToString) -> HttpError {
        HttpError(StatusCode::BAD_REQUEST, cause.to_string())
    }

    pub(crate) fn missing(cause: impl ToString) -> HttpError {
        HttpError(StatusCode::NOT_FOUND, cause.to_string())
    }

    pub(crate) fn forbidden(cause: impl ToString) -> HttpError {
        HttpError(StatusCode::FORBIDDEN, cause.to_string())
    }

    pub(crate) fn conflict(cause: impl ToString) -> HttpError {
        HttpError(StatusCode::CONFLICT, cause.to_string())
    }

    pub(crate) fn too_many(what: &str) -> HttpError {
        HttpError(StatusCode::TOO_MANY_REQUESTS, format!("too many {what}: try again soon"))
    }

    pub(crate) fn failed(cause: impl ToString) -> HttpError {
        HttpError(StatusCode::INTERNAL_SERVER_ERROR, cause.to_string())
    }

    pub(crate) fn unwritable(path: &Path, error: io::Error) -> HttpError {
        HttpError::failed(format!("cannot write {}: {error}", escape(&path.to_string_lossy())))
    }
}

impl fmt::Display for HttpError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.1)
    }
}

impl std::error::Error for HttpError {}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        let challenge =
            (self.0 == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (self.0, challenge, Json(serde_json::json!({ "error": self.1 }))).into_response()
    }
}

impl From<StoreError> for HttpError {
    fn from(error: StoreError) -> HttpError {
        HttpError::failed(error)
    }
}

impl From<FileError> for HttpError {
    fn from(error: FileError) -> HttpError {
        HttpError::bad(error)
    }
}

impl From<Error> for HttpError {
    fn from(error: Error) -> HttpError {
        match error {
            Error::Usage(_) | Error::Agent { .. } => HttpError::bad(error),
            _ => HttpError::failed(error),
        }
    }
}

impl From<PlayError> for HttpError {
    fn from(error: PlayError) -> HttpError {
        Error::from(error).into()
    }
}
