//! The tic-tac-toe board as shapes. A cell's index is its row's label plus its column's.

use super::TicTacToe;
use crate::drawing::{Drawing, Shape};

pub fn draw(game: &TicTacToe) -> Drawing {
    let size = game.size();
    let centre = |line: usize| line as f32 + 1.5;
    let mut shapes = Vec::new();
    for row in 0..size {
        shapes.push(Shape::Label { at: [0.5, centre(row)], text: (row * size).to_string() });
        shapes.push(Shape::Label { at: [centre(row), 0.5], text: row.to_string() });
        for column in 0..size {
            let at = [centre(column), centre(row)];
            shapes.push(Shape::Cell { at, blocked: false });
            if let Some(seat) = game.mark(row, column) {
                shapes.push(Shape::Piece { at, seat, letter: ['X', 'O'][seat.index()] });
            }
        }
    }
    Drawing { width: size as f32 + 1.0, height: size as f32 + 1.0, shapes }
}
