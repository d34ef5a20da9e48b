//! One core, and the players that have played on it lately.

use std::{sync::Arc, time::Duration};

use hotbout_os::cores::Core;
use hotbout_players::{Builds, Contestant};
use hotbout_referee::{BuildId, HostError, Order, OrderedSeat, Player, Record, Ruling};
use hotbout_sandbox::Launcher;

use crate::live::LiveFeed;

/// How many players a pool keeps besides those that are playing.
const SPARE: usize = 4;

/// Whatever can supply a player for a build. It need not be a process.
pub trait PlayerSource: Send + Sync {
    /// A new player, which stays on the calling thread and serves game after game.
    fn player(&self, build: BuildId, launcher: &Launcher) -> Result<Box<dyn Player>, HostError>;
}

impl PlayerSource for Builds {
    fn player(&self, build: BuildId, launcher: &Launcher) -> Result<Box<dyn Player>, HostError> {
        Ok(Box::new(Contestant::new(Arc::new(self.open(build)?), launcher)))
    }
}

/// Plays one game at a time, and keeps its players for the next. It pins the calling thread.
pub struct PlayerPool {
    source: Arc<dyn PlayerSource>,
    launcher: Launcher,
    /// The most recently used come last.
    resting: Vec<(OrderedSeat, Box<dyn Player>)>,
    core: Core,
    feed: LiveFeed,
}

impl PlayerPool {
    /// A pool with no players yet.
    pub fn new(source: Arc<dyn PlayerSource>, launcher: &Launcher) -> PlayerPool {
        PlayerPool {
            source,
            launcher: launcher.clone(),
            resting: Vec::new(),
            core: Core::claim(),
            feed: LiveFeed::open(),
        }
    }

    /// Plays one game.
    pub fn play(&mut self, mut order: Order) -> Result<Record, HostError> {
        self.launcher.stop.check()?;
        let game = hotbout_games::open(&order.game)?;
        crate::openings::settle(&mut order, &game);
        let mut seated = Vec::new();
        for seat in &order.seats {
            seated.push((seat.clone(), self.player(seat, &order)?));
        }
        self.resting.drain(..self.resting.len().saturating_sub(SPARE));
        for (_, player) in &mut self.resting {
            player.rest();
        }
        let mut players: Vec<&mut dyn Player> =
            seated.iter_mut().map(|(_, player)| &mut **player as _).collect();
        let rules_before = hotbout_games::refereeing_time();
        let result = hotbout_referee::play(&game, order, &mut players, |ply| {
            self.feed.show(&ply);
            Ruling::PlayOn
        });
        self.resting.extend(seated);
        let used = result.iter().flat_map(|record| &record.times).sum();
        let rules_used = hotbout_games::refereeing_time() - rules_before;
        let has_moved = self.core.review(Duration::from_micros(used) + rules_used);
        // Players stay on the core that they started on, and hold what a failing host lacks.
        if has_moved || result.is_err() {
            self.resting.clear();
            hotbout_games::end_workers();
        }
        result
    }

    /// A player that last had other options may have to start again, so it is the second choice.
    fn player(&mut self, seat: &OrderedSeat, order: &Order) -> Result<Box<dyn Player>, HostError> {
        let same = self.resting.iter().rposition(|(own, _)| own == seat);
        let is_spare = |own: &OrderedSeat| own.build == seat.build && !order.seats.contains(own);
        match same.or_else(|| self.resting.iter().rposition(|(own, _)| is_spare(own))) {
            Some(index) => Ok(self.resting.remove(index).1),
            None => self.source.player(seat.build, &self.launcher),
        }
    }
}

impl Drop for PlayerPool {
    fn drop(&mut self) {
        hotbout_games::end_workers();
    }
}
