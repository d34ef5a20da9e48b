//! What an arena keeps in `.hotbout/`: a SQLite database.
//!
//! One process holds the arena, and any number read it or import games into it.
//! It knows a game by its name alone, and a build by its hash.
#![forbid(unsafe_code)]

mod codec;
mod contests;
mod database;
mod games;
mod heuristics;
mod provenance;
mod rejections;
mod repeats;
mod reports;
mod roster;
mod schema;
mod sequential;
mod series;
mod terms_key;
mod upkeep;

pub use contests::{Contest, ContestId};
pub use database::{Store, StoreError, now, take_lock};
pub use games::{GameFilter, GameId, Seated, StoredGame};
pub use provenance::Provenance;
pub use rejections::Rejection;
pub use roster::{Agent, Entrant, EntrantId, Entry};
pub use sequential::{Against, StoredTest};
pub use series::Progress;
