//! Openings that someone has listed, and an order in which to play them.

use std::fmt;

use hotbout_referee::seed;

/// A list of first positions.
pub trait Book: Send + Sync {
    /// How many there are.
    fn count(&self) -> usize;

    /// One of them, by its index.
    fn position(&self, index: usize) -> String;
}

impl Book for Vec<String> {
    fn count(&self) -> usize {
        self.len()
    }

    fn position(&self, index: usize) -> String {
        self[index].clone()
    }
}

impl fmt::Debug for dyn Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a book of {}", self.count())
    }
}

/// Where a seed's shuffle of `count` items takes an index, with no table of them all.
///
/// Each step maps the numbers below a power of two one to one, so repeating them until the number
/// is below `count` does the same for those.
pub(super) fn shuffled_index(index: usize, count: usize, seed: u64) -> usize {
    let bits = count.next_power_of_two().ilog2();
    let mask = (1 << bits) - 1;
    let keys = [0, 1, 2, 3].map(|round| seed::derive(seed, "shuffle", round));
    let mut number = index as u64;
    loop {
        for key in keys {
            number = number.wrapping_mul(key | 1).wrapping_add(key >> 32) & mask;
            number ^= number >> (bits / 2).max(1);
        }
        if number < count as u64 {
            return number as usize;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_shuffle_has_every_index_once() {
        for count in 1..70 {
            let all: HashSet<usize> = (0..count).map(|at| shuffled_index(at, count, 7)).collect();
            assert_eq!(all, (0..count).collect());
        }
    }

    #[test]
    fn the_start_of_a_shuffle_is_spread_over_a_long_book() {
        for seed in 0..20 {
            let tenths = (0..200).map(|at| shuffled_index(at, 1_000_000, seed) / 100_000);
            assert_eq!(tenths.collect::<HashSet<_>>().len(), 10);
        }
    }
}
