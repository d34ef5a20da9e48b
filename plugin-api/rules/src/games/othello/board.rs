//! Sets of cells as bits, row by row.

use super::Cell;

/// The bits of a row: one more than the widest board, so that no line runs on into the next row.
const STRIDE: u8 = 11;
/// How far apart the bits of neighbours are: across, down, and on the two slants.
const DIRECTIONS: [u8; 4] = [1, STRIDE, STRIDE - 1, STRIDE + 1];
const GEOMETRIES: [Geometry; 4] =
    [Geometry::new(4), Geometry::new(6), Geometry::new(8), Geometry::new(10)];

#[inline]
pub const fn bit(cell: Cell) -> u128 {
    1 << (cell.row * STRIDE + cell.column)
}

pub fn cells(mut set: u128) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(Cell { column: index % STRIDE, row: index / STRIDE })
    })
}

pub fn neighbours(set: u128) -> u128 {
    DIRECTIONS.into_iter().fold(0, |near, stride| near | (set << stride) | (set >> stride))
}

/// The unbroken lines of `theirs` that start next to `from`, and the cells just past their ends.
#[inline(always)]
fn lines(from: u128, theirs: u128, step: impl Fn(u128) -> u128) -> (u128, u128) {
    let mut line = 0;
    let mut next = step(from) & theirs;
    while next != 0 {
        line |= next;
        next = step(next) & theirs;
    }
    (line, step(line) & !theirs)
}

/// Calls `visit` with what [`lines`] finds in each of the eight directions.
#[inline(always)]
fn each_direction(from: u128, theirs: u128, mut visit: impl FnMut((u128, u128))) {
    for stride in DIRECTIONS {
        visit(lines(from, theirs, |set| set << stride));
        visit(lines(from, theirs, |set| set >> stride));
    }
}

/// The discs that a new one turns over.
pub fn turned(placed: u128, ours: u128, theirs: u128) -> u128 {
    let mut turned = 0;
    each_direction(placed, theirs, |(line, end)| turned |= if end & ours == 0 { 0 } else { line });
    turned
}

/// What a board's size decides.
#[derive(Clone, Copy)]
pub struct Geometry {
    pub cells: u128,
    pub corners: u128,
}

impl Geometry {
    const fn new(size: u8) -> Geometry {
        let mut cells = 0;
        let mut row = 0;
        while row < size {
            cells |= ((1 << size) - 1) << (row * STRIDE);
            row += 1;
        }
        let top_corners = 1 | (1 << (size - 1));
        Geometry { cells, corners: top_corners | (top_corners << ((size - 1) * STRIDE)) }
    }

    #[inline]
    pub fn of(size: u8) -> Geometry {
        GEOMETRIES[usize::from(size / 2 - 2)]
    }

    /// The cells on which the owner of `ours` may play.
    pub fn targets(self, ours: u128, theirs: u128) -> u128 {
        let mut ends = 0;
        each_direction(ours, theirs, |(_, end)| ends |= end);
        ends & self.cells & !ours
    }
}
