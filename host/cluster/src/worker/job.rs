//! One core of a worker, playing batch after batch.

use std::time::{Duration, Instant};

use hotbout_arena::runner::Table;
use hotbout_players::Launcher;
use hotbout_referee::{HostError, Order, Record};
use hotbout_rules::text::escape;

use super::{Shop, cache::Lease, claim::Claim};
use crate::{
    speed,
    wire::{Batch, Conditions, Parcel, Setback},
};

/// Finished games are reported this often within a batch, so that little is ever played twice.
const REPORT_EVERY: Duration = Duration::from_millis(500);

pub struct Job<'a> {
    shop: &'a Shop,
    /// It serves for the next batch too, if that has the same builds and conditions.
    sitting: Option<Sitting>,
    last_trouble: String,
}

struct Sitting {
    /// Declared before the leases, so that no agent outlives its files.
    table: Table,
    leases: Vec<Lease>,
    launcher: Launcher,
    conditions: Conditions,
    clock_factor: f64,
}

impl<'a> Job<'a> {
    pub fn new(shop: &'a Shop) -> Job<'a> {
        Job { shop, sitting: None, last_trouble: String::new() }
    }

    pub fn run(mut self) {
        // Subscriptions that are dropped on this thread need the runtime.
        let _runtime = self.shop.runtime.enter();
        while !self.shop.worker.launcher.stop.is_raised() {
            let Some(claim) = Claim::next(self.shop) else {
                self.sitting = None;
                continue;
            };
            let outcome = claim
                .batch
                .as_ref()
                .map_err(Setback::clone)
                .and_then(|batch| self.play_batch(&claim, batch));
            if let Err(setback) = &outcome {
                self.sitting = None;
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
        let shop = self.shop;
        let sitting = self.sit(claim, batch)?;
        let (mut games, mut reported) = (Vec::new(), Instant::now());
        for order in &batch.orders {
            let started = Instant::now();
            let played = HostError::catch(|| match shop.worker.stand_in {
                Some(stand_in) => stand_in(order.clone()),
                None => sitting.play(order, &batch.parcels),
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
    fn sit(&mut self, claim: &Claim, batch: &Batch) -> Result<&mut Sitting, Setback> {
        let Shop { worker, cache, .. } = self.shop;
        let (conditions, clock_factor) =
            (claim.beacon.conditions, worker.clock_factor_for(&claim.beacon));
        let kept = self.sitting.take().filter(|old| {
            let same_builds =
                old.leases.iter().map(|it| **it).eq(batch.parcels.iter().map(|it| it.digest));
            same_builds
                && (old.conditions, old.clock_factor) == (conditions, clock_factor)
                && !old.launcher.stop.is_raised()
        });
        let launcher = kept.as_ref().map_or_else(
            || conditions.apply(&worker.launcher, clock_factor),
            |old| old.launcher.clone(),
        );
        claim.hold(&launcher.stop);
        if let Some(order) =
            batch.orders.iter().find(|order| order.game.revision() != batch.revision)
        {
            return Err(Setback::Failed(format!("this worker has other rules for {}", order.game)));
        }
        let sitting = match kept {
            Some(sitting) => sitting,
            None => {
                let leases = batch.parcels.iter().map(|parcel| cache.lease(parcel, self.shop));
                let leases = leases.collect::<Result<_, _>>()?;
                Sitting {
                    table: Table::new(&cache.builds, &launcher),
                    leases,
                    launcher,
                    conditions,
                    clock_factor,
                }
            }
        };
        Ok(self.sitting.insert(sitting))
    }
}

impl Sitting {
    /// Plays on this machine's clocks and shelf, and gives the record in the issuer's terms.
    fn play(&mut self, order: &Order, parcels: &[Parcel]) -> Result<Record, HostError> {
        let digest = |&build| parcels.iter().find(|it| it.build == build).map(|it| it.digest);
        let builds = order.builds.iter().map(digest).collect::<Option<_>>();
        let builds = builds.ok_or_else(|| HostError::Order("the batch lacks a build".into()))?;
        let terms = speed::stretch_terms(order.terms, self.clock_factor);
        let mut record = self.table.play(Order { builds, terms, ..order.clone() })?;
        record.order = order.clone();
        record.times.iter_mut().for_each(|time| *time = (*time as f64 / self.clock_factor) as u64);
        Ok(record)
    }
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
