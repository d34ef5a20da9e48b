//! Knowing a pair of games that has been played before.

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
};

use hotbout_referee::Record;

/// One game, as far as it takes to know it again.
pub(super) struct Likeness {
    /// A hash of the start, the moves and the places.
    pub fingerprint: u64,
    start: u64,
    /// A byte for each move, if the game has scores by which a repeat could end sooner or later.
    outline: Option<Box<[u8]>>,
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Likeness {
    pub fn of(record: &Record) -> Likeness {
        let has_outline = !record.reports.is_empty() && record.forfeits.is_empty();
        Likeness {
            fingerprint: hash((&record.start, &record.moves, &record.places)),
            start: hash(&record.start),
            outline: has_outline.then(|| record.moves().map(|step| hash(step) as u8).collect()),
        }
    }
}

/// The pairs of a test so far.
#[derive(Default)]
pub(super) struct SeenPairs {
    fingerprints: HashSet<[u64; 2]>,
    /// By their start.
    outlines: HashMap<u64, Vec<[Box<[u8]>; 2]>>,
}

impl SeenPairs {
    /// Notes a pair, and says whether it is new. One that only ends elsewhere than before is not.
    pub fn insert(&mut self, [first, second]: [&Likeness; 2]) -> bool {
        if !self.fingerprints.insert([first.fingerprint, second.fingerprint]) {
            return false;
        }
        let (Some(one), Some(two)) = (&first.outline, &second.outline) else { return true };
        let agree = |a: &[u8], b: &[u8]| a.starts_with(b) || b.starts_with(a);
        let earlier = self.outlines.entry(first.start).or_default();
        if earlier.iter().any(|[a, b]| agree(a, one) && agree(b, two)) {
            return false;
        }
        earlier.push([one.clone(), two.clone()]);
        true
    }
}
