//! The players that builds become: how a build is recognised, and a file for each protocol.
//!
//! A [`Contestant`] is the referee's player for any [`Build`]. This crate knows no arena and no
//! database, and links no agent: the binary hands it the [`Bundled`] ones.
#![forbid(unsafe_code)]

pub mod agent_options;
mod build;
mod builds;
mod bundled;
mod contestant;
mod estimator;
mod frame;
mod general;
mod identify;
mod introduction;
mod option_files;
mod planes;
mod protocols;
mod start;
pub mod worker;

pub use build::{Build, Recipe, Refusal};
pub use builds::{Builds, Named, Program};
pub use bundled::{Bundled, BundledAgent};
pub use contestant::Contestant;
pub use estimator::Estimator;
pub use general::{GeneralAgent, work_clock};
pub use hotbout_abi::{DeclaredOption, OptionKind};
pub use identify::is_native;
pub use introduction::Introduction;
pub use planes::{Encoder, Planes};
pub use protocols::{
    Protocol,
    function::{TurnLimit, read_report},
    line::can_look_ahead,
};
