//! Every call to the operating system that the standard library does not make alike everywhere.
//!
//! This crate knows nothing of games, agents' protocols or arenas, and depends on no other part of
//! hotbout. `linux/` has the calls, and `portable/` the plain types that any system would share.

mod linux;
mod portable;

pub use linux::*;
pub use portable::*;
