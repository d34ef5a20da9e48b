//! Pairing a Swiss tournament: in each round, those who stand alike meet.

use std::collections::HashSet;

/// Who has met whom, among entrants that are numbered from 0.
#[derive(Clone, Debug)]
pub struct Swiss {
    met: HashSet<[usize; 2]>,
    byes: Vec<u32>,
}

impl Swiss {
    /// A tournament before its first round.
    pub fn new(entrants: usize) -> Swiss {
        Swiss { met: HashSet::new(), byes: vec![0; entrants] }
    }

    /// The pairs of the next round, given each entrant's points so far. Level entrants stand in the
    /// order of their numbers. Of an odd number, the last of those with the fewest byes sits out.
    ///
    /// A pair meets again only if no exchange with one other pair avoids it.
    pub fn next_round(&mut self, points: &[f64]) -> Vec<[usize; 2]> {
        let mut waiting: Vec<usize> = (0..self.byes.len()).collect();
        waiting.sort_by(|&a, &b| points[b].total_cmp(&points[a]));
        if waiting.len() % 2 == 1 {
            let from_last = (0..waiting.len()).rev();
            let bye = from_last.min_by_key(|&at| self.byes[waiting[at]]).expect("one is left");
            self.byes[waiting.remove(bye)] += 1;
        }
        let mut pairs: Vec<[usize; 2]> = Vec::new();
        while !waiting.is_empty() {
            let first = waiting.remove(0);
            let stranger = waiting.iter().position(|&other| self.is_new([first, other]));
            let mut pair = [first, waiting.remove(stranger.unwrap_or(0))];
            if stranger.is_none() {
                self.exchange(&mut pair, &mut pairs);
            }
            pairs.push(pair);
        }
        self.met.extend(pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]));
        pairs
    }

    fn is_new(&self, pair: [usize; 2]) -> bool {
        !self.met.contains(&pair)
    }

    /// Swaps partners with the nearest pair for which that makes two new ones.
    fn exchange(&self, pair: &mut [usize; 2], earlier: &mut [[usize; 2]]) {
        let [a, b] = *pair;
        for other in earlier.iter_mut().rev() {
            let [c, d] = *other;
            let ways = [([c, a], [d, b]), ([c, b], [d, a])];
            let both_new =
                |way: &([usize; 2], [usize; 2])| self.is_new(way.0) && self.is_new(way.1);
            if let Some(way) = ways.into_iter().find(both_new) {
                (*other, *pair) = way;
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_meets_twice_or_sits_out_twice_and_the_best_comes_first() {
        for size in 14..60 {
            let mut swiss = Swiss::new(size);
            let mut points = vec![0.0; size];
            let mut met = HashSet::new();
            for _ in 0..7 {
                let pairs = swiss.next_round(&points);
                let seated: HashSet<usize> = pairs.iter().flatten().copied().collect();
                assert_eq!(seated.len(), size / 2 * 2);
                for [a, b] in pairs {
                    assert!(met.insert([a.min(b), a.max(b)]), "{a} and {b} of {size}");
                    points[a.min(b)] += 1.0;
                }
            }
            assert!(swiss.byes.iter().all(|&byes| byes <= 1));
            assert!(points[1..].iter().all(|&other| other < points[0]), "{points:?}");
        }
    }
}
