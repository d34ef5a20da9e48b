//! A set of cells, with a word of bits for each row.

use serde::{Deserialize, Serialize};

use super::{Cell, MAX_SIZE};
use crate::Seat;

const ROWS: usize = MAX_SIZE as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellSet([u32; ROWS]);

impl CellSet {
    pub const NONE: CellSet = CellSet([0; ROWS]);

    pub fn of(cell: Cell) -> CellSet {
        let mut set = CellSet::NONE;
        set.insert(cell);
        set
    }

    /// The same columns in each row of a board.
    fn columns(size: u8, columns: u32) -> CellSet {
        let mut set = CellSet::NONE;
        set.0[..size.into()].fill(columns);
        set
    }

    pub fn board(size: u8) -> CellSet {
        CellSet::columns(size, (1 << size) - 1)
    }

    /// The two sides that a seat must join.
    pub fn sides(size: u8, seat: Seat) -> [CellSet; 2] {
        let row = |row: u8| {
            let mut set = CellSet::NONE;
            set.0[usize::from(row)] = (1 << size) - 1;
            set
        };
        let column = |column: u8| CellSet::columns(size, 1 << column);
        if seat == Seat(0) { [0, size - 1].map(row) } else { [0, size - 1].map(column) }
    }

    pub fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell.row)] |= 1 << cell.column;
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell.row)] & (1 << cell.column) != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, row| all | row) == 0
    }

    pub fn len(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..).zip(self.0).flat_map(|(row, mut columns)| {
            std::iter::from_fn(move || {
                let column = (columns != 0).then(|| columns.trailing_zeros() as u8)?;
                columns &= columns - 1;
                Some(Cell { column, row })
            })
        })
    }

    #[inline]
    pub fn and(self, other: CellSet) -> CellSet {
        CellSet(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }

    #[inline]
    pub fn or(self, other: CellSet) -> CellSet {
        CellSet(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }

    #[inline]
    pub fn without(self, other: CellSet) -> CellSet {
        CellSet(std::array::from_fn(|row| self.0[row] & !other.0[row]))
    }

    /// These cells and all next to them, which may be off the board. Each row lies half a cell to
    /// the right of the one above.
    #[inline]
    pub fn with_neighbours(self) -> CellSet {
        let mut near = self.0.map(|row| row | (row << 1) | (row >> 1));
        for row in 1..ROWS {
            near[row] |= self.0[row - 1] | (self.0[row - 1] >> 1);
            near[row - 1] |= self.0[row] | (self.0[row] << 1);
        }
        CellSet(near)
    }

    /// These cells, and all of `stones` that are joined to them.
    pub fn spread_through(mut self, stones: CellSet) -> CellSet {
        loop {
            let fresh = self.with_neighbours().and(stones).without(self);
            if fresh.is_empty() {
                return self;
            }
            self = self.or(fresh);
        }
    }
}
