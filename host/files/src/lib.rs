//! Text files as people save them, read in one place. This crate depends on the rules alone.
#![forbid(unsafe_code)]

pub mod board;
mod settings;
mod text;

pub use settings::{parse_toml, written_as};
pub use text::{FileError, MAX_TEXT, TextFile, decode, write_atomically};
