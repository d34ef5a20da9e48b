//! The catalog: from a game's name to its rules.
//!
//! Orders and the store know a game by its [`GameName`](hotbout_rules::GameName) alone, and whoever
//! needs a position asks here. This crate starts no agent, and knows no arena.
#![forbid(unsafe_code)]

mod caption;
mod catalog;
mod records;

pub use caption::Caption;
pub use catalog::{add, open};
pub use records::{position_at, replay, verify};
