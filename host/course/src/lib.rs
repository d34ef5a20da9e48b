//! A graded course: the teams' builds are frozen, qualify against fixed opponents, play in two
//! leagues, and get grades.
//!
//! [`Course`] plays one. [`tables`] gives an arena's course tables as plain data, for a web page.
//! This crate depends on the arena, and keeps its own games and builds in its output folder.
#![forbid(unsafe_code)]

mod config;
mod course;
mod deadline;
mod fixtures;
mod freeze;
mod manifest;
mod pace;
mod report;
mod results;
mod scheme;
pub mod sheets;
mod verify;

pub use config::Config;
pub use course::Course;
pub use manifest::{Manifest, Player, Team};
pub use pace::Progress;
pub use report::{Summary, Table, tables};
pub use scheme::{Graded, League, Scheme};
pub use verify::{Audit, verify};
