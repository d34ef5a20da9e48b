//! The keys of `hotbout.toml` that end games early.

use std::{fmt::Display, str::FromStr};

use hotbout_files::written_as;
use serde::Deserializer;

/// Reads a rule such as `"600,3"` or `[600, 3]`.
pub fn rule<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    written_as(input, str::parse).map(Some)
}
