//! Puzzles for one player, as the author of a heuristic sees them.

pub mod rush_hour;

use std::{fmt::Display, str::FromStr};

/// A state of a puzzle. It reaches a heuristic as one line of text.
pub trait Puzzle: Display + FromStr<Err: Display> + 'static {
    /// The name on the command line and in the plugin ABI.
    const NAME: &'static str;
}
