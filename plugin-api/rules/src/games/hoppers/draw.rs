//! The row as shapes, over the numbers of its cells.

use super::{Hoppers, Move, notation::LETTERS};
use crate::drawing::{Drawing, Point, Shape};

fn centre(cell: u8) -> Point {
    [f32::from(cell) + 0.5, 0.5]
}

/// Where a move starts and ends.
pub fn ends(step: Move) -> Option<[Point; 2]> {
    match step {
        Move::Step { from, to } => Some([from, to].map(centre)),
        Move::Pass => None,
    }
}

pub fn draw(game: &Hoppers) -> Drawing {
    let mut shapes = Vec::new();
    for (cell, checker) in (0..).zip(game.cells()) {
        let at = centre(cell);
        shapes.push(Shape::Cell { at, blocked: false });
        shapes.extend(checker.map(|seat| Shape::piece(at, seat, LETTERS[seat.index()])));
        shapes.push(Shape::label([at[0], 1.5], cell));
    }
    Drawing::new(game.cells().len() as f32, 2.0, shapes)
}
