//! The processes that play: how a build is recognised, started, asked, timed and ended.
//!
//! A [`Contestant`] is the referee's player for any [`Build`]. All that is particular to Linux is
//! in the module `os`. This crate depends on the referee, the ABI and the bundled agents.

mod build;
pub mod bundled;
mod contestant;
mod identify;
mod launcher;
mod log;
mod os;
mod process;
mod protocols;
mod scratch;
pub mod worker;

pub use build::{Build, Recipe, Refusal};
pub use contestant::Contestant;
pub use launcher::{Launcher, Stop};
pub use os::cores::{Core, lower_priority};
pub use protocols::Protocol;
