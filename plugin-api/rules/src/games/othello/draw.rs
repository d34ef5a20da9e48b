//! The board as shapes, with row 1 at the top.

use super::{Cell, Othello};
use crate::{
    drawing::{Drawing, Shape},
    games::grid::{self, LETTERS},
};

pub fn draw(game: &Othello) -> Drawing {
    let mut shapes = grid::coordinates(1..game.size + 1);
    for cell in Cell::all(game.size) {
        let at = grid::centre(cell.column, cell.row);
        shapes.push(Shape::Cell { at, blocked: false });
        shapes.extend(game.owner(cell).map(|seat| Shape::piece(at, seat, LETTERS[seat.index()])));
    }
    let side = f32::from(game.size) + 1.0;
    Drawing::new(side, side, shapes)
}
