//! The board: the tiles laid, the marks on its edge, and where paths lead.

use serde::{Deserialize, Serialize};

use super::Tile;

/// A port of a cell, as the way into that cell. Rows and columns count from 0 at the top left;
/// one beyond the edge is -1 or the board's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    /// The cell's row.
    pub row: i8,
    /// The cell's column.
    pub column: i8,
    /// The port, from 0 to 7 clockwise from the left of the top side.
    pub port: u8,
}

impl Place {
    /// The way into the next cell, after crossing this one on `tile`.
    #[inline]
    pub fn across(self, tile: Tile) -> Place {
        const SIDES: [(i8, i8); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
        const FACING: [u8; 8] = [5, 4, 7, 6, 1, 0, 3, 2];
        let exit = usize::from(tile.exit(self.port));
        let (down, right) = SIDES[exit / 2];
        Place { row: self.row + down, column: self.column + right, port: FACING[exit] }
    }

    /// Whether both are ports of one cell.
    #[inline]
    pub fn shares_cell(self, other: Place) -> bool {
        (self.row, self.column) == (other.row, other.column)
    }
}

/// A square of cells, each empty or holding a tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub(super) size: u8,
    /// Row by row.
    pub(super) cells: Vec<Option<Tile>>,
}

impl Board {
    pub(super) fn empty(size: u8) -> Board {
        Board { size, cells: vec![None; usize::from(size).pow(2)] }
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// The cells, a row at a time from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Option<Tile>]> {
        self.cells.chunks(self.size())
    }

    /// How many tiles have been laid.
    pub fn laid(&self) -> usize {
        self.cells.iter().flatten().count()
    }

    /// Whether a place is on the board.
    #[inline]
    pub fn contains(&self, place: Place) -> bool {
        self.index(place).is_some()
    }

    /// The tile that a place leads onto, if one is there.
    #[inline]
    pub fn tile(&self, place: Place) -> Option<Tile> {
        self.cells[self.index(place)?]
    }

    /// The number of marks on the edge.
    pub fn marks(&self) -> u8 {
        8 * self.size
    }

    /// Where a stone on a mark enters. Marks count clockwise from the left of the top side.
    pub fn entrance(&self, mark: u8) -> Place {
        let side = mark / (2 * self.size);
        let offset = mark % (2 * self.size);
        let along = (offset / 2) as i8;
        let last = self.size as i8 - 1;
        let (row, column) = match side {
            0 => (0, along),
            1 => (along, last),
            2 => (last, last - along),
            _ => (last - along, 0),
        };
        Place { row, column, port: 2 * side + offset % 2 }
    }

    /// Each place on the path from `start`, up to an empty cell or the first beyond the edge.
    /// A path that began at the edge cannot be a loop.
    pub fn path(&self, start: Place) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(start), |&place| Some(place.across(self.tile(place)?)))
    }

    /// Where a stone at `start` would stop if `tile` were laid on the empty cell of `cell`.
    #[inline]
    pub fn destination(&self, start: Place, cell: Place, tile: Tile) -> Place {
        let mut place = start;
        while let Some(next) = if place.shares_cell(cell) { Some(tile) } else { self.tile(place) } {
            place = place.across(next);
        }
        place
    }

    pub(super) fn lay(&mut self, cell: Place, tile: Tile) {
        let index = self.index(cell).expect("a stone in play faces a cell");
        self.cells[index] = Some(tile);
    }

    #[inline]
    fn index(&self, place: Place) -> Option<usize> {
        let row = place.row as u8;
        let column = place.column as u8;
        (row < self.size && column < self.size)
            .then(|| usize::from(row) * self.size() + usize::from(column))
    }
}
