//! The board as the side to move sees it, and moves as small numbers.

use hotbout_api::games::ataxx::{Board, Move, Square, Squares};

pub const ALL: u64 = Squares::ALL.bits();

/// For each square, those one step away and those two steps away; none for a pass.
static RINGS: [[u64; 2]; 64] = {
    let mut rings = [[0; 2]; 64];
    let mut square = 0;
    while square < 49 {
        let near = grown(1 << square);
        rings[square] = [near ^ 1 << square, grown(near) ^ near];
        square += 1;
    }
    rings
};

#[inline(always)]
pub const fn grown(squares: u64) -> u64 {
    Squares::from_bits(squares).grown().bits()
}

#[inline(always)]
pub fn neighbours(square: usize) -> u64 {
    RINGS[square % 64][0]
}

#[inline(always)]
pub fn jumps(square: usize) -> u64 {
    RINGS[square % 64][1]
}

/// The squares of a set, from a1 up.
#[inline(always)]
pub fn each(squares: u64) -> impl Iterator<Item = usize> {
    Squares::from_bits(squares).into_iter().map(Square::index)
}

/// A move in 12 bits: 64 × from + to, with from = to for a clone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step(pub u16);

impl Step {
    pub const BITS: u32 = 12;
    pub const PASS: Step = Step(63 * 64 + 63);

    #[inline(always)]
    pub fn new(from: usize, to: usize) -> Step {
        Step((from * 64 + to) as u16)
    }

    /// The step in the low bits of a number.
    #[inline(always)]
    pub fn unpack(bits: u64) -> Step {
        Step(bits as u16 % (1 << Step::BITS))
    }

    #[inline(always)]
    pub fn from(self) -> usize {
        usize::from(self.0) / 64 % 64
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        usize::from(self.0) % 64
    }

    pub fn to_move(self) -> Move {
        match (Square::from_index(self.from()), Square::from_index(self.to())) {
            (Some(from), Some(to)) if from == to => Move::Clone(to),
            (Some(from), Some(to)) => Move::Jump { from, to },
            _ => Move::Pass,
        }
    }
}

/// A board without colours: `ours` are the pieces of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub ours: u64,
    pub theirs: u64,
    pub empty: u64,
    /// Half-moves since the last clone.
    pub halfmove: u32,
}

impl Position {
    pub fn of(board: &Board) -> Position {
        let ours = board.ours().bits();
        let theirs = board.theirs().bits();
        Position { ours, theirs, empty: board.empty().bits(), halfmove: board.halfmove().into() }
    }

    #[inline(always)]
    pub fn lead(&self) -> i32 {
        self.ours.count_ones() as i32 - self.theirs.count_ones() as i32
    }

    #[inline(always)]
    pub fn is_settled(&self) -> bool {
        let stuck = grown(grown(self.ours | self.theirs)) & self.empty == 0;
        self.ours == 0 || self.theirs == 0 || stuck
    }

    /// The free squares that the mover can clone or jump to.
    #[inline(always)]
    pub fn reach(&self) -> u64 {
        grown(grown(self.ours)) & self.empty
    }

    /// Whether `step` is a legal clone or jump.
    #[inline(always)]
    pub fn allows(&self, step: Step) -> bool {
        let from = step.from();
        let to = step.to();
        let sources = if from == to { neighbours(to) } else { jumps(to) & 1 << from };
        self.empty >> to & 1 == 1 && sources & self.ours != 0
    }

    #[inline(always)]
    pub fn after(&self, step: Step) -> Position {
        let moved = (1 << step.from() | 1 << step.to()) & ALL;
        let flipped = neighbours(step.to()) & self.theirs;
        Position {
            ours: self.theirs ^ flipped,
            theirs: self.ours ^ moved ^ flipped,
            empty: self.empty ^ moved,
            halfmove: if moved.is_power_of_two() { 0 } else { self.halfmove + 1 },
        }
    }

    /// A hash of the pieces. The gaps never change within a game.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let fold = |bits: u64, odd: u64| {
            let product = u128::from(bits) * u128::from(odd);
            product as u64 ^ (product >> 64) as u64
        };
        let ours = fold(self.ours, 0x9e37_79b9_7f4a_7c15);
        fold(ours ^ self.theirs.rotate_left(13), 0xbf58_476d_1ce4_e5b9)
    }
}
