//! The rhombus as shapes, with each seat's letter beside the sides that it must join.

use super::{Cell, Hex};
use crate::{
    Seat,
    drawing::{Drawing, Point, Shape},
    games::grid::LETTERS,
};

/// The distance between rows of hexagons that are one unit wide.
const ROW_HEIGHT: f32 = 0.866;
/// The rows and columns of margin: one for coordinates, and one for the marks of the sides.
const MARGIN: f32 = 2.0;

/// The point at a column and a row, which may be off the board.
fn point(column: f32, row: f32) -> Point {
    [column + row / 2.0 + MARGIN + 0.5, (row + MARGIN + 0.5) * ROW_HEIGHT]
}

pub fn centre(cell: Cell) -> Point {
    point(cell.column.into(), cell.row.into())
}

pub fn draw(game: &Hex) -> Drawing {
    let size = f32::from(game.size);
    let mut shapes = Vec::new();
    for cell in Cell::all(game.size) {
        let at = centre(cell);
        shapes.push(Shape::Hexagon { at });
        shapes.extend(game.owner(cell).map(|seat| Shape::piece(at, seat, LETTERS[seat.index()])));
    }
    for line in 0..game.size {
        shapes.push(Shape::label(point(line.into(), -1.0), char::from(b'a' + line)));
        shapes.push(Shape::label(point(-1.0, line.into()), line + 1));
    }
    let middle = (size - 1.0) / 2.0;
    let sides = [
        (Seat(0), point(middle, -2.0)),
        (Seat(0), point(middle, size)),
        (Seat(1), point(-2.0, middle.floor())),
        (Seat(1), point(size, middle.floor())),
    ];
    for (seat, at) in sides {
        let letter = LETTERS[seat.index()].to_ascii_uppercase();
        shapes.push(Shape::Piece { at, seat, letter, radius: 0.26 });
    }
    Drawing {
        characters: [4.0, 1.0 / ROW_HEIGHT],
        ..Drawing::new(1.5 * size + MARGIN + 1.0, (size + MARGIN + 1.0) * ROW_HEIGHT, shapes)
    }
}
