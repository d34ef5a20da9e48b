//! The board, with each free cell's shapes kept up to date as marks come and go.

use hotbout_api::{
    Rng, Seat,
    games::tictactoe::{MAX_SIZE, TicTacToe},
};

use super::{
    cell::{Cell, bits},
    outlook::Outlook,
    shape::{Shape, Shapes, Sum, Threat},
};

const CELLS: usize = MAX_SIZE * MAX_SIZE;
/// From a cell to the next along each of the four lines.
const STRIDES: [usize; 4] = [1, MAX_SIZE, MAX_SIZE + 1, MAX_SIZE - 1];

/// What each side would make on one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Prospect {
    shapes: [[Shape; 2]; 4],
    sums: [Sum; 2],
}

/// Sides are 0 for the one that moves at the root, and 1 for the other.
pub struct Grid {
    size: usize,
    line: usize,
    shapes: Shapes,
    /// For each direction and line, the cells that each side holds or could take.
    usable: [[[u32; 2]; 2 * MAX_SIZE]; 4],
    prospects: Box<[Prospect; CELLS]>,
    outlooks: [Outlook; 2],
    /// The prospects that marks have replaced, to put back.
    replaced: Vec<(Cell, Prospect)>,
    /// The marks made, each with the length of `replaced` before it.
    marks: Vec<(Cell, usize)>,
    /// The outlooks before each mark. Copying them is quicker than working back.
    earlier: Vec<[Outlook; 2]>,
    pub mover: usize,
    pub free: usize,
    pub key: u64,
}

impl Grid {
    pub fn new(game: &TicTacToe, mover: Seat) -> Grid {
        let size = game.size();
        let line = game.line();
        let mut grid = Grid {
            size,
            line,
            shapes: Shapes::new(line),
            usable: [[[0; 2]; 2 * MAX_SIZE]; 4],
            prospects: Box::new([Prospect::default(); CELLS]),
            outlooks: [Outlook::EMPTY; 2],
            replaced: Vec::new(),
            marks: Vec::new(),
            earlier: Vec::new(),
            mover: 0,
            free: 0,
            key: 0,
        };
        let mut free = Vec::new();
        for cell in (0..size).flat_map(|row| row * MAX_SIZE..row * MAX_SIZE + size) {
            match game.mark(cell / MAX_SIZE, cell % MAX_SIZE).map(|seat| usize::from(seat != mover))
            {
                Some(side) => {
                    grid.toggle_usable(cell, side);
                    grid.key ^= key_of(cell, side);
                }
                None => {
                    (0..2).for_each(|side| grid.toggle_usable(cell, side));
                    free.push(cell);
                }
            }
        }
        grid.free = free.len();
        for cell in free {
            grid.outlooks.iter_mut().for_each(|outlook| outlook.add(cell, Sum::default()));
            (0..4).for_each(|direction| grid.refresh(cell, direction));
        }
        grid.outlooks.iter_mut().for_each(Outlook::tidy);
        grid
    }

    /// Marks a free cell for the side to move.
    pub fn play(&mut self, cell: Cell) {
        self.marks.push((cell, self.replaced.len()));
        self.earlier.extend_from_slice(std::slice::from_ref(&self.outlooks));
        for (outlook, sum) in self.outlooks.iter_mut().zip(self.prospects[cell % CELLS].sums) {
            outlook.remove(cell, sum);
        }
        self.toggle_usable(cell, 1 - self.mover);
        for (direction, stride) in STRIDES.into_iter().enumerate() {
            let [first, second] = self.around(cell, direction);
            for offset in bits(first & second) {
                self.refresh(cell + offset * stride - (self.line - 1) * stride, direction);
            }
        }
        self.key ^= key_of(cell, self.mover);
        self.mover = 1 - self.mover;
        self.free -= 1;
    }

