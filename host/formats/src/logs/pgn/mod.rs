//! PGN, for chess and Ataxx.
//!
//! Rating tools take `1-0` for a win by `White`, so Ataxx's x is written as `White`. cuteataxx
//! names x first too, under a colour from its settings.

mod comment;
mod game;
mod read;
mod tags;
pub(crate) mod tokens;
mod write;

pub use self::{read::read, write::write};

/// The games that PGN holds.
pub const GAMES: [&str; 2] = ["chess", "ataxx"];

#[cfg(test)]
mod tests;
