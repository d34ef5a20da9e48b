//! The catalog: from a game's name to its rules, built in or dropped.
//!
//! Orders and the store know a game by its [`GameName`](hotbout_rules::GameName) alone, and whoever
//! needs a position asks here. This crate starts no agent, and knows no database.
#![forbid(unsafe_code)]

mod caption;
mod catalog;
mod dropped;
mod folder;
mod records;
mod trial;

pub use caption::Caption;
pub use catalog::{Shipment, add_shipped, close, open, shipment_of, with_build};
pub use dropped::{end_workers, forget_workers, refereeing_time};
pub use folder::{ArenaGames, GAMES_FOLDER, GameError, GameFile, GameFiles, Recognised};
pub use records::{position_at, replay, verify};
pub use trial::TrialReport;
