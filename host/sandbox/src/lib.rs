//! Running any program confined, with caps on what it holds and a clock on what it uses.
//!
//! [`ConfinedRun`] runs one to its end, and [`Launch`] starts a [`Process`] to converse with. This
//! crate knows no game, protocol or build.
#![forbid(unsafe_code)]

mod confined_run;
mod dotnet;
mod launch;
mod launcher;
mod log;
mod process;
pub mod runtimes;
mod scratch;
mod stop;

pub use confined_run::{ConfinedRun, Finished};
pub use hotbout_os::{Caps, grants::Role};
pub use launch::Launch;
pub use launcher::{Launcher, Sandbox};
pub use log::{Log, hide_folder};
pub use process::{Heard, Process};
pub use scratch::Scratch;
pub use stop::Stop;
