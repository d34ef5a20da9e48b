//! A graded course: the teams' builds are frozen, qualify against fixed opponents, play in two
//! leagues, and get grades.
//!
//! [`Course`] plays one. [`tables`] gives an arena's course tables as plain data, for a web page.
//! It reads the arena, and keeps its own games and builds in its output folder.
#![forbid(unsafe_code)]

mod assignment;
mod config;
mod course;
mod deadline;
mod drops;
mod fixtures;
mod freeze;
mod manifest;
mod pace;
mod published;
mod report;
mod results;
mod scheme;
mod seat;
pub mod sheets;
mod submissions;
mod verify;

pub use assignment::course_file;
pub use config::Config;
pub use course::Course;
pub use manifest::{LeftOut, Manifest, NamedBuild, Team};
pub use pace::StateOfPlay;
pub use published::CourseLog;
pub use report::{CourseSummary, CourseTable, tables};
pub use scheme::{Graded, League, Scheme};
pub use seat::TeamSeat;
pub use verify::{Audit, verify};
