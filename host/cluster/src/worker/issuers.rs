//! The issuers that a worker has heard from, and the batches that it holds for them.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use async_nats::jetstream::{consumer::PullConsumer, message::Acker};
use hotbout_rules::text::escape;
use hotbout_sandbox::Stop;
use tokio::sync::OnceCell;

use crate::wire::{Beacon, IssuerId};

/// How long an issuer that is declined is remembered, so that the reason is logged once.
const REMEMBER: Duration = Duration::from_secs(60);
/// The bounds of the rest that an issuer gets after a setback, which doubles with each in a row.
const REST: [Duration; 2] = [Duration::from_millis(20), Duration::from_secs(5)];

#[derive(Default)]
pub struct KnownIssuers {
    notices: HashMap<IssuerId, Notice>,
    holds: Vec<Hold>,
}

struct Notice {
    /// Its last beacon, or why it is declined.
    beacon: Result<Arc<Beacon>, String>,
    heard: Instant,
    consumer: Arc<OnceCell<PullConsumer>>,
    served: Instant,
    rest: Duration,
}

/// A batch that a job is playing.
pub struct Hold {
    pub issuer: IssuerId,
    pub batch: u64,
    pub acker: Arc<Acker>,
    /// Raised once the issuer no longer wants the games.
    pub stop: Stop,
}

/// An issuer whose queue may have work.
pub struct Offer {
    pub beacon: Arc<Beacon>,
    pub consumer: Arc<OnceCell<PullConsumer>>,
}

impl KnownIssuers {
    /// Notes a beacon, calls off what it no longer wants, and gives the claims that go on.
    pub fn hear(
        &mut self,
        issuer: IssuerId,
        beacon: Result<Beacon, String>,
    ) -> Vec<(u64, Arc<Acker>)> {
        let now = Instant::now();
        let beacon = beacon.map(Arc::new);
        let mut kept = Vec::new();
        let known = self.notices.get(&issuer);
        for hold in self.holds.iter().filter(|hold| hold.issuer == issuer) {
            if beacon.as_ref().is_ok_and(|beacon| beacon.wants(hold.batch)) {
                kept.push((hold.batch, hold.acker.clone()))
            } else {
                hold.stop.raise()
            }
        }
        match &beacon {
            Ok(beacon) if beacon.next == u64::MAX => {
                self.notices.remove(&issuer);
                return kept;
            }
            Err(why) if known.is_none_or(|known| known.beacon.as_ref().err() != Some(why)) => {
                tracing::warn!("declining an arena's games: {}", escape(why));
            }
            _ => {}
        }
        let notice = self.notices.entry(issuer).or_insert_with(|| Notice {
            beacon: beacon.clone(),
            heard: now,
            consumer: Arc::default(),
            served: now,
            rest: Duration::ZERO,
        });
        let queue = |beacon: &Result<Arc<Beacon>, _>| beacon.as_ref().ok().map(|it| it.queue);
        if queue(&notice.beacon) != queue(&beacon) {
            notice.consumer = Arc::default();
        }
        notice.beacon = beacon;
        notice.heard = now;
        kept
    }

    /// While the server is away, an issuer's silence is no sign that it is gone.
    pub fn excuse_silence(&mut self) {
        self.notices.values_mut().for_each(|notice| notice.heard = Instant::now());
    }

    /// Calls off the games of issuers that are gone.
    pub fn drop_silent(&mut self) {
        self.notices.retain(|_, notice| {
            notice.heard.elapsed() < notice.beacon.as_ref().map_or(REMEMBER, |it| it.patience)
        });
        let orphans = self.holds.iter().filter(|hold| !self.notices.contains_key(&hold.issuer));
        orphans.for_each(|hold| hold.stop.raise());
    }

    pub fn issuers(&self) -> Vec<IssuerId> {
        self.notices.keys().copied().collect()
    }

    /// The last beacon of an issuer that this worker serves.
    pub fn beacon(&self, issuer: IssuerId) -> Option<Arc<Beacon>> {
        self.notices.get(&issuer)?.beacon.clone().ok()
    }

    /// The issuers to ask for work. Whoever holds the fewest jobs is first, then who waited longest.
    pub fn offers(&self) -> Vec<Offer> {
        let rested = |notice: &&Notice| notice.served.elapsed() >= notice.rest;
        let offers = self.notices.values().filter(rested).filter_map(|notice| {
            let beacon = notice.beacon.clone().ok()?;
            let held = self.holds.iter().filter(|hold| hold.issuer == beacon.issuer).count();
            Some(((held, notice.served), Offer { beacon, consumer: notice.consumer.clone() }))
        });
        let mut offers: Vec<_> = offers.collect();
        offers.sort_by_key(|(turn, _)| *turn);
        offers.into_iter().map(|(_, offer)| offer).collect()
    }

    pub fn hold(&mut self, hold: Hold) {
        self.holds.push(hold);
    }

    /// After a setback, the issuer's queue is left for a while to workers that may do better.
    pub fn release(&mut self, acker: &Arc<Acker>, ending: HoldEnding) {
        for hold in self.holds.extract_if(.., |hold| Arc::ptr_eq(&hold.acker, acker)) {
            if let Some(notice) = self.notices.get_mut(&hold.issuer) {
                notice.served = Instant::now();
                notice.rest = match ending {
                    HoldEnding::Setback => (2 * notice.rest).clamp(REST[0], REST[1]),
                    HoldEnding::Clean => Duration::ZERO,
                };
            }
        }
    }
}

/// How a worker's hold on a game ended.
#[derive(Clone, Copy)]
pub enum HoldEnding {
    Clean,
    /// This worker could not play the game.
    Setback,
}
