//! A hash for states, which a search looks up millions of times.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hasher},
};

/// A map with a hash that is much quicker than the standard one on a few machine words.
pub type StateMap<K, V> = HashMap<K, V, BuildHasherDefault<FoldedMultiply>>;

/// Folds the two halves of a wide product, so that every bit of a word reaches every bit.
#[derive(Clone, Copy, Default)]
pub struct FoldedMultiply(u64);

impl Hasher for FoldedMultiply {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * 0x9e37_79b9_7f4a_7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
