//! Telling a game that repeats an earlier one, and so says nothing new of who is stronger.

use crate::Record;

/// A hash that two games share if the same entrants, in the same seats, played the same moves from
/// the same start to the same result. Stored games depend on it never changing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub i64);

impl Fingerprint {
    /// The fingerprint of a game. `entrants` and `places` have an entry for each seat.
    pub fn new(entrants: &[u32], start: &str, moves: &str, places: &[u8]) -> Fingerprint {
        let mut hasher = blake3::Hasher::new();
        for entrant in entrants {
            hasher.update(&entrant.to_le_bytes());
        }
        hasher.update(places).update(start.as_bytes()).update(b"\n").update(moves.as_bytes());
        let bytes = *hasher.finalize().as_bytes().first_chunk().expect("a hash has 32 bytes");
        Fingerprint(i64::from_le_bytes(bytes))
    }
}

impl Record {
    /// The fingerprint of a game among the entrants of its series.
    pub fn fingerprint(&self) -> Fingerprint {
        let entrants = self.order.identity.series.entrants(&self.order.members);
        Fingerprint::new(&entrants, &self.start, &self.moves, &self.places)
    }
}
