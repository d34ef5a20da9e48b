//! The 35 tiles. A tile joins its eight ports in pairs:
//!
//! ```text
//!    0 1
//!  7     2
//!  6     3
//!    5 4
//! ```

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// The tiles in one set.
pub const SET: usize = 35;

/// For each port, the port at the other end of its path.
type Exits = [u8; 8];

/// Each tile in its four rotations. Tiles are numbered in the order of their least rotation.
static TILES: LazyLock<Vec<[Exits; 4]>> = LazyLock::new(|| {
    let mut pairings = Vec::new();
    pair_up([None; 8], &mut pairings);
    let rotations = pairings.into_iter().map(|exits| [0, 1, 2, 3].map(|n| turned(exits, n)));
    rotations.filter(|four| four.iter().min() == Some(&four[0])).collect()
});

/// Lists, in rising order, every way to join the ports that are still loose.
fn pair_up(joined: [Option<u8>; 8], pairings: &mut Vec<Exits>) {
    let mut loose = (0..8u8).filter(|&port| joined[usize::from(port)].is_none());
    let Some(first) = loose.next() else {
        return pairings.push(joined.map(Option::unwrap_or_default));
    };
    for second in loose {
        let mut joined = joined;
        joined[usize::from(first)] = Some(second);
        joined[usize::from(second)] = Some(first);
        pair_up(joined, pairings);
    }
}

fn turned(exits: Exits, quarters: usize) -> Exits {
    std::array::from_fn(|port| (exits[(port + 8 - 2 * quarters) % 8] + 2 * quarters as u8) % 8)
}

/// A tile in one rotation. Rotations that look alike are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tile(u8);

impl Tile {
    /// The tile of a number from 0 to 34, unturned, as it is held in a hand.
    pub fn new(number: usize) -> Option<Tile> {
        (number < SET).then(|| Tile(4 * number as u8))
    }

    /// One set, in order.
    pub fn all() -> impl Iterator<Item = Tile> + Clone {
        (0..SET).filter_map(Tile::new)
    }

    /// The number, whatever the rotation.
    pub fn number(self) -> usize {
        usize::from(self.0 / 4)
    }

    /// The quarter turns clockwise from the tile as it is held.
    pub fn rotation(self) -> usize {
        usize::from(self.0 % 4)
    }

    /// The tile as it is held.
    pub fn unturned(self) -> Tile {
        Tile(self.0 & !3)
    }

    /// The tile after some more quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Tile {
        Tile(self.unturned().0 + ((self.rotation() + quarters % 4) % self.period()) as u8)
    }

    /// The one, two or four rotations that differ.
    pub fn rotations(self) -> impl Iterator<Item = Tile> + Clone {
        (0..self.period() as u8).map(move |quarters| Tile(self.unturned().0 + quarters))
    }

    /// The port at the other end of the path from `port`.
    #[inline]
    pub fn exit(self, port: u8) -> u8 {
        TILES[self.number()][self.rotation()][usize::from(port)]
    }

    /// The four paths, each as its lower port and its higher.
    pub fn paths(self) -> impl Iterator<Item = [u8; 2]> {
        (0..8).map(move |port| [port, self.exit(port)]).filter(|[from, to]| from < to)
    }

    /// The fewest quarter turns after which the tile looks the same.
    fn period(self) -> usize {
        let four = &TILES[self.number()];
        [1, 2].into_iter().find(|&quarters| four[quarters] == four[0]).unwrap_or(4)
    }
}
