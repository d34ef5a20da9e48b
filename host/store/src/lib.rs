//! What an arena keeps in `.hotbout/`: a SQLite database, and a snapshot of each build.
//!
//! One process writes, and any number read. This crate depends on the referee and the statistics.
#![forbid(unsafe_code)]

mod codec;
mod contests;
mod database;
mod games;
mod heuristics;
mod rejections;
mod roster;
mod schema;
mod sequential;
mod series;
mod shelf;
pub mod source;
mod upkeep;

pub use contests::{Contest, ContestId};
pub use database::{Store, StoreError, now};
pub use games::{GameFilter, GameId, Seated, StoredGame};
pub use rejections::Rejection;
pub use roster::{Agent, Entrant, EntrantId, Entry};
pub use sequential::{Against, StoredTest};
pub use series::Progress;
pub use shelf::{Shelf, Staged};
