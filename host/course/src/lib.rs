//! A graded course, from the download to the gradebook: the teams' builds are frozen, play a ladder
//! or qualify for two leagues, and get grades.
//!
//! [`Course`] plays one. [`tables`] gives an arena's course tables as plain data, for a web page.
//! It reads the arena, and keeps its own games and builds in its output folder.
#![forbid(unsafe_code)]

mod assignment;
pub mod autograder;
mod config;
mod course;
mod deadline;
mod drops;
mod exceptions;
pub mod export;
mod fixtures;
mod forecast;
mod freeze;
mod grades;
mod html;
pub mod import;
mod league_table;
pub mod likeness;
mod links;
mod manifest;
mod merit;
mod pace;
mod pairing;
mod publication;
mod published;
mod report;
mod results;
mod scheme;
mod seat;
mod series;
pub mod sheets;
mod staff;
mod stored_games;
mod submissions;
mod verify;

pub use assignment::course_file;
pub use config::Config;
pub use course::{Course, Freezing};
pub use forecast::{Forecast, GameTimes, Workload};
pub use manifest::{LeftOut, Manifest, NamedBuild, Team};
pub use pace::StateOfPlay;
pub use published::CourseLog;
pub use report::{CourseSummary, CourseTable, tables};
pub use scheme::{GradeBasis, Graded, League, ScaleTo, Scheme};
pub use seat::TeamSeat;
pub use verify::{Audit, verify};
