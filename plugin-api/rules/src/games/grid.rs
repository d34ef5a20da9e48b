//! What the games on a grid share: the names of cells, rows of marks, and coordinates to draw.
#![allow(dead_code, reason = "each game uses a part, and a build may hold one game alone")]

use std::fmt::{self, Display, Write};

use crate::{
    Seat,
    drawing::{Point, Shape},
    text::{Cause, quote},
};

/// The letter of each seat's pieces.
pub const LETTERS: [char; 2] = ['x', 'o'];

/// A cell such as `c5`. Both parts count from 0 at the top left, which is `a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column, which is named by a letter.
    pub column: u8,
    /// The row, which is named by a number.
    pub row: u8,
}

impl Cell {
    /// Codes count cells as if each row had this many.
    const STRIDE: u8 = 32;
    /// The first code that stands for no cell.
    pub(super) const CODES: u32 = 1024;

    /// Each cell of a square board, row by row.
    pub fn all(size: u8) -> impl Iterator<Item = Cell> {
        (0..size).flat_map(move |row| (0..size).map(move |column| Cell { column, row }))
    }

    pub(super) fn parse(text: &str) -> Option<Cell> {
        let (letter, number) = text.split_at_checked(1)?;
        let column = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
        let row = number.parse::<u8>().ok()?.checked_sub(1)?;
        (column < 26 && row < Cell::STRIDE).then_some(Cell { column, row })
    }

    pub(super) fn code(self) -> u32 {
        u32::from(self.row) * u32::from(Cell::STRIDE) + u32::from(self.column)
    }

    pub(super) fn from_code(code: u32) -> Option<Cell> {
        let stride = u32::from(Cell::STRIDE);
        let cell = Cell { column: (code % stride) as u8, row: (code / stride) as u8 };
        (code < Cell::CODES).then_some(cell)
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char((b'a' + self.column).into())?;
        (self.row + 1).fmt(f)
    }
}

/// A cell's owner as a letter, or `.` for none.
pub fn mark(owner: Option<Seat>) -> char {
    owner.map_or('.', |seat| LETTERS[seat.index()])
}

/// The rows of a square board from the top, with a [`mark`] for each cell.
pub fn rows(size: u8, owner: impl Fn(Cell) -> Option<Seat>) -> Vec<String> {
    let row = |row| (0..size).map(|column| mark(owner(Cell { column, row }))).collect();
    (0..size).map(row).collect()
}

/// Reads `x` or `o`, or else `b` or `w` for the colour that moves first or second.
pub fn read_side(text: &str) -> Result<Seat, Cause> {
    match text {
        "x" | "X" | "b" | "B" | "*" => Ok(Seat(0)),
        "o" | "O" | "w" | "W" => Ok(Seat(1)),
        _ => Err(format!("the side to move is {}, not x or o", quote(text)).into()),
    }
}

/// Reads the owners of `count` cells, row by row, and the side to move if one follows them.
/// Spaces, line breaks, `/` and `|` may part the cells.
pub fn read_cells(text: &str, count: usize) -> Result<(Vec<Option<Seat>>, Option<Seat>), Cause> {
    let mut cells = Vec::new();
    for mark in text.chars().filter(|&mark| !mark.is_whitespace() && !"/|".contains(mark)) {
        let owner = match mark {
            '.' | '-' | '_' => Ok(None),
            _ => read_side(mark.encode_utf8(&mut [0; 4])).map(Some),
        };
        cells.push(owner.map_err(|_| format!("{mark:?} is not x, o or an empty cell"))?);
    }
    let has_side = cells.len() == count + 1 && cells[count].is_some();
    let side = if has_side { cells.pop().flatten() } else { None };
    if cells.len() != count {
        return Err(format!("it has {} cells, not {count}", cells.len()).into());
    }
    Ok((cells, side))
}

/// The centre of a cell, on a board with a margin of one unit at the left.
pub fn centre(column: u8, row_from_top: u8) -> Point {
    [f32::from(column) + 1.5, f32::from(row_from_top) + 0.5]
}

/// The letters of the columns below a square board, and the numbers of its rows at the left.
pub fn coordinates(numbers_from_top: impl ExactSizeIterator<Item = u8>) -> Vec<Shape> {
    let size = numbers_from_top.len() as u8;
    let mut labels = Vec::new();
    for (line, number) in (0..).zip(numbers_from_top) {
        labels.push(Shape::label([0.5, f32::from(line) + 0.5], number));
        labels.push(Shape::label(centre(line, size), char::from(b'a' + line)));
    }
    labels
}
