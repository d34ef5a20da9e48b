//! A position such as `21`, or `18 1` with seat 1 to move.

use std::fmt::{self, Display};

use super::{MAX_PILE, Move, Nim};
use crate::{NotationError, Seat};

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Display for Nim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.pile, if self.turn == Seat(0) { "" } else { " 1" })
    }
}

pub fn parse(take: u32, text: &str) -> Result<Nim, NotationError> {
    let numbers: Result<Vec<u32>, _> = text.split_whitespace().map(str::parse).collect();
    match numbers.as_deref() {
        Ok(&[pile @ 0..=MAX_PILE] | &[pile @ 0..=MAX_PILE, 0]) => {
            Ok(Nim { pile, take, turn: Seat(0) })
        }
        Ok(&[pile @ 0..=MAX_PILE, 1]) => Ok(Nim { pile, take, turn: Seat(1) }),
        _ => {
            let form = format!("write the matches left, up to {MAX_PILE}, then 1 if seat 1 moves");
            Err(NotationError::new(text, "nim position", form))
        }
    }
}
