//! What an issuer does with the games that come back, and with those that do not.

use std::{collections::HashSet, time::Duration};

use hotbout_referee::{HostError, Record};
use hotbout_rules::text::{escape, join};
use hotbout_runner::Played;
use hotbout_sandbox::Launcher;

use super::{
    Note, builds_of,
    state::{IssuerState, OpenBatch},
    verification::{
        Resolution, {self},
    },
};
use crate::wire::{ATTEMPTS, BatchResults, Receipt, Setback, WorkerId};

/// The most that a worker is believed about how long a game took.
const LONGEST: Duration = Duration::from_secs(7 * 24 * 3600);

impl IssuerState {
    /// Takes each game that is still wanted. One that has come before is ignored.
    pub(super) fn take_report(&mut self, report: BatchResults) -> Receipt {
        let BatchResults { worker, name, batch, games, mut setback } = report;
        let Some(mut open) = self.open.remove(&batch) else { return Receipt::Taken };
        let wanted = open.orders.len();
        let mut receipt = Receipt::Taken;
        for (mut record, wall) in games {
            let identity = record.order.identity.clone();
            let Some(at) = open.orders.iter().position(|order| order.identity == identity) else {
                continue;
            };
            if let Err(why) = verification::verify(&record, &open.orders[at]) {
                setback = Some(Setback::Failed(format!("a game does not replay: {why}")));
                break;
            }
            if let Some(objection) = self.objection(worker, &record) {
                receipt = objection;
                setback = None;
                break;
            }
            open.orders.remove(at);
            record.machine = Some(name.clone());
            let _ = self.outlets.results.send(Played {
                identity,
                result: Ok(record),
                wall: wall.min(LONGEST),
            });
        }
        self.workers.credit(worker, wanted - open.orders.len());
        match setback {
            _ if open.orders.is_empty() => {}
            Some(setback) => self.take_back(open, worker, &name, setback),
            None => _ = self.open.insert(batch, open),
        }
        receipt
    }

    /// A build that forfeits before its first move on a worker is tried here before that counts.
    fn objection(&mut self, worker: WorkerId, record: &Record) -> Option<Receipt> {
        for forfeit in verification::false_starts(record) {
            let doubt @ (_, build) = (worker, record.order.seats[forfeit.seat.index()].build);
            match self.doubts.get(&doubt) {
                Some(Resolution::Cleared) => continue,
                Some(Resolution::Pending) => {}
                Some(Resolution::Upheld) => {
                    self.doubts.remove(&doubt);
                    let last_words = forfeit.log.lines().last().unwrap_or_default();
                    let why = format!(
                        "it plays on the arena's machine, but here {}: {last_words}",
                        forfeit.fault
                    );
                    return Some(Receipt::Unfit(build, why.trim_end_matches([':', ' ']).into()));
                }
                None => {
                    self.doubts.insert(doubt, Resolution::Pending);
                    let launcher = Launcher { stop: self.closing.clone(), ..self.launcher.clone() };
                    let queue = self.queue.clone();
                    let notes = self.notes.clone();
                    let order = record.order.clone();
                    let seat = forfeit.seat;
                    tokio::task::spawn_blocking(move || {
                        let tried =
                            || Ok(verification::moves_here(order, seat, &queue.builds, &launcher));
                        let _ = notes.send(Note::Tried(doubt, HostError::catch(tried) == Ok(true)));
                    });
                }
            }
            return Some(Receipt::Later);
        }
        if record.forfeits.is_empty() {
            let cleared = |build| ((worker, build), Resolution::Cleared);
            self.doubts.extend(record.order.builds().map(cleared));
        }
        None
    }

    /// Queues the rest of a batch under a new number, unless nobody is left to try it.
    fn take_back(&mut self, mut open: OpenBatch, worker: WorkerId, name: &str, setback: Setback) {
        self.news = true;
        let error = match setback {
            Setback::Leaving => None,
            Setback::Declined(build, why) => {
                self.workers.blame(worker, format!("declines build {}: {why}", build.short()));
                let declined = &mut open.history.declined;
                declined.insert(worker);
                let why = escape(&format!("every worker declines it; on {name}, {why}"));
                let by_all = self.workers.willing().all(|worker| declined.contains(&worker));
                by_all.then_some(HostError::Build(build, why))
            }
            Setback::Undelivered(build, why) => {
                self.queue.ship_again(build);
                self.count_failure(
                    &mut open,
                    worker,
                    name,
                    &format!("build {}: {why}", build.short()),
                )
            }
            Setback::Failed(why) => self.count_failure(&mut open, worker, name, &why),
            Setback::Lost => Some(set_aside(
                &open,
                &format!("{ATTEMPTS} workers in turn took it and fell silent"),
            )),
        };
        match error {
            Some(error) => self.give_up(open.orders, &error),
            None => self.open_batch(open.orders, open.history),
        }
    }

    /// One bad machine is no reason to set a batch aside while others have not tried it.
    fn count_failure(
        &mut self,
        open: &mut OpenBatch,
        worker: WorkerId,
        name: &str,
        why: &str,
    ) -> Option<HostError> {
        self.workers.blame(worker, format!("failed: {why}"));
        open.history.failed.push(worker);
        let declined = &open.history.declined;
        let times = open.history.failed.len();
        let failed: HashSet<_> = open.history.failed.iter().collect();
        let tried = |worker| failed.contains(&worker) || declined.contains(&worker);
        let hopeless =
            times >= ATTEMPTS && (failed.len() >= ATTEMPTS || self.workers.willing().all(tried));
        hopeless
            .then(|| set_aside(open, &format!("it failed {times} times, last on {name}: {why}")))
    }
}

fn set_aside(open: &OpenBatch, why: &str) -> HostError {
    let builds = join(builds_of(&open.orders).iter().map(|build| build.short()), " and ");
    let games = open.orders.len();
    let game = &open.orders[0].game;
    let text = escape(&format!("a batch is set aside ({games} of {game}, builds {builds}): {why}"));
    tracing::error!("{text}");
    HostError::SetAside(text)
}
