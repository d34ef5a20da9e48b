//! A picture of a position as plain shapes, so that a viewer needs no code for any one game.

use serde::Serialize;

use crate::Seat;

/// A point, right and down from the top left corner. One unit is about one cell of a board.
pub type Point = [f32; 2];

/// One part of a [`Drawing`]. `at` is always the centre.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "shape", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described with their variants")]
pub enum Shape {
    /// A square of the board, one unit wide; a `blocked` one takes no piece.
    Cell { at: Point, blocked: bool },
    /// A seat's piece, with the letter that stands for it in text.
    Piece { at: Point, seat: Seat, letter: char },
    /// A few characters, such as a coordinate.
    Label { at: Point, text: String },
}

/// Shapes, painted in order.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Drawing {
    /// The width, in units.
    pub width: f32,
    /// The height, in units.
    pub height: f32,
    /// The shapes, the lowest first.
    pub shapes: Vec<Shape>,
}

impl Drawing {
    /// The picture in characters: a unit is one line high and three columns wide.
    pub fn to_text(&self) -> String {
        const COLUMNS: f32 = 3.0;
        let blank = vec![' '; (self.width * COLUMNS).ceil() as usize];
        let mut lines = vec![blank; self.height.ceil() as usize];
        for shape in &self.shapes {
            let ([x, y], text) = match shape {
                Shape::Cell { at, blocked } => (*at, if *blocked { "#" } else { "." }.into()),
                Shape::Piece { at, letter, .. } => (*at, letter.to_string()),
                Shape::Label { at, text } => (*at, text.clone()),
            };
            let first = ((x * COLUMNS) as usize).saturating_sub(text.chars().count() / 2);
            let line = lines.get_mut(y as usize).into_iter().flatten();
            line.skip(first).zip(text.chars()).for_each(|(place, c)| *place = c);
        }
        let lines = lines.into_iter().map(String::from_iter);
        lines.map(|line| format!("{}\n", line.trim_end())).collect()
    }
}
