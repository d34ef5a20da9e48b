//! The board as shapes, with Black at the top. An empty square shows its number.

use super::{Board, Square, notation};
use crate::{
    drawing::{Drawing, Point, Shape},
    games::grid,
};

pub fn centre(square: Square) -> Point {
    grid::centre(square.column(), square.row())
}

pub fn draw(board: &Board) -> Drawing {
    let mut shapes = Vec::new();
    for square in Square::all() {
        let at = centre(square);
        let beside = grid::centre(square.column() ^ 1, square.row());
        shapes.push(Shape::Chequer { at: beside, dark: false });
        shapes.push(Shape::Chequer { at, dark: true });
        let Some((seat, letter)) = board.owner(square).zip(notation::letter(board, square)) else {
            shapes.push(Shape::Label { at, text: square.to_string(), size: 0.25 });
            continue;
        };
        shapes.push(Shape::piece(at, seat, letter));
        if board.is_king(square) {
            // A second, smaller disc lies on the first.
            shapes.push(Shape::Piece { at, seat, letter, radius: 0.26 });
        }
    }
    for row in 0..8u8 {
        let text = format!("{}+", 4 * row + 1);
        shapes.push(Shape::Label { at: [0.5, f32::from(row) + 0.5], text, size: 0.25 });
    }
    Drawing { characters: [4.0, 1.0], ..Drawing::new(9.0, 8.0, shapes) }
}
