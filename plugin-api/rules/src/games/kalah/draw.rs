//! The two rows as shapes, with seat 0's below. Each pit shows its seeds, and its number beside it.

use super::Kalah;
use crate::{
    Seat,
    drawing::{Drawing, Point, Shape},
};

const MIDDLE: f32 = 2.0;

/// The centre of a pit, or of the store that follows the last.
pub fn centre(game: &Kalah, seat: Seat, pit: u8) -> Point {
    let along = f32::from(pit) + 1.5;
    if seat == Seat(0) {
        [along, MIDDLE + 0.5]
    } else {
        [f32::from(game.pits) + 2.0 - along, MIDDLE - 0.5]
    }
}

pub fn draw(game: &Kalah) -> Drawing {
    let mut shapes = Vec::new();
    for seat in Seat::all(2) {
        for pit in 0..=game.pits {
            let at = centre(game, seat, pit);
            let beside = [at[0], MIDDLE + 2.5 * (at[1] - MIDDLE)];
            let seeds = game.seeds[seat.index()][usize::from(pit)];
            if pit == game.pits {
                shapes.push(Shape::Cell { at, blocked: false });
                shapes.push(Shape::Piece { at: beside, seat, letter: seat.letter(), radius: 0.2 });
            } else {
                shapes.push(Shape::Spot { at, radius: 0.44 });
                shapes.push(Shape::Label { at: beside, text: format!("({})", pit + 1), size: 0.2 });
            }
            shapes.push(Shape::Label { at, text: seeds.to_string(), size: 0.42 });
        }
    }
    Drawing { characters: [5.0, 1.0], ..Drawing::new(f32::from(game.pits) + 2.0, 4.0, shapes) }
}
