//! The league's openings. Every lineup plays the same ones, so each is generated once.

use std::collections::HashMap;

use hotbout_rules::{GameName, GameSpec};

use super::Openings;

/// The most openings of one game that are kept, since a league may never end.
const KEPT: usize = 10_000;

/// Generated openings for any game, from one seed.
pub struct OpeningCache {
    seed: u64,
    games: HashMap<GameName, Generated>,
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
        self.get_from(Openings::generated, game, number)
    }

    /// The position itself, for any game.
    pub(super) fn generate_here(&mut self, game: &GameSpec, number: u32) -> Option<String> {
        self.get_from(Openings::generated_here, game, number)
    }

    fn get_from(
        &mut self,
        supply: fn(&GameSpec) -> Openings,
        game: &GameSpec,
        number: u32,
    ) -> Option<String> {
        let fresh = || Generated { openings: supply(game), by_number: HashMap::new() };
        let Generated { openings, by_number } =
            self.games.entry(game.full_name().clone()).or_insert_with(fresh);
        if by_number.len() > KEPT {
            by_number.clear();
        }
        by_number.entry(number).or_insert_with(|| openings.get(self.seed, number)).clone()
    }
}