    /// Takes back the last mark.
    pub fn undo(&mut self) {
        let (cell, kept) = self.marks.pop().expect("a mark was made");
        self.mover = 1 - self.mover;
        self.free += 1;
        self.key ^= key_of(cell, self.mover);
        for (changed, prospect) in self.replaced.drain(kept..) {
            self.prospects[changed % CELLS] = prospect;
        }
        self.outlooks = self.earlier[self.marks.len()];
        self.earlier.truncate(self.marks.len());
        self.toggle_usable(cell, 1 - self.mover);
    }

    /// How many free cells give `side` exactly this threat.
    #[inline]
    pub fn threats(&self, side: usize, threat: Threat) -> u32 {
        self.outlooks[side].counts[threat as usize]
    }

    /// The first free cell that gives `side` exactly this threat.
    #[inline]
    pub fn find(&self, side: usize, threat: Threat) -> Option<Cell> {
        if self.threats(side, threat) == 0 {
            return None;
        }
        self.cells(|row| self.outlooks[side].cells[threat as usize][row]).next()
    }

    /// The free cells that give `side` at least this threat.
    #[inline]
    pub fn at_least(&self, side: usize, threat: Threat) -> impl Iterator<Item = Cell> {
        let sets = &self.outlooks[side].cells[threat as usize..];
        self.cells(move |row| sets.iter().fold(0, |any, rows| any | rows[row]))
    }

    /// The free cells within two steps of a mark; all free cells if there is no mark.
    pub fn nearby(&self) -> impl Iterator<Item = Cell> {
        let free = |row: usize| self.usable[0][row][0] & self.usable[0][row][1];
        let taken = move |row: usize| self.usable[0][row][0] ^ self.usable[0][row][1];
        self.cells(move |row| {
            let near = (row.saturating_sub(2)..row + 3).fold(0, |any, row| any | taken(row));
            let near = near | near << 1 | near << 2 | near >> 1 | near >> 2;
            free(row) & if self.is_blank() { u32::MAX } else { near }
        })
    }

    pub fn is_blank(&self) -> bool {
        self.free == self.size * self.size
    }

    /// Whether one window could hold both cells.
    #[inline]
    pub fn are_aligned(&self, one: Cell, other: Cell) -> bool {
        let down = (one / MAX_SIZE).abs_diff(other / MAX_SIZE);
        let across = (one % MAX_SIZE).abs_diff(other % MAX_SIZE);
        (down == 0 || across == 0 || down == across) && down.max(across) < self.line
    }

    /// What `side` would make on a free cell.
    #[inline]
    pub fn sum(&self, side: usize, cell: Cell) -> Sum {
        self.prospects[cell % CELLS].sums[side]
    }

    /// The worth of all free cells to `side`. It is 0 once the side can make no line.
    #[inline]
    pub fn worth(&self, side: usize) -> i32 {
        self.outlooks[side].worth
    }

    /// A free cell's class for the mover, and for the other side.
    #[inline]
    pub fn classes(&self, cell: Cell) -> [usize; 2] {
        [self.mover, 1 - self.mover].map(|side| self.sum(side, cell).class())
    }

    /// As [`Outlook::census`].
    #[inline]
    pub fn census(&self, side: usize) -> impl Iterator<Item = (usize, u16)> {
        self.outlooks[side].census()
    }

    /// The mover's lead in worth, with more for each threat that it has at hand.
    #[inline]
    pub fn evaluation(&self) -> i32 {
        let ours = self.worth(self.mover);
        let theirs = self.worth(1 - self.mover);
        let threats = |threat| self.threats(self.mover, threat) as i32;
        let tempo = 85 + 52 * threats(Threat::OpenThree) + 30 * threats(Threat::Four);
        (ours + ours / 10 - theirs) / 32 + tempo
    }

    #[inline]
    fn cells(&self, in_row: impl Fn(usize) -> u32) -> impl Iterator<Item = Cell> {
        (0..self.size).flat_map(move |row| {
            bits(in_row(row).into()).map(move |column| row * MAX_SIZE + column)
        })
    }

