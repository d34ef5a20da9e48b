//! The daemon's log lines.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use hotbout_referee::BuildId;
use hotbout_store::{GameId, Store};
use tracing::{error, info, warn};

use crate::{Event, report::describe_forfeit};

/// The least time between two lines about progress, or about one build's forfeits.
const QUIET: Duration = Duration::from_secs(10);

pub struct Journal {
    last_progress: Instant,
    last_forfeits: HashMap<BuildId, Instant>,
}

impl Journal {
    pub fn new() -> Journal {
        Journal { last_progress: Instant::now(), last_forfeits: HashMap::new() }
    }

    pub fn event(&mut self, event: &Event, store: &Store) {
        match event {
            Event::Accepted { agent, build, games } => {
                info!("{agent}: build {} plays {}", build.short(), games.join(", "));
            }
            Event::Rejected { reason, .. } => error!("{reason}"),
            Event::Retired { agent } => info!("{agent}: retired; its games are kept"),
            Event::Note { text, .. } | Event::GameNote { text, .. } => info!("{text}"),
            Event::GameAccepted { game, build } => {
                info!("the game {game}: build {build} is played")
            }
            Event::GameRejected { reason, .. } | Event::RulesFailed { reason, .. } => {
                error!("{reason}")
            }
            Event::Played { games } if self.last_progress.elapsed() > QUIET => {
                self.last_progress = Instant::now();
                info!("{} games stored", games.end());
            }
            Event::Played { .. } => {}
            Event::Testing(test) => info!("{}: testing, at {}", test.title(), test.limit),
            Event::Flagged { agent, build, reason, .. } => {
                warn!(
                    "{agent}: build {} forfeits, and the old one has not\n{reason}",
                    build.short()
                );
            }
            Event::Verdict(test) if test.summary.is_regression() => warn!("{test}"),
            Event::Verdict(test) => info!("{test}"),
            Event::Superseded(test) => {
                info!("{}: superseded after {} games", test.title(), test.summary.games);
            }
            Event::Reconfigured => info!("new settings are in force"),
            Event::Paused { cause } => {
                error!("paused, with nothing lost, until this clears: {cause}")
            }
            Event::Resumed => info!("playing again"),
            Event::Idle => {
                info!("idle, with {} games stored", store.game_count().unwrap_or_default())
            }
        }
    }

    /// Tells of a build's forfeit, unless another has just been told.
    pub fn forfeit(&mut self, build: BuildId, id: GameId, store: &Store) {
        self.last_forfeits.retain(|_, told| told.elapsed() < QUIET);
        if self.last_forfeits.contains_key(&build) {
            return;
        }
        self.last_forfeits.insert(build, Instant::now());
        let Ok(Some(game)) = store.game(id) else { return };
        for forfeit in &game.record.forfeits {
            let seat = &game.seats[forfeit.seat.index()];
            if seat.build == build {
                warn!("{} forfeited\n{}", seat.agent, describe_forfeit(&game, forfeit));
            }
        }
    }
}
