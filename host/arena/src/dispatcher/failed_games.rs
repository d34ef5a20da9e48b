//! The games in which the rules themselves have failed.
//!
//! The same game would fail again, so it is left out. A contest whose failures have held the jobs
//! for long is left out whole, so that rules that hang cannot starve the other games.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use hotbout_referee::Identity;
use hotbout_store::ContestId;

/// The jobs' time that one contest's failures may take.
const PATIENCE: Duration = Duration::from_secs(30);
/// The most games of one contest that may fail, however quickly.
const MAX_FAILURES: u32 = 200;

#[derive(Default)]
pub struct FailedGames {
    pub games: HashSet<Identity>,
    pub contests: HashSet<ContestId>,
    lost: HashMap<ContestId, Duration>,
}

impl FailedGames {
    pub fn add(&mut self, game: Identity, wall: Duration) {
        let contest = game.series.contest;
        let lost = self.lost.entry(contest).or_default();
        *lost += wall.max(PATIENCE / MAX_FAILURES);
        if *lost >= PATIENCE {
            self.contests.insert(contest);
        }
        self.games.insert(game);
    }
}
