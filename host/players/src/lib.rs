//! The processes that play: how a build is recognised, started, confined, asked, timed and ended.
//!
//! A [`Contestant`] is the referee's player for any [`Build`]. All that is particular to Linux is
//! in the module `os`. This crate depends on the referee, the ABI and the bundled agents.

mod build;
pub mod bundled;
mod contestant;
mod dotnet;
mod errand;
mod estimator;
mod identify;
mod launch;
mod launcher;
mod log;
mod os;
mod process;
mod protocols;
pub mod runtimes;
mod scratch;
mod temporary;
pub mod worker;

pub use build::{Build, Recipe, Refusal};
pub use contestant::Contestant;
pub use errand::{Errand, Finished};
pub use estimator::Estimator;
pub use identify::is_native;
pub use launcher::{Caps, Launcher, Sandbox, Stop};
pub use os::{
    cores::{Core, lower_priority},
    is_being_written,
    sandbox::{Guard, guards},
};
pub use protocols::Protocol;
pub use temporary::TemporaryFolder;
