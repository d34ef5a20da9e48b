//! Text files as people save them, read in one place. It starts no process, and knows no arena.
#![forbid(unsafe_code)]

pub mod board;
mod setting_reader;
mod settings;
mod text;

pub use setting_reader::written_as;
pub use settings::{error_in_setting, parse_toml};
pub use text::{FileError, MAX_TEXT, TextFile, decode, write_atomically};
