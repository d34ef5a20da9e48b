//! A picture of a position as plain shapes, so that a viewer needs no code for any one game.

mod terminal;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::{Seat, text::escape_lines};

/// The width and the height of a character of [`Shape::Text`].
const CHARACTER: [f32; 2] = [0.3, 0.6];
/// The most characters on a line of text that is shown, and the most lines.
const MAX_TEXT: usize = 120;

/// A point, right and down from the top left corner. One unit is about one cell of a board.
pub type Point = [f32; 2];

/// One part of a [`Drawing`]. `at` is always the centre.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "shape", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described with their variants")]
pub enum Shape {
    /// A square of the board, one unit wide; a `blocked` one takes no piece.
    Cell { at: Point, blocked: bool },
    /// A square of a chequered board, one unit wide.
    Chequer { at: Point, dark: bool },
    /// A cell of a board of hexagons, one unit wide, with a corner at the top.
    Hexagon { at: Point },
    /// A seat's piece, with the letter that stands for it in text. A chess figure, such as `♞`, is
    /// drawn as itself.
    Piece { at: Point, seat: Seat, letter: char, radius: f32 },
    /// A few characters, such as a coordinate, `size` units high.
    Label { at: Point, text: String, size: f32 },
    /// A line of text in characters of one width. `at` is the middle of its left end.
    Text { at: Point, text: String },
    /// A square card, one unit wide, on which paths are drawn.
    Tile { at: Point },
    /// A region with straight sides, filled with a light colour such as `#b7d7a8`.
    Polygon { corners: Vec<Point>, colour: Cow<'static, str> },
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
            | Shape::Chequer { at, .. }
            | Shape::Hexagon { at }
            | Shape::Piece { at, .. }
            | Shape::Label { at, .. }
            | Shape::Tile { at }
            | Shape::Spot { at, .. } => Some(at),
            Shape::Polygon { .. } | Shape::Path { .. } | Shape::Text { .. } => None,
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    /// The width, in units.
    pub width: f32,
    /// The height, in units.
    pub height: f32,
    /// The shapes, the lowest first.
    pub shapes: Vec<Shape>,
    /// The columns and lines that one unit takes in a terminal.
    pub characters: [f32; 2],
}

impl Drawing {
    /// What is shown of a game with secrets to someone who has no seat.
    pub const HIDDEN: &str = "(shown once the game is over)";

    /// Lines of text as a picture, for a game that has no other. Long lines are broken.
    pub fn of_text(text: &str) -> Drawing {
        let mut lines: Vec<String> = Vec::new();
        for line in escape_lines(text).lines() {
            let characters: Vec<char> = line.chars().collect();
            lines.extend(characters.chunks(MAX_TEXT).map(String::from_iter));
            lines.extend(line.is_empty().then(String::new));
        }
        lines.truncate(MAX_TEXT);
        let [width, height] = CHARACTER;
        let columns = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let rows = lines.len();
        let shape = |(row, text)| Shape::Text { at: [0.0, (row as f32 + 0.5) * height], text };
        Drawing {
            // A short text is not to fill a screen.
            width: columns.max(32) as f32 * width,
            height: rows.max(1) as f32 * height,
            shapes: lines.into_iter().enumerate().map(shape).collect(),
            characters: CHARACTER.map(f32::recip),
        }
    }

    /// A drawing whose unit is three columns wide and one line high in a terminal.
    pub fn new(width: f32, height: f32, shapes: Vec<Shape>) -> Drawing {
        Drawing { width, height, shapes, characters: [3.0, 1.0] }
    }

    /// The picture in characters. Paths and outlines are Braille dots.
    pub fn to_text(&self) -> String {
        terminal::render(self)
    }
}
