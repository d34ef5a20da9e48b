//! The daemon: it watches a folder, tries each new build, and decides what to play next.
//!
//! One dispatcher thread owns the state and takes events from the watcher, the intake and the
//! runner. This crate knows no game, protocol or puzzle, and links no agent.
#![forbid(unsafe_code)]

mod adjudication;
mod agents;
mod arena;
mod arena_store;
mod assignment;
mod dispatcher;
mod error;
mod event;
#[cfg(test)]
mod fixtures;
mod forfeits;
mod heuristics;
mod intake;
mod league_games;
mod notes;
mod receipts;
pub mod regression;
mod report;
mod running;
mod schedule;
mod settings;
mod storage;
pub mod tuning;
pub mod upkeep;
pub mod views;
mod watcher;

pub use arena::Arena;
pub use arena_store::ArenaStore;
pub use assignment::{Assignment, Conditions, CourseFile, Deadline, find_team};
pub use error::Error;
pub use event::Event;
pub use intake::{Trial, TrialFault, pending_drops};
pub use notes::Note;
pub use receipts::Receipt;
pub use running::{Running, Stopper};
pub use schedule::LEAGUE;
pub use settings::Settings;
pub use watcher::{add_team, agent_name, check_team_name, is_ignored};
