//! The league's openings. Every lineup plays the same ones, so each is generated once.

use std::collections::HashMap;

use hotbout_rules::GameSpec;

use super::Openings;

/// The most openings of one game that are kept, since a league may never end.
const KEPT: usize = 10_000;

/// Generated openings for any game, from one seed.
pub struct OpeningCache {
    seed: u64,
    games: HashMap<String, Generated>,
}

struct Generated {
    openings: Openings,
    by_number: HashMap<u32, Option<String>>,
}

impl OpeningCache {
    /// A cache with no openings yet.
    pub fn new(seed: u64) -> OpeningCache {
        OpeningCache { seed, games: HashMap::new() }
    }

    /// As [`Openings::get`].
    pub fn get(&mut self, game: &GameSpec, number: u32) -> Option<String> {
        let fresh = || Generated { openings: Openings::generated(game), by_number: HashMap::new() };
        let Generated { openings, by_number } =
            self.games.entry(game.to_string()).or_insert_with(fresh);
        if by_number.len() > KEPT {
            by_number.clear();
        }
        by_number.entry(number).or_insert_with(|| openings.get(self.seed, number)).clone()
    }
}
