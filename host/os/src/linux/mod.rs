//! The back end for Linux.
#![allow(unsafe_code)]

pub mod access;
pub mod child;
pub mod confinement;
pub mod cores;
mod family;
mod fcntl;
pub mod grants;
pub mod handle;
mod kernel;
pub mod machine;
pub mod mounts;
pub mod pipes;
pub mod process_group;
pub mod supervisor;
mod syscalls;
pub mod team_folder;
pub mod ticker;
mod usage;

/// Whether this back end has a sandbox, and can keep users apart.
pub const CAN_CONFINE: bool = true;
