//! What an arena keeps in `.hotbout/`: a SQLite database, and a snapshot of each build.
//!
//! One process holds the arena, and any number read it or import games into it.
//! This crate depends on the referee and the statistics.
#![forbid(unsafe_code)]

mod codec;
mod contests;
mod database;
mod games;
mod heuristics;
mod mounts;
mod rejections;
mod repeats;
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
