//! Every call to the operating system that the standard library does not make alike everywhere.
//!
//! This crate knows nothing of games, agents' protocols or arenas, and depends on no other part of
//! hotbout. A build takes one folder from each pair, and the two of a pair have the same items.
//!
//! | Pair | Has |
//! |---|---|
//! | `linux/` or `portable/` | the back end, which starts, confines and meters processes |
//! | `unix/` or `windows/` | files, signals and standard streams |
//!
//! The portable back end confines nothing. The feature `portable` picks it on Linux too.

#[cfg(all(target_os = "linux", not(feature = "portable")))]
mod linux;
#[cfg(any(not(target_os = "linux"), feature = "portable"))]
mod portable;
mod types;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(all(target_os = "linux", not(feature = "portable")))]
pub use linux::*;
#[cfg(any(not(target_os = "linux"), feature = "portable"))]
pub use portable::*;
pub use types::*;
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;
