//! The Ataxx board as shapes, with ranks on the left and files below.

use super::{Board, Squares};
use crate::{
    Seat,
    drawing::{Drawing, Shape},
};

pub fn draw(board: &Board) -> Drawing {
    let mut shapes = Vec::new();
    for square in Squares::ALL {
        let at = [f32::from(square.file()) + 1.5, 6.5 - f32::from(square.rank())];
        shapes.push(Shape::Cell { at, blocked: board.gaps().contains(square) });
        if let Some(seat) = Seat::all(2).find(|&seat| board.pieces(seat).contains(square)) {
            shapes.push(Shape::Piece { at, seat, letter: ['x', 'o'][seat.index()] });
        }
    }
    for line in 0..7u8 {
        let (file, rank) = (char::from(b'a' + line), 7 - line);
        shapes.push(Shape::Label { at: [0.5, f32::from(line) + 0.5], text: rank.to_string() });
        shapes.push(Shape::Label { at: [f32::from(line) + 1.5, 7.5], text: file.into() });
    }
    Drawing { width: 8.0, height: 8.0, shapes }
}
