//! The board as shapes, over the numbers of its columns.

use super::Connect4;
use crate::{
    Seat,
    drawing::{Drawing, Point, Shape},
    games::grid::LETTERS,
};

pub fn centre(game: &Connect4, column: u8, row: u8) -> Point {
    [f32::from(column) + 0.5, f32::from(game.rows - row) - 0.5]
}

pub fn draw(game: &Connect4) -> Drawing {
    let height = f32::from(game.rows);
    let mut shapes = Vec::new();
    for column in 0..game.columns {
        for row in 0..game.rows {
            let at = centre(game, column, row);
            let disc = |seat: Seat| Shape::piece(at, seat, LETTERS[seat.index()]);
            shapes.push(Shape::Cell { at, blocked: false });
            shapes.extend(game.owner(column, row).map(disc));
        }
        shapes.push(Shape::label([f32::from(column) + 0.5, height + 0.5], column + 1));
    }
    Drawing::new(game.columns.into(), height + 1.0, shapes)
}
