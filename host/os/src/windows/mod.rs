//! What Windows does in its own way.

pub mod clock;
pub mod commands;
pub mod files;
pub mod signals;
pub mod stdio;
pub mod temporary;
