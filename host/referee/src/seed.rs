//! Seeds, derived one way from each other. Stored games depend on these functions never changing.

use std::hash::{BuildHasher, RandomState};

use hotbout_rules::Seat;

/// Seeds fit 53 bits, so that every JSON reader holds them exactly.
const MASK: u64 = (1 << 53) - 1;

/// A seed that differs on every call.
pub fn fresh() -> u64 {
    RandomState::new().hash_one(0) & MASK
}

/// The seed for the `index`th use of `parent` under a label. It does not give `parent` away.
pub fn derive(parent: u64, label: &str, index: u64) -> u64 {
    let mut hasher = blake3::Hasher::new();
    hasher.update(&parent.to_le_bytes()).update(&index.to_le_bytes()).update(label.as_bytes());
    let bytes = *hasher.finalize().as_bytes().first_chunk().expect("a hash has 32 bytes");
    u64::from_le_bytes(bytes) & MASK
}

/// What a seat is told instead of the game's seed, which would give away the dice and the deck.
pub fn for_seat(game_seed: u64, seat: Seat) -> u64 {
    derive(game_seed, "seat", seat.0.into())
}
