//! Positions and moves as text.

use std::fmt;

use hotbout_api::Seat;

use crate::rules::{Breakthrough, LETTERS, Move};

/// The squares in the order that they are written: from a8 to h1.
fn in_reading_order() -> impl Iterator<Item = u8> {
    (0..64).map(|index| index ^ 56)
}

impl fmt::Display for Breakthrough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |square: u8| {
            let owner = self.pawns.iter().position(|pawns| pawns >> square & 1 == 1);
            owner.map_or('.', |seat| LETTERS[seat])
        };
        let squares: String = in_reading_order().map(letter).collect();
        write!(f, "{squares} {}", LETTERS[self.turn.index()])
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |square: u8| write!(f, "{}{}", char::from(b'a' + square % 8), square / 8 + 1);
        [self.from, self.to].into_iter().try_for_each(name)
    }
}

pub fn position(text: &str) -> Option<Breakthrough> {
    let (squares, turn) = text.trim().split_once(' ').filter(|(squares, _)| squares.len() == 64)?;
    let seat_of = |letter: char| LETTERS.iter().position(|own| *own == letter);
    let mut pawns = [0; 2];
    for (square, letter) in in_reading_order().zip(squares.chars()).filter(|(_, it)| *it != '.') {
        pawns[seat_of(letter)?] |= 1 << square;
    }
    Some(Breakthrough { pawns, turn: Seat(seat_of(turn.parse().ok()?)? as u8) })
}

pub fn step(text: &str) -> Option<Move> {
    let square = |file: u8, rank: u8| {
        let [file, rank] = [file.wrapping_sub(b'a'), rank.wrapping_sub(b'1')];
        (file < 8 && rank < 8).then(|| rank * 8 + file)
    };
    let &[a, b, c, d] = text.trim().as_bytes() else { return None };
    Some(Move { from: square(a, b)?, to: square(c, d)? })
}
