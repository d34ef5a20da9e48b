//! The calls to Linux. All of the host's `unsafe` is here.
#![allow(unsafe_code)]

pub mod access;
pub mod child;
pub mod clock;
pub mod confinement;
pub mod cores;
mod family;
mod fcntl;
pub mod files;
pub mod grants;
pub mod handle;
mod kernel;
pub mod machine;
pub mod mounts;
pub mod pipes;
pub mod process_group;
pub mod signals;
pub mod stdio;
pub mod supervisor;
mod syscalls;
pub mod team_folder;
pub mod temporary;
pub mod ticker;
mod usage;