    #[inline]
    fn toggle_usable(&mut self, cell: Cell, side: usize) {
        for direction in 0..4 {
            let (line, place) = locate(cell, direction);
            self.usable[direction][line][side] ^= 1 << place;
        }
    }

    /// Each side's usable cells among those that share a window with `cell`.
    #[inline]
    fn around(&self, cell: Cell, direction: usize) -> [u64; 2] {
        let (line, place) = locate(cell, direction);
        let reach = self.line - 1;
        self.usable[direction][line]
            .map(|cells| (u64::from(cells) << reach >> place) & ((2 << (2 * reach)) - 1))
    }

    #[inline(always)]
    fn refresh(&mut self, cell: Cell, direction: usize) {
        let shapes = self.shapes.both(self.around(cell, direction));
        let prospect = &mut self.prospects[cell % CELLS];
        self.replaced.push((cell, *prospect));
        let before = std::mem::replace(&mut prospect.shapes[direction], shapes);
        for side in (0..2).filter(|&side| before[side] != shapes[side]) {
            let outlook = &mut self.outlooks[side];
            let sum = &mut prospect.sums[side];
            outlook.remove(cell, *sum);
            *sum = self.shapes.replace(*sum, before[side], shapes[side]);
            outlook.add(cell, *sum);
        }
    }
}

/// The line that runs through a cell in a direction, and the cell's place on it.
#[inline]
fn locate(cell: Cell, direction: usize) -> (usize, usize) {
    let row = cell / MAX_SIZE % MAX_SIZE;
    let column = cell % MAX_SIZE;
    [(row, column), (column, row), (column + MAX_SIZE - row, row), (row + column, row)][direction]
}

#[inline]
fn key_of(cell: Cell, side: usize) -> u64 {
    Rng::new((2 * cell + side) as u64).bits()
}

#[cfg(test)]
mod tests {
    use hotbout_api::{Game, GameSpec, Status};

    use super::*;

    #[test]
    fn updates_agree_with_a_fresh_grid_and_with_the_rules() {
        let mut rng = Rng::new(3);
        for (size, line) in [(3, 3), (6, 2), (8, 4), (11, 5), (12, 7), (32, 5), (32, 32)] {
            let spec = GameSpec::of::<TicTacToe>(&format!("k={size},line={line}")).unwrap();
            let mut game: TicTacToe = spec.typed(&"_".repeat(size * size)).unwrap();
            let mut grid = Grid::new(&game, Seat(0));
            let start = Grid::new(&game, Seat(0));
            while let (Status::ToMove(_), ..200) = (game.status(), grid.marks.len()) {
                let fresh = Grid::new(&game, Seat(0));
                assert_eq!(
                    (grid.key, grid.worth(0), grid.worth(1)),
                    (fresh.key, fresh.worth(0), fresh.worth(1))
                );
                let census = |grid: &Grid, side| -> Vec<_> {
                    grid.census(side).filter(|class| class.1 > 0).collect()
                };
                assert!((0..2).all(|side| census(&grid, side) == census(&fresh, side)), "{game}");
                let cell = |step| game.coordinates(step).0 * MAX_SIZE + game.coordinates(step).1;
                for seat in Seat::all(2) {
                    let wins = game
                        .legal_moves()
                        .into_iter()
                        .filter(|&step| game.completes_line(seat, step));
                    assert!(wins.map(cell).eq(grid.at_least(seat.index(), Threat::Win)), "{game}");
                }
                let step = rng.pick(&game.legal_moves()).unwrap();
                grid.play(cell(step));
                game.play(step);
            }
            (0..grid.marks.len()).for_each(|_| grid.undo());
            assert!(grid.prospects == start.prospects && grid.worth(1) == start.worth(1));
        }
    }
}
