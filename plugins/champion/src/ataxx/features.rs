//! What the network sees: the 36 windows of 2×2 squares, and a summary of the captures at hand.

use hotbout_api::games::ataxx::Board;

use super::position::{ALL, Position, grown};

/// A bit for the lower left square of each window.
pub const WINDOWS: u64 = 0x3f * 0x0008_1020_4081;
/// The squares of the window at a1.
pub const WINDOW: u64 = 0b1_1000_0011;
/// Four squares, each free, ours, theirs or a gap.
pub const PATTERNS: usize = 256;
/// The rows of all windows. They go by square, so those on the g-file are never used.
pub const WINDOW_ROWS: usize = 41 * PATTERNS;
/// How many numbers a [`Summary`] gives the network.
pub const FACTS: usize = 6;
/// Each of those numbers is below this.
pub const FACT_VALUES: usize = 64;
/// The output layer has weights for each of this many phases of the game.
pub const PHASES: usize = 8;

/// One side's pieces and then the other's, with the gaps set in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Planes(pub [u64; 2]);

impl Planes {
    /// The board as the side to move sees it.
    pub fn of(board: &Board) -> Planes {
        Planes::of_position(&Position::of(board))
    }

    #[inline(always)]
    pub(super) fn of_position(position: &Position) -> Planes {
        Planes([position.theirs, position.ours].map(|other| ALL ^ position.empty ^ other))
    }

    #[inline(always)]
    pub(super) fn swapped(self) -> Planes {
        Planes([self.0[1], self.0[0]])
    }

    /// The pattern in the window at `corner`: our four squares, then theirs, each from a1 up.
    #[inline(always)]
    pub fn pattern(self, corner: usize) -> usize {
        let nibble = |plane: u64| {
            let window = plane >> corner & WINDOW;
            (window | window >> 5) as usize % 16
        };
        nibble(self.0[0]) | nibble(self.0[1]) << 4
    }

    /// The summary of this board.
    #[inline(always)]
    pub fn summary(self) -> Summary {
        Summary::of(&self.position())
    }

    #[inline(always)]
    pub(super) fn position(self) -> Position {
        let [first, second] = self.0;
        let ours = first & !second;
        let theirs = second & !first;
        let empty = ALL & !(first | second);
        Position { ours, theirs, empty, halfmove: 0 }
    }
}

/// Facts about the whole board, which no window can show. They give the network a ply of tactics.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// The mover's best gain and its best elsewhere; the same for the other side once the mover's
    /// best square is taken; the free squares; and how many of them one side alone can reach.
    pub facts: [usize; FACTS],
    /// The phase of the game, by the free squares.
    pub phase: usize,
    /// The mover's piece difference.
    pub lead: i32,
    /// The most that one move adds to it.
    pub gain: i32,
}

impl Summary {
    #[inline(always)]
    pub(super) fn of(&Position { ours, theirs, empty, .. }: &Position) -> Summary {
        let us = Gains::new(ours, theirs, empty);
        let them = Gains::new(theirs, ours, empty);
        let (our_best, our_square) = us.best(ALL);
        let (their_best, their_square) = them.best(!our_square);
        let (our_next, _) = us.best(!grown(our_square));
        let (their_next, _) = them.best(!(our_square | grown(their_square)));
        let alone = |one: &Gains, other: &Gains| (one.reach & !other.reach).count_ones().min(7);
        let private = (8 * alone(&us, &them) + alone(&them, &us)) as usize;
        let free = empty.count_ones() as usize;
        Summary {
            facts: [our_best, our_next, their_best, their_next, free, private],
            phase: phase(empty),
            lead: ours.count_ones() as i32 - theirs.count_ones() as i32,
            gain: our_best.saturating_sub(1) as i32,
        }
    }
}

#[inline(always)]
pub(super) fn phase(empty: u64) -> usize {
    usize::from(PHASE_BY_FREE[empty.count_ones() as usize % 64]) % PHASES
}

/// Phases are shorter towards the end, where one square changes more.
static PHASE_BY_FREE: [u8; 64] = {
    let firsts = [0, 2, 4, 7, 11, 17, 24, 33, 64];
    let mut phases = [0; 64];
    let mut free = 1;
    while free < 64 {
        let before = phases[free - 1];
        phases[free] = before + (free == firsts[before as usize + 1]) as u8;
        free += 1;
    }
    phases
};

/// What one side gains on each square, as five bitboards of binary digits, the highest first.
pub(super) struct Gains {
    digits: [u64; 5],
    reach: u64,
}

impl Gains {
    /// Adds up the eight neighbours of all squares at once. A gain is twice the captures, plus
    /// one for a clone.
    #[inline(always)]
    pub(super) fn new(ours: u64, theirs: u64, empty: u64) -> Gains {
        const FILE_A: u64 = 0x0408_1020_4081;
        let add = |a: u64, b: u64, c: u64| (a ^ b ^ c, a & b | c & (a ^ b));
        let left = (theirs & !FILE_A) >> 1;
        let right = (theirs & !(FILE_A << 6)) << 1;
        // A free square holds no piece, so the whole 3×3 block can be counted.
        let (row_ones, row_twos) = add(left, theirs, right);
        let (ones, carry) = add(row_ones, row_ones << 7, row_ones >> 7);
        let (twos, fours) = add(row_twos, row_twos << 7, row_twos >> 7);
        let near = grown(ours);
        let spill = twos & carry;
        let digits = [fours & spill, fours ^ spill, twos ^ carry, ones, near];
        Gains { digits, reach: grown(near) & empty }
    }

    /// One more than the best gain on the `allowed` squares, or 0 if there is no move; and a
    /// square that gives it.
    #[inline(always)]
    pub(super) fn best(&self, allowed: u64) -> (usize, u64) {
        let mut squares = self.reach & allowed;
        let mut gain = 0;
        for digit in self.digits {
            let higher = squares & digit;
            gain = 2 * gain + usize::from(higher != 0);
            squares = std::hint::select_unpredictable(higher != 0, higher, squares);
        }
        (gain + usize::from(squares != 0), squares & squares.wrapping_neg())
    }
}
