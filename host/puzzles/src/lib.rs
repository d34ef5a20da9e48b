//! The puzzles: how each is read from a file, put to the search library, and generated.
//!
//! This crate depends on the rules, the search library and the reading of text. It starts no
//! process and prints nothing.
#![forbid(unsafe_code)]

pub mod assessment;
pub mod chocolate_fix;
mod lines;
pub mod rush_hour;
pub mod strips;
pub mod sudoku;

/// The most bytes in a file of puzzles, or of PDDL.
pub const MAX_FILE: u64 = 16_000_000;

/// One puzzle from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed<P> {
    /// The name that the file gives it, or else its line.
    pub name: String,
    /// The puzzle.
    pub puzzle: P,
}

impl<P> Listed<P> {
    fn new(name: Option<&str>, line: usize, puzzle: P) -> Listed<P> {
        let name = name.map(|name| name.chars().take(60).collect());
        Listed { name: name.unwrap_or_else(|| format!("line {line}")), puzzle }
    }
}
