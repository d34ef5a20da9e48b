//! One core of a worker, playing batch after batch.

use hotbout_games::Shipment;
use hotbout_players::Builds;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use hotbout_referee::{HostError, Order, Record};
use hotbout_rules::text::escape;
use hotbout_runner::PlayerPool;
use hotbout_sandbox::{Launcher, Stop};

use super::{WorkerContext, cache::Lease, claim::Claim};
use crate::{
    speed,
    wire::{Batch, GameConditions, Parcel, Setback},
};

/// Finished games are reported this often within a batch, so that little is ever played twice.
const REPORT_EVERY: Duration = Duration::from_millis(500);

pub struct Job<'a> {
    context: &'a WorkerContext,
    /// It serves for the next batch too, if that has the same builds and conditions.
    prepared: Option<PreparedBatch>,
    last_trouble: String,
}

struct PreparedBatch {
    /// Declared before the leases, so that no agent outlives its files.
    pool: PlayerPool,
    leases: Vec<Lease>,
    launcher: Launcher,
    conditions: GameConditions,
    clock_factor: f64,
    description: Option<String>,
}

impl<'a> Job<'a> {
    pub fn new(context: &'a WorkerContext) -> Job<'a> {
        Job { context, prepared: None, last_trouble: String::new() }
    }

    pub fn run(mut self) {
        // Subscriptions that are dropped on this thread need the runtime.
        let _runtime = self.context.runtime.enter();
        while !self.context.worker.launcher.stop.is_raised() {
            let Some(claim) = Claim::next(self.context) else {
                self.prepared = None;
                continue;
            };
            let outcome = claim
                .batch
                .as_ref()
                .map_err(Setback::clone)
                .and_then(|batch| self.play_batch(&claim, batch));
            if let Err(setback) = &outcome {
                self.prepared = None;
                self.tell(setback);
            }
            claim.finish(outcome);
        }
    }

    fn tell(&mut self, setback: &Setback) {
        let trouble = match setback {
            Setback::Leaving | Setback::Lost => return,
            Setback::Declined(build, why) => format!("declining build {}: {why}", build.short()),
            Setback::Undelivered(build, why) => format!("build {}: {why}", build.short()),
            Setback::Failed(why) => format!("giving a batch back: {why}"),
        };
        if trouble != self.last_trouble {
            tracing::warn!("{}", escape(&trouble));
            self.last_trouble = trouble;
        }
    }

    fn play_batch(&mut self, claim: &Claim, batch: &Batch) -> Result<(), Setback> {
        let context = self.context;
        let prepared = self.prepare(claim, batch)?;
        let mut games = Vec::new();
        let mut reported = Instant::now();
        for order in &batch.orders {
            let started = Instant::now();
            let played = HostError::catch(|| match context.worker.stand_in {
                Some(stand_in) => stand_in(order.clone()),
                None => prepared.play(order, &batch.parcels),
            });
            match played {
                Ok(record) => games.push((record, started.elapsed())),
                Err(error) => {
                    return claim.report(&mut games).and(Err(setback(error, &batch.parcels)));
                }
            }
            if reported.elapsed() >= REPORT_EVERY {
                claim.report(&mut std::mem::take(&mut games))?;
                reported = Instant::now();
            }
        }
        claim.report(&mut games)
    }

    /// Takes hold of the batch, and gets its builds ready.
    fn prepare(&mut self, claim: &Claim, batch: &Batch) -> Result<&mut PreparedBatch, Setback> {
        let WorkerContext { worker, cache, .. } = self.context;
        let conditions = claim.beacon.conditions;
        let clock_factor = worker.clock_factor_for(&claim.beacon);
        let kept = self.prepared.take().filter(|old| {
            let same_builds =
                old.leases.iter().map(|it| **it).eq(batch.parcels.iter().map(|it| it.digest));
            same_builds
                && old.description == batch.description
                && (old.conditions, old.clock_factor) == (conditions, clock_factor)
                && !old.launcher.stop.is_raised()
        });
        let launcher = kept.as_ref().map_or_else(
            || conditions.apply(&worker.launcher, clock_factor),
            |old| old.launcher.clone(),
        );
        claim.hold(&launcher.stop);
        let prepared = match kept {
            Some(prepared) => prepared,
            None => {
                let leases = batch.parcels.iter().map(|parcel| cache.lease(parcel, self.context));
                let leases = leases.collect::<Result<_, _>>()?;
                add_rules(batch, &cache.builds, &launcher).map_err(Setback::Failed)?;
                PreparedBatch {
                    pool: PlayerPool::new(Arc::new(cache.builds.clone()), &launcher),
                    leases,
                    launcher,
                    conditions,
                    clock_factor,
                    description: batch.description.clone(),
                }
            }
        };
        let has_rules = |order: &Order| {
            hotbout_games::open(&order.game).is_ok_and(|game| game.revision() == batch.revision)
        };
        if let Some(order) = batch.orders.iter().find(|order| !has_rules(order)) {
            return Err(Setback::Failed(format!("this worker has other rules for {}", order.game)));
        }
        Ok(self.prepared.insert(prepared))
    }
}

impl PreparedBatch {
    /// Plays on this machine's clocks and builds, and gives the record in the issuer's terms.
    fn play(&mut self, order: &Order, parcels: &[Parcel]) -> Result<Record, HostError> {
        let mut local = order.clone();
        local.terms = speed::stretch_terms(order.terms, self.clock_factor);
        for seat in &mut local.seats {
            let parcel = parcels.iter().find(|parcel| parcel.build == seat.build);
            seat.build =
                parcel.ok_or_else(|| HostError::Order("the batch lacks a build".into()))?.digest;
            seat.terms.limit =
                seat.terms.limit.map(|limit| speed::stretch_limit(limit, self.clock_factor));
        }
        let mut record = self.pool.play(local)?;
        record.order = Order { start: record.order.start, ..order.clone() };
        record.times.iter_mut().for_each(|time| *time = (*time as f64 / self.clock_factor) as u64);
        Ok(record)
    }
}

/// Makes a dropped game's rules, which have been fetched, known to this process.
fn add_rules(batch: &Batch, builds: &Builds, launcher: &Launcher) -> Result<(), String> {
    let Some((description, parcel)) = batch.description.clone().zip(batch.parcels.last()) else {
        return Ok(());
    };
    let build = builds.open(parcel.digest).map_err(|error| error.to_string())?;
    // Other jobs share the rules, so the end of this batch must not stop them.
    let launcher = Launcher { stop: Stop::default(), ..launcher.clone() };
    hotbout_games::add_shipped(Shipment { build, description }, &launcher).map_err(|error| error.0)
}

fn setback(error: HostError, parcels: &[Parcel]) -> Setback {
    match error {
        HostError::Stopped => Setback::Leaving,
        HostError::Build(digest, why) => {
            let parcel = parcels.iter().find(|parcel| parcel.digest == digest);
            Setback::Declined(parcel.map_or(digest, |parcel| parcel.build), why)
        }
        error => Setback::Failed(error.to_string()),
    }
}
