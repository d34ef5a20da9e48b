//! Rush Hour: slide cars along their rows and columns until the red one reaches the exit.
//!
//! A slide of any length is one move. The exit is at the right end of the red car's row, or at the
//! foot of its column. Rows and columns count from 0, from the top left.

mod notation;

pub use notation::{BoardError, LABELS};

/// The most cells along a side.
pub const MAX_SIZE: u8 = 8;
/// The most cars on a board.
pub const MAX_CARS: usize = 32;

/// A car or a lorry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Car {
    /// The row of its top left cell.
    pub row: u8,
    /// The column of its top left cell.
    pub column: u8,
    /// The cells that it covers; at least 2.
    pub length: u8,
    /// Whether it slides along a row, and not along a column.
    pub horizontal: bool,
}

impl Car {
    /// The cells between it and the left or top edge: the coordinate that a slide changes.
    #[inline]
    pub fn offset(self) -> u8 {
        if self.horizontal { self.column } else { self.row }
    }

    /// The same car at another offset.
    #[inline]
    pub fn at(self, offset: u8) -> Car {
        if self.horizontal { Car { column: offset, ..self } } else { Car { row: offset, ..self } }
    }

    /// Its cells, as the bits `8 * row + column`.
    #[inline]
    pub fn cells(self) -> u64 {
        self.stretch(self.offset(), self.offset() + self.length)
    }

    /// The cells of its lane from the offset `start` up to, but not including, `end`.
    #[inline]
    pub fn stretch(self, start: u8, end: u8) -> u64 {
        let Some(spare) = (start < end).then(|| 8 - (end - start)) else { return 0 };
        let run =
            if self.horizontal { 0xff >> spare } else { 0x0101_0101_0101_0101 >> (8 * spare) };
        let first = self.at(start);
        run << (8 * first.row + first.column)
    }
}

/// One slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// An index into [`Board::cars`].
    pub car: u8,
    /// Cells to the right or down; negative for left or up.
    pub distance: i8,
}

/// The offsets of a board's cars and nothing else: the small state that a search stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement(u128);

impl Placement {
    /// The placement after a legal move.
    #[inline]
    pub fn after(self, step: Move) -> Placement {
        Placement(self.0.wrapping_add_signed(i128::from(step.distance) << (4 * step.car)))
    }

    /// The [offset](Car::offset) of one car.
    #[inline]
    pub fn offset(self, car: usize) -> u8 {
        (self.0 >> (4 * car)) as u8 & 0xf
    }
}

impl FromIterator<u8> for Placement {
    fn from_iter<I: IntoIterator<Item = u8>>(offsets: I) -> Placement {
        let shifted = |(car, offset)| u128::from(offset) << (4 * car);
        Placement(offsets.into_iter().enumerate().map(shifted).sum())
    }
}

/// A square board with its walls and cars.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: u8,
    count: u8,
    walls: u64,
    occupied: u64,
    cars: [Car; MAX_CARS],
    labels: [u8; MAX_CARS],
}

impl super::Puzzle for Board {
    const NAME: &'static str = "rush-hour";
}

impl Board {
    /// A board whose first car is the red one. `walls` are bits as in [`Car::cells`].
    pub fn new(size: u8, walls: u64, cars: &[Car]) -> Result<Board, BoardError> {
        if !(2..=MAX_SIZE).contains(&size) {
            return Err(BoardError::Size(size.into()));
        }
        if cars.is_empty() {
            return Err(BoardError::NoRedCar);
        }
        let unparked = [Car::default(); MAX_CARS];
        let mut board =
            Board { size, count: 0, walls, occupied: walls, cars: unparked, labels: *LABELS };
        for (index, &car) in cars.iter().enumerate() {
            let end = car.offset().saturating_add(car.length);
            if car.length < 2 || end > size || car.row.max(car.column) >= size {
                return Err(BoardError::Misfit(index));
            }
            if car.cells() & board.occupied != 0 {
                return Err(BoardError::Overlap(index, board.cars_on(car.cells()).next()));
            }
            board.cars[index] = car;
            board.count += 1;
            board.occupied |= car.cells();
        }
        Ok(board)
    }

    /// The cells along a side.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// The cars; the red one is first.
    #[inline]
    pub fn cars(&self) -> &[Car] {
        &self.cars[..self.count.into()]
    }

    /// The car that must get out.
    #[inline]
    pub fn red(&self) -> Car {
        self.cars[0]
    }

    /// The walls, as bits like those of [`Car::cells`].
    pub fn walls(&self) -> u64 {
        self.walls
    }

    /// The index of the car on a cell.
    pub fn car_at(&self, row: u8, column: u8) -> Option<usize> {
        (row.max(column) < self.size).then(|| self.cars_on(1 << (8 * row + column)).next())?
    }

    /// The indices of the cars that cover any of some cells.
    pub fn cars_on(&self, cells: u64) -> impl Iterator<Item = usize> {
        (0..self.cars().len()).filter(move |&car| self.cars[car].cells() & cells != 0)
    }

    /// The indices of the cars between the red car and the exit.
    pub fn blockers(&self) -> impl Iterator<Item = usize> {
        let red = self.red();
        self.cars_on(red.stretch(red.offset() + red.length, self.size))
    }

    /// Whether the red car is at the exit.
    pub fn is_solved(&self) -> bool {
        self.red().offset() + self.red().length == self.size
    }

    /// Calls `visit` with each legal move.
    #[inline]
    pub fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        for (index, car) in (0..).zip(self.cars()) {
            let is_free = |&cell: &u8| car.stretch(cell, cell + 1) & self.occupied == 0;
            let behind = (0..car.offset()).rev().take_while(is_free).count() as i8;
            let ahead = (car.offset() + car.length..self.size).take_while(is_free).count() as i8;
            (-behind..0).chain(1..=ahead).for_each(|distance| visit(Move { car: index, distance }));
        }
    }

    /// The legal moves.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.for_each_move(|step| moves.push(step));
        moves
    }

    /// The board after a legal move.
    pub fn after(&self, step: Move) -> Board {
        self.placed(self.placement().after(step))
    }

    /// Where the cars stand.
    pub fn placement(&self) -> Placement {
        self.cars().iter().map(|car| car.offset()).collect()
    }

    /// The same cars, in a placement that this board can reach.
    #[inline]
    pub fn placed(&self, placement: Placement) -> Board {
        let mut board = Board { occupied: self.walls, ..*self };
        for (index, car) in board.cars[..self.count.into()].iter_mut().enumerate() {
            *car = car.at(placement.offset(index));
            board.occupied |= car.cells();
        }
        board
    }
}
