//! Orders in, records out: the one way that any game gets played.
//!
//! A [`Runner`] plays orders, and a [`Pipeline`] keeps one busy. A match, a single move and a
//! friendly game are here too. This crate knows no arena, no database and no file format.
#![forbid(unsafe_code)]

mod error;
pub mod friendly;
pub mod live;
mod local;
pub mod matches;
pub mod openings;
mod pipeline;
mod pool;
mod runner;
mod seating;
pub mod single_move;
pub mod tournament;
mod workers;

pub use error::PlayError;
pub use local::{LocalRunner, Priority};
pub use pipeline::{CommandPipeline, Pipeline};
pub use pool::{PlayerPool, PlayerSource};
pub use runner::{Depth, Played, Runner};
pub use seating::seating;
pub use workers::WorkerStatus;
