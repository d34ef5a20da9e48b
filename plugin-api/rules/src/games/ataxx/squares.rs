//! Squares, and sets of them as bitboards.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use serde::{Deserialize, Serialize};

/// One of the 49 squares: a1 is 0, g1 is 6 and g7 is 48.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

/// A set of squares, one bit each. Iterating gives the squares from a1 up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Squares(pub(super) u64);

const FILE_A: u64 = 0x0408_1020_4081;
const FILE_G: u64 = FILE_A << 6;

/// For each square, those one step away and those two steps away. Padded, so that indexing by
/// a bit's position needs no bounds check.
static RINGS: [[Squares; 2]; 64] = {
    let mut rings = [[Squares::NONE; 2]; 64];
    let mut index = 0;
    while index < 49 {
        let near = Squares(1 << index).grown();
        rings[index] = [Squares(near.0 ^ (1 << index)), Squares(near.grown().0 ^ near.0)];
        index += 1;
    }
    rings
};

impl Square {
    /// The square at a file and rank, each from 0 to 6.
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < 7 && rank < 7 { Some(Square(rank * 7 + file)) } else { None }
    }

    /// The square with an index from 0 to 48.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Square> {
        if index < 49 { Some(Square(index as u8)) } else { None }
    }

    /// The index, from 0 to 48.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The column: 0 is a.
    pub const fn file(self) -> u8 {
        self.0 % 7
    }

    /// The row: 0 is rank 1, at the bottom.
    pub const fn rank(self) -> u8 {
        self.0 / 7
    }

    /// The set of this square alone.
    #[inline]
    pub const fn alone(self) -> Squares {
        Squares(1 << self.0)
    }

    /// The squares one step away, which a piece here clones to and captures on.
    #[inline]
    pub fn neighbours(self) -> Squares {
        RINGS[self.index() % 64][0]
    }

    /// The squares two steps away, which a piece here jumps to.
    #[inline]
    pub fn jumps(self) -> Squares {
        RINGS[self.index() % 64][1]
    }
}

impl Squares {
    /// No square.
    pub const NONE: Squares = Squares(0);
    /// The whole board.
    pub const ALL: Squares = Squares((1 << 49) - 1);

    /// The set with these bits; bits off the board are dropped.
    #[inline]
    pub const fn from_bits(bits: u64) -> Squares {
        Squares(bits & Squares::ALL.0)
    }

    /// The set as bits, by [`Square::index`].
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// How many squares the set has.
    #[inline]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether the set has no square.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has this square.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.alone().0 != 0
    }

    /// These squares and all their neighbours.
    #[inline]
    #[must_use]
    pub const fn grown(self) -> Squares {
        let row = self.0 | (self.0 & !FILE_G) << 1 | (self.0 & !FILE_A) >> 1;
        Squares::from_bits(row | row << 7 | row >> 7)
    }
}

/// The squares of a set, from a1 up.
#[derive(Clone, Debug)]
pub struct SquaresIter(u64);

impl IntoIterator for Squares {
    type Item = Square;
    type IntoIter = SquaresIter;

    #[inline]
    fn into_iter(self) -> SquaresIter {
        SquaresIter(self.0)
    }
}

impl Iterator for SquaresIter {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let lowest = std::num::NonZeroU64::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(Square(lowest as u8))
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident) => {
        impl $operator for Squares {
            type Output = Squares;

            #[inline]
            fn $method(self, other: Squares) -> Squares {
                Squares(self.0.$method(other.0))
            }
        }
    };
}

set_operator!(BitAnd, bitand);
set_operator!(BitOr, bitor);
set_operator!(BitXor, bitxor);

impl Not for Squares {
    type Output = Squares;

    #[inline]
    fn not(self) -> Squares {
        Squares::from_bits(!self.0)
    }
}
