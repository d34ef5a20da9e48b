//! A picture of a position as plain shapes, so that a viewer needs no code for any one game.

mod terminal;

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
    Piece { at: Point, seat: Seat, letter: char, radius: f32 },
    /// A few characters, such as a coordinate, `size` units high.
    Label { at: Point, text: String, size: f32 },
    /// A square card, one unit wide, on which paths are drawn.
    Tile { at: Point },
    /// A region with straight sides, filled with a light colour such as `#b7d7a8`.
    Polygon { corners: Vec<Point>, colour: &'static str },
    /// A cubic Bézier curve: start, two control points, end. A `seat` lends it its colour.
    Path { curve: [Point; 4], seat: Option<Seat> },
    /// A small, free place that a piece may take.
    Spot { at: Point, radius: f32 },
}

impl Shape {
    /// A piece that fills a cell.
    pub fn piece(at: Point, seat: Seat, letter: char) -> Shape {
        Shape::Piece { at, seat, letter, radius: 0.38 }
    }

    /// A label of the usual size.
    pub fn label(at: Point, text: impl ToString) -> Shape {
        Shape::Label { at, text: text.to_string(), size: 0.35 }
    }

    /// The centre, if the shape is placed by one.
    pub fn centre(&self) -> Option<Point> {
        match *self {
            Shape::Cell { at, .. }
            | Shape::Piece { at, .. }
            | Shape::Label { at, .. }
            | Shape::Tile { at }
            | Shape::Spot { at, .. } => Some(at),
            Shape::Polygon { .. } | Shape::Path { .. } => None,
        }
    }
}

/// The point a share `t` of the way along a [`Shape::Path`].
pub fn along(curve: &[Point; 4], t: f32) -> Point {
    let rest = 1.0 - t;
    let weights = [rest.powi(3), 3.0 * rest * rest * t, 3.0 * rest * t * t, t.powi(3)];
    [0, 1].map(|axis| curve.iter().zip(weights).map(|(point, weight)| point[axis] * weight).sum())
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
    /// The columns and lines that one unit takes in a terminal.
    #[serde(skip)]
    pub characters: [f32; 2],
}

impl Drawing {
    /// A drawing whose unit is three columns wide and one line high in a terminal.
    pub fn new(width: f32, height: f32, shapes: Vec<Shape>) -> Drawing {
        Drawing { width, height, shapes, characters: [3.0, 1.0] }
    }

    /// The picture in characters. Paths and outlines are Braille dots.
    pub fn to_text(&self) -> String {
        terminal::render(self)
    }
}
