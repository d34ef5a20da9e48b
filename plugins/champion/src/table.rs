//! The transposition table: a word for each position, the newest taking the slot.

use crate::score;

const STEP_BITS: u32 = 12;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Bound {
    /// What a score from a search between `alpha` and `beta` says.
    #[inline(always)]
    pub fn of(score: i32, alpha: i32, beta: i32) -> Bound {
        match score {
            _ if score >= beta => Bound::Lower,
            _ if score <= alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// The best move, in 12 bits.
    pub step: u16,
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
}

impl Entry {
    /// Whether the entry shows on which side of `threshold` the true score lies.
    #[inline(always)]
    pub fn settles(&self, threshold: i32) -> bool {
        self.bound != if self.score >= threshold { Bound::Upper } else { Bound::Lower }
    }
}

/// From the top, a word holds 26 bits of the key, the bound, the depth, the score and the move.
pub struct TranspositionTable(Vec<u64>);

const CHECK_SHIFT: u32 = 38;

impl TranspositionTable {
    /// The system hands out zeroed pages as they are touched, so a large table costs no time here.
    pub fn new(kibibytes: usize) -> TranspositionTable {
        TranspositionTable(vec![0; (kibibytes * 128).next_power_of_two()])
    }

    #[inline(always)]
    pub fn word(&self, key: u64) -> &u64 {
        &self.0[self.slot(key)]
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: i32) -> Option<Entry> {
        let word = *self.word(key);
        let bound = match word >> 36 & 3 {
            _ if (word ^ key) >> CHECK_SHIFT != 0 => return None,
            0 => return None,
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        };
        let score = score::delayed(((word >> STEP_BITS) as i16).into(), ply);
        Some(Entry {
            step: word as u16 % (1 << STEP_BITS),
            score,
            depth: ((word >> 28) as u8).into(),
            bound,
        })
    }

    /// A proof is stored by its distance from this position, since the root will have moved on.
    #[inline(always)]
    pub fn store(&mut self, key: u64, ply: i32, entry: Entry) {
        let slot = self.slot(key);
        let score = score::delayed(entry.score, -ply) as u16;
        self.0[slot] = key >> CHECK_SHIFT << CHECK_SHIFT
            | (entry.bound as u64) << 36
            | u64::from(entry.depth as u8) << 28
            | u64::from(score) << STEP_BITS
            | u64::from(entry.step);
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }
}
