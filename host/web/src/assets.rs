//! The files of `assets/`, which are part of the binary.

use axum::{
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};

use crate::{HttpError, refusal::Result};

macro_rules! embed {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../assets/", $name)))),*] };
}

/// Each file's name and text.
pub const ALL: &[(&str, &str)] = embed! {
    "index.html" "icon.svg" "page.css" "board.css"
    "main.js" "dom.js" "data.js" "board.js" "picker.js" "charts.js" "parts.js" "projector.js"
    "standings.js" "agent.js" "games.js" "replay.js" "setup.js" "play.js" "upload.js"
    "puzzles.js" "course.js" "opinions.js" "tuning.js"
};

pub fn text(name: &str) -> Option<&'static str> {
    ALL.iter().find(|asset| asset.0 == name).map(|asset| asset.1)
}

pub fn respond(name: &str, request: &HeaderMap) -> Result<Response> {
    let text = text(name).ok_or_else(|| HttpError::missing("there is no such file"))?;
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let tag = format!("\"{}\"", &blake3::hash(text.as_bytes()).to_hex()[..16]);
    let headers = [(header::ETAG, &*tag), (header::CACHE_CONTROL, "no-cache")];
    Ok(if request.get(header::IF_NONE_MATCH).is_some_and(|known| *known == *tag) {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, [(header::CONTENT_TYPE, media_type)], text).into_response()
    })
}
