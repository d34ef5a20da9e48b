//! The Ataxx board as shapes, with ranks on the left and files below.

use super::{Board, Move, Square, Squares};
use crate::{
    Seat,
    drawing::{Drawing, Point, Shape},
};

fn centre(square: Square) -> Point {
    [f32::from(square.file()) + 1.5, 6.5 - f32::from(square.rank())]
}

/// The source and then the target, for each piece that can make the move.
pub fn from_each_source(board: &Board, step: Move) -> Vec<Vec<Point>> {
    let (sources, to) = match step {
        Move::Clone(to) => (to.neighbours() & board.ours(), to),
        Move::Jump { from, to } => (from.alone(), to),
        Move::Pass => return Vec::new(),
    };
    sources.into_iter().map(|from| vec![centre(from), centre(to)]).collect()
}

/// A clone can also be made by its target alone.
pub fn clicks(board: &Board, step: Move) -> Vec<Vec<Point>> {
    let mut ways = from_each_source(board, step);
    if let Move::Clone(to) = step {
        ways.push(vec![centre(to)]);
    }
    ways
}

pub fn draw(board: &Board) -> Drawing {
    let mut shapes = Vec::new();
    for square in Squares::ALL {
        let at = centre(square);
        shapes.push(Shape::Cell { at, blocked: board.gaps().contains(square) });
        if let Some(seat) = Seat::all(2).find(|&seat| board.pieces(seat).contains(square)) {
            shapes.push(Shape::piece(at, seat, ['x', 'o'][seat.index()]));
        }
    }
    for line in 0..7u8 {
        let file = char::from(b'a' + line);
        let rank = 7 - line;
        shapes.push(Shape::label([0.5, f32::from(line) + 0.5], rank));
        shapes.push(Shape::label([f32::from(line) + 1.5, 7.5], file));
    }
    Drawing::new(8.0, 8.0, shapes)
}
