//! The pile as a row of matches, under its count.

use super::Nim;
use crate::drawing::{Drawing, Shape};

/// A larger pile shows only this many.
const SHOWN: u32 = 30;

pub fn draw(game: &Nim) -> Drawing {
    let noun = if game.pile == 1 { "match" } else { "matches" };
    let mut shapes = vec![Shape::label([5.5, 0.5], format!("{} {noun}", game.pile))];
    for index in 0..game.pile.min(SHOWN) {
        let x = (index as f32 + 1.5) / 3.0;
        let top = [x, 1.1];
        let foot = [x, 2.9];
        shapes.push(Shape::Path { curve: [top, top, foot, foot], seat: None });
    }
    if game.pile > SHOWN {
        shapes.push(Shape::label([11.0, 2.5], "..."));
    }
    Drawing::new(12.0, 3.0, shapes)
}
