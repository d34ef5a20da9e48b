//! What Linux and macOS do alike.

pub mod clock;
pub mod commands;
pub mod files;
pub mod signals;
pub mod stdio;
pub mod temporary;
