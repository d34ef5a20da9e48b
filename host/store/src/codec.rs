//! Values that take one column each.

use std::{error::Error, fmt::Display, str::FromStr};

use hotbout_rules::GameName;
use rusqlite::{Row, types::Type};
use serde::{Serialize, de::DeserializeOwned};

fn unreadable(column: usize, error: impl Into<Box<dyn Error + Send + Sync>>) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(column, Type::Text, error.into())
}

fn text<'a>(row: &'a Row, column: usize) -> rusqlite::Result<&'a str> {
    row.get_ref(column)?.as_str().map_err(|error| unreadable(column, error))
}

pub fn parsed<T: FromStr<Err: Display>>(row: &Row, column: usize) -> rusqlite::Result<T> {
    text(row, column)?.parse().map_err(|error: T::Err| unreadable(column, error.to_string()))
}

pub fn game(row: &Row, column: usize) -> rusqlite::Result<GameName> {
    row.get::<_, String>(column).map(GameName::from)
}

pub fn spaced<T: Display>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(" ")
}

pub fn from_spaced<T: FromStr<Err: Display>>(row: &Row, column: usize) -> rusqlite::Result<Vec<T>> {
    let items = text(row, column)?.split(' ').map(str::parse);
    items.collect::<Result<_, T::Err>>().map_err(|error| unreadable(column, error.to_string()))
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored values are plain data")
}

/// A null column reads as JSON's null.
pub fn from_json<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    let text = row.get_ref(column)?.as_str_or_null().map_err(|error| unreadable(column, error))?;
    serde_json::from_str(text.unwrap_or("null")).map_err(|error| unreadable(column, error))
}

pub fn packed(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec(value).expect("stored values are plain data")
}

pub fn from_packed<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    let bytes = row.get_ref(column)?.as_blob().map_err(|error| unreadable(column, error))?;
    rmp_serde::from_slice(bytes).map_err(|error| unreadable(column, error))
}
