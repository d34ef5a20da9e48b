//! What a mark on a free cell would make, along one line and over all four.
//!
//! Names come from five in a row, whatever the length of the line: a four lacks one mark, and a
//! three lacks two.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

/// For one side, a free cell is in one of this many classes: by its threats, then by its weight.
pub const CLASSES: usize = 6 * WEIGHTS;
/// The weights that classes tell apart.
pub const WEIGHTS: usize = 128;

/// What a mark makes along one line: how many marks the fullest window then lacks, and how open
/// it is. Two such windows that share all but one gap make it open, as one reply cannot stop both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape(u8);

impl Shape {
    /// The other side's marks or the edge leave no room for a line.
    const DEAD: Shape = Shape(255);

    /// The shape at the middle of `2 × line − 1` cells, of which `usable` are free or `held`.
    fn of(held: u64, usable: u64, line: usize) -> Shape {
        let mut least = u32::MAX;
        let mut openness = 0;
        let mut previous = 0;
        for start in 0..line {
            let window = ((1 << line) - 1) << start;
            let gaps = window & !held & !(1 << (line - 1));
            let lacking = gaps.count_ones();
            if window & !usable != 0 || lacking > least {
                continue;
            }
            let is_twin = (gaps ^ previous).count_ones() == 2;
            openness = if lacking < least { 0 } else { openness + u32::from(is_twin) };
            least = lacking;
            previous = gaps;
        }
        if least == u32::MAX { Shape::DEAD } else { Shape((1 + 3 * least + openness.min(2)) as u8) }
    }
}

/// The longest line whose shapes are remembered.
const SHORT: usize = 5;

/// The pairs of shapes on short lines, each worked out when first met, and 0 until then.
static KNOWN: [AtomicU16; 2 << (4 * SHORT - 2)] = [const { AtomicU16::new(0) }; _];

/// The shapes for lines of one length.
pub struct Shapes {
    line: usize,
    sums: [Sum; 256],
}

impl Shapes {
    pub fn new(line: usize) -> Shapes {
        Shapes { line, sums: std::array::from_fn(|code| Sum::of(code, line)) }
    }

    /// Each side's shape, from the cells that each could use.
    #[inline(always)]
    pub fn both(&self, [x, o]: [u64; 2]) -> [Shape; 2] {
        let line = self.line;
        let cells = 2 * self.line - 1;
        let work_out = || [Shape::of(x & !o, x, line), Shape::of(o & !x, o, line)];
        if line > SHORT {
            return work_out();
        }
        // The leading 1 keeps each length of line apart.
        let known = &KNOWN[((1 << cells | x) << cells | o) as usize];
        if known.load(Relaxed) == 0 {
            known.store(u16::from_le_bytes(work_out().map(|shape| shape.0)), Relaxed);
        }
        known.load(Relaxed).to_le_bytes().map(Shape)
    }

    /// The sum with one line's shape replaced.
    #[inline]
    pub fn replace(&self, sum: Sum, old: Shape, new: Shape) -> Sum {
        Sum(sum.0 - self.sums[usize::from(old.0)].0 + self.sums[usize::from(new.0)].0)
    }
}

/// How forcing a mark is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// It forces nothing.
    Quiet,
    /// It threatens to make a fork.
    OpenThree,
    /// It threatens to complete a line.
    Four,
    /// It threatens to complete a line in two places.
    Fork,
    /// It completes a line.
    Win,
}

/// A cell's four shapes for one side, added up: their weight in the low 16 bits, and above that
/// four bits each to count open threes, fours (an open one twice) and wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sum(u32);

impl Sum {
    const OPEN_THREE: u32 = 1 << 16;
    const FOUR: u32 = 1 << 20;
    const WIN: u32 = 1 << 24;

    fn of(code: usize, line: usize) -> Sum {
        let Some(code) = code.checked_sub(1).filter(|&code| code < 3 * line) else { return Sum(0) };
        let lacking = code / 3;
        let openness = code % 3;
        Sum(match (lacking, openness) {
            (0, _) => 50 + Sum::WIN,
            (1, 0) => 34 + Sum::FOUR,
            (1, _) => 44 + 2 * Sum::FOUR,
            (2, 0) => 11,
            (2, _) => 24 + 5 * openness as u32 + Sum::OPEN_THREE,
            (3, _) => [2, 8, 13][openness],
            // On a long line the first marks count a little, so that there is something to build.
            _ => (line - lacking).min(2 + 2 * openness) as u32,
        })
    }

    #[inline(always)]
    pub fn threat(self) -> Threat {
        self.kind().0
    }

    /// The class, by the threats and then by the weight.
    #[inline(always)]
    pub fn class(self) -> usize {
        usize::from(self.kind().1) * WEIGHTS + usize::from(self.0 as u16).min(WEIGHTS - 1)
    }

    /// The greatest threat, and a finer grade: no threat, one open three, two, a four, a four and
    /// a three, or more. A table spares the search some branches that are hard to predict.
    #[inline(always)]
    fn kind(self) -> (Threat, u8) {
        static BY_COUNTS: [(Threat, u8); 256] = {
            let mut kinds = [(Threat::Win, 5); 256];
            let mut counts = 0;
            while counts < 255 {
                kinds[counts] = match (counts / 16, counts % 16) {
                    (0, 0) => (Threat::Quiet, 0),
                    (0, threes) => (Threat::OpenThree, if threes == 1 { 1 } else { 2 }),
                    (1, threes) => (Threat::Four, if threes == 0 { 3 } else { 4 }),
                    _ => (Threat::Fork, 5),
                };
                counts += 1;
            }
            kinds
        };
        BY_COUNTS[(self.0 / Sum::OPEN_THREE).min(255) as usize]
    }

    /// The weight squared, so that shapes that cross on one cell are worth more than apart.
    #[inline]
    pub fn worth(self) -> i32 {
        let weight = i32::from(self.0 as u16);
        weight * weight
    }
}
