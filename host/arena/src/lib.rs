//! The daemon: it watches a folder, tries each new build, and keeps the league played.
//!
//! One dispatcher thread owns the state and takes events from the watcher, the trials and the
//! runner. This crate depends on the store, the statistics and the players.
#![forbid(unsafe_code)]

mod arena;
mod assignment;
mod builds;
mod dispatcher;
mod error;
mod event;
pub mod heuristics;
mod intake;
pub mod logs;
pub mod matches;
mod notes;
pub mod openings;
pub mod regression;
mod report;
pub mod runner;
mod schedule;
mod settings;
pub mod sitting;
mod storage;
pub mod upkeep;
pub mod views;
mod watcher;

pub use arena::{Arena, Running, Stopper};
pub use assignment::{Assignment, Conditions, CourseFile, Deadline, find_team};
pub use builds::{Builds, Named};
pub use error::Error;
pub use event::Event;
pub use intake::{Trial, TrialFault, pending_drops};
pub use notes::Note;
pub use schedule::LEAGUE;
pub use settings::Settings;
pub use watcher::{add_team, agent_name, check_team_name, claim_team_folder, is_ignored};
