//! Snapshots of what users drop, each known by the hash of its content.
//!
//! This crate reads files that someone else may still be changing. It runs nothing, and does not
//! know what the files are for.
#![forbid(unsafe_code)]

pub mod archive;
mod folders;
mod snapshots;
pub mod source;

pub use folders::{copy_tree, size_of};
pub use snapshots::{Snapshots, Staged};
