//! The games that cannot be played for now, and are tried again in a while.

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

use hotbout_referee::{BuildId, Identity};

const POSTPONED_FOR: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Postponed {
    /// Builds that this machine cannot run.
    pub builds: HashSet<BuildId>,
    /// Games that workers keep failing.
    pub games: HashSet<Identity>,
    until: Option<Instant>,
}

impl Postponed {
    /// Leaves a build out, and says whether that is news.
    pub fn add_build(&mut self, build: BuildId) -> bool {
        self.until.get_or_insert(Instant::now() + POSTPONED_FOR);
        self.builds.insert(build)
    }

    pub fn add_game(&mut self, game: Identity) {
        self.until.get_or_insert(Instant::now() + POSTPONED_FOR);
        self.games.insert(game);
    }

    /// When all of them are tried again; none if there are none.
    pub fn until(&self) -> Option<Instant> {
        self.until
    }

    pub fn is_over(&self) -> bool {
        self.until.is_some_and(|until| until <= Instant::now())
    }
}
