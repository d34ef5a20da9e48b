//! The real binary against right answers from outside the project, in the folder that
//! `HOTBOUT_REFERENCE` names. A missing file is a failure.

mod boards;
mod course;
mod puzzles;
mod rules;
mod statistics;
mod trees;

use std::{collections::HashMap, path::PathBuf};

/// A file in the reference folder, such as `data/elo.csv`.
fn reference(name: &str) -> PathBuf {
    let folder = std::env::var_os("HOTBOUT_REFERENCE").expect("HOTBOUT_REFERENCE names the folder");
    let path = PathBuf::from(folder).join(name);
    path.canonicalize().unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The rows of a CSV file, by column name. There is at least one.
fn rows(name: &str) -> Vec<HashMap<String, String>> {
    let mut reader = csv::Reader::from_path(reference(name)).unwrap();
    let rows: Vec<_> = reader.deserialize().collect::<Result<_, _>>().unwrap();
    assert!(!rows.is_empty(), "{name} has no rows");
    rows
}
