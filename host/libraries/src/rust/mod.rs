//! The plugin API, as source for a new project and compiled for a dropped one.

mod api;
mod compiled;
mod lockfile;

pub use api::api_files;
pub use compiled::{Network, Toolchain};
