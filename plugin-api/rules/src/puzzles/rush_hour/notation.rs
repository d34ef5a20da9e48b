//! A board as its cells by rows: `o` is empty, `x` a wall, `A` the red car, and any other letter
//! or digit another car. A move is a car's label and a signed distance, such as `B-2`.

use std::{collections::BTreeMap, fmt, str::FromStr};

use super::{Board, Car, MAX_SIZE, Move};

/// The labels that cars get in order. `O` and `X` would be taken for a gap and a wall.
pub const LABELS: &[u8; super::MAX_CARS] = b"ABCDEFGHIJKLMNPQRSTUVWYZ12345678";

/// Why some cars or cells are no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The side is out of range.
    #[error("a board has 2 to {MAX_SIZE} cells along a side, and this one has {0}")]
    Size(usize),
    /// The number of cells is no square.
    #[error("{0} cells make no square board; 6 by 6 takes 36")]
    NotSquare(usize),
    /// A character, at this index, stands for nothing.
    #[error("{1:?} is no cell: use o or . for a gap, x for a wall, and a letter for a car")]
    Cell(usize, char),
    /// The cells of a label, of which the last is at this index, are no car.
    #[error("the cells marked {1} are no car: a car is 2 or more in one unbroken line")]
    Shape(usize, char),
    /// No car is the red one.
    #[error("there is no red car")]
    NoRedCar,
    /// The car with this index is too short, or sticks out.
    #[error("car {} must be at least 2 long and lie inside the board", .0 + 1)]
    Misfit(usize),
    /// The car with this index lies on another, or else on a wall.
    #[error("car {} overlaps {}", .0 + 1, .1.map_or("a wall".into(), |car| format!("car {}", car + 1)))]
    Overlap(usize, Option<usize>),
}

impl Board {
    /// Reads cells among which `red` marks the red car. Each car keeps its label.
    pub fn parse(cells: &str, red: char) -> Result<Board, BoardError> {
        let count = cells.chars().count();
        let size = count.isqrt();
        if size * size != count {
            return Err(BoardError::NotSquare(count));
        }
        if size > MAX_SIZE.into() {
            return Err(BoardError::Size(size));
        }
        let mut walls = 0;
        let mut found = BTreeMap::<(u8, char), (Car, usize)>::new();
        // The red car, then letters, then digits: the order of `LABELS`.
        let key = |label: char| (u8::from(label != red) << u8::from(label.is_ascii_digit()), label);
        for (index, label) in cells.chars().enumerate() {
            let row = (index / size) as u8;
            let column = (index % size) as u8;
            match label {
                'o' | '.' => {}
                'x' => walls |= 1 << (8 * row + column),
                _ if !label.is_ascii_alphanumeric() => return Err(BoardError::Cell(index, label)),
                _ => {
                    let first = Car { row, column, length: 0, horizontal: true };
                    let (car, _) = found.entry(key(label)).or_insert((first, index));
                    *car = extended(*car, row, column).ok_or(BoardError::Shape(index, label))?;
                }
            }
        }
        if let Some(((_, label), (_, index))) = found.iter().find(|(_, (car, _))| car.length < 2) {
            return Err(BoardError::Shape(*index, *label));
        }
        if !found.contains_key(&key(red)) {
            return Err(BoardError::NoRedCar);
        }
        let cars: Vec<Car> = found.values().map(|&(car, _)| car).collect();
        let mut board = Board::new(size as u8, walls, &cars)?;
        board.labels.iter_mut().zip(found.keys()).for_each(|(own, key)| *own = key.1 as u8);
        Ok(board)
    }

    /// The character that marks a car.
    pub fn label(&self, car: usize) -> char {
        self.labels[car].into()
    }

    /// A move as text.
    pub fn move_text(&self, step: Move) -> String {
        format!("{}{:+}", self.label(step.car.into()), step.distance)
    }

    /// The rows as a person would draw them, with the cars' own labels and an arrow at the exit.
    pub fn grid(&self) -> Vec<String> {
        let cells = self.cells(&self.labels, b'.');
        let red = self.red();
        let spaced = |row: &[u8]| row.iter().map(|&cell| format!("{} ", cell as char)).collect();
        let mut rows: Vec<String> = cells.chunks(self.size.into()).map(spaced).collect();
        if red.horizontal {
            rows[usize::from(red.row)].push('>')
        } else {
            rows.push(format!("{}v", "  ".repeat(red.column.into())))
        }
        rows.iter().map(|row| row.trim_end().into()).collect()
    }

    fn cells(&self, labels: &[u8], gap: u8) -> Vec<u8> {
        let mut cells = [gap; 64];
        let cars = self.cars().iter().map(|car| car.cells()).zip(labels.iter().copied());
        for (mut bits, label) in cars.chain([(self.walls, b'x')]) {
            while bits != 0 {
                cells[bits.trailing_zeros() as usize] = label;
                bits &= bits - 1;
            }
        }
        let size = self.size.into();
        cells.chunks(8).take(size).flat_map(|row| &row[..size]).copied().collect()
    }
}

/// The car with one more cell, if that cell continues it.
fn extended(car: Car, row: u8, column: u8) -> Option<Car> {
    let horizontal = if car.length < 2 { row == car.row } else { car.horizontal };
    let next = Car { horizontal, ..car };
    let next = next.at(next.offset() + car.length);
    ((next.row, next.column) == (row, column)).then_some(Car {
        length: car.length + 1,
        horizontal,
        ..car
    })
}

/// The cells on one line. The cars are labelled afresh, so that the red one is `A`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.cells(LABELS, b'o')))
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(cells: &str) -> Result<Board, BoardError> {
        Board::parse(cells, 'A')
    }
}
