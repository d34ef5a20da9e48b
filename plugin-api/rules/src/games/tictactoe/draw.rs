//! The tic-tac-toe board as shapes. A cell's index is its row's label plus its column's.

use super::TicTacToe;
use crate::drawing::{Drawing, Shape};

/// The middle of a row or of a column.
pub fn centre(line: usize) -> f32 {
    line as f32 + 1.5
}

pub fn draw(game: &TicTacToe) -> Drawing {
    let size = game.size();
    let mut shapes = Vec::new();
    for row in 0..size {
        shapes.push(Shape::label([0.5, centre(row)], row * size));
        shapes.push(Shape::label([centre(row), 0.5], row));
        for column in 0..size {
            let at = [centre(column), centre(row)];
            shapes.push(Shape::Cell { at, blocked: false });
            if let Some(seat) = game.mark(row, column) {
                shapes.push(Shape::piece(at, seat, ['X', 'O'][seat.index()]));
            }
        }
    }
    Drawing::new(size as f32 + 1.0, size as f32 + 1.0, shapes)
}
