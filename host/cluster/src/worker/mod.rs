//! The side that plays games: a thread for each job, and one that listens to the issuers.

mod cache;
mod claim;
mod issuers;
mod job;

use std::{
    path::{Path, PathBuf},
    sync::Mutex,
    thread,
    time::Duration,
};

use async_nats::Subscriber;
use futures_util::StreamExt;
use hotbout_players::Bundled;
use hotbout_referee::{HostError, Order, Record, seed};
use hotbout_rules::text::escape;
use hotbout_sandbox::{Launcher, Sandbox};
use tokio::{
    runtime::Handle,
    time::{MissedTickBehavior, interval, sleep, timeout},
};

use self::{cache::BuildCache, issuers::KnownIssuers, job::Job};
use crate::{
    Error, Link,
    link::{
        Connection, {self},
    },
    speed,
    wire::{
        Beacon, Greeting, Mail, Presence, WorkerId, {self},
    },
};

/// Plays an order in place of its agents, to simulate a worker.
pub type StandIn = fn(Order) -> Result<Record, HostError>;

/// How often the worker looks at its timers.
const TICK: Duration = Duration::from_millis(100);

/// One machine's part in a lab.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Worker {
    link: Link,
    folder: PathBuf,
    /// The name that is stored with its games.
    pub name: String,
    /// How many games it plays at once.
    pub jobs: usize,
    /// Its sandbox, and the flag that stops it. Caps are each issuer's own.
    pub launcher: Launcher,
    /// The agents that are linked into its program.
    pub bundled: &'static Bundled,
    /// The most bytes of builds that it keeps, unless those in play need more.
    pub cache_bytes: u64,
    /// What it multiplies clocks by, in place of the measured factor.
    pub clock_factor: Option<f64>,
    /// What plays in place of the agents, for tests and benchmarks.
    pub stand_in: Option<StandIn>,
}

/// What a running worker's threads share.
struct WorkerContext {
    id: WorkerId,
    worker: Worker,
    connection: Connection,
    runtime: Handle,
    cache: BuildCache,
    issuers: Mutex<KnownIssuers>,
}

impl Worker {
    /// A worker of one job, which keeps its files in `folder`. Several can share one.
    pub fn new(link: Link, folder: &Path) -> Worker {
        Worker {
            link,
            folder: folder.into(),
            name: hotbout_os::machine::host_name(),
            jobs: 1,
            launcher: Launcher::default(),
            bundled: &Bundled::NONE,
            cache_bytes: 2 << 30,
            clock_factor: None,
            stand_in: None,
        }
    }

    /// Plays until the launcher's stop is raised, and then hands its games back. It waits for a
    /// server that does not answer.
    pub fn run(mut self) -> Result<(), Error> {
        let unsafe_here = |error: HostError| Error::Setup(error.to_string());
        self.launcher.check_sandbox().map_err(unsafe_here)?;
        self.launcher.check_hidden("the worker's folder", &self.folder).map_err(unsafe_here)?;
        let cache =
            BuildCache::open(&self.folder, self.cache_bytes, self.bundled).map_err(|error| {
                Error::Setup(format!("cannot use {}: {error}", self.folder.display()))
            })?;
        self.launcher.scratch = cache.scratch();
        speed::measured();
        let runtime = link::runtime()?;
        let Some(connection) = runtime.block_on(self.connect())? else { return Ok(()) };
        let beacons = runtime.block_on(connection.listen(connection.lab.beacons()))?;
        let name = escape(&self.name);
        let lab = &self.link.lab;
        let url = self.link.url();
        tracing::info!("{name} works for lab {lab} at {url}; jobs: {}", self.jobs);
        let id = seed::fresh();
        let issuers = Mutex::default();
        let context = WorkerContext {
            id,
            worker: self,
            connection,
            runtime: runtime.handle().clone(),
            cache,
            issuers,
        };
        thread::scope(|scope| {
            let jobs: Vec<_> = (0..context.worker.jobs)
                .map(|_| scope.spawn(|| Job::new(&context).run()))
                .collect();
            runtime.block_on(context.listen(beacons, || jobs.iter().all(|job| job.is_finished())));
        });
        Ok(())
    }

    async fn connect(&self) -> Result<Option<Connection>, Error> {
        let mut told = false;
        while !self.launcher.stop.is_raised() {
            match self.link.connect().await {
                Err(error @ Error::Unreachable(_)) if !std::mem::replace(&mut told, true) => {
                    tracing::warn!("{error}; waiting for it");
                }
                Err(Error::Unreachable(_)) => sleep(5 * TICK).await,
                connected => return connected.map(Some),
            }
        }
        Ok(None)
    }

    /// Why this worker can play nothing for an issuer.
    fn refusal(&self, beacon: &Beacon) -> Option<String> {
        let is_unfit = beacon.conditions.sandbox_required && self.launcher.sandbox == Sandbox::Off;
        is_unfit.then(|| "the sandbox is required, and it is off on this worker".into())
    }

    fn clock_factor_for(&self, beacon: &Beacon) -> f64 {
        self.clock_factor.unwrap_or_else(|| speed::clock_factor(beacon.speed, speed::measured()))
    }
}

impl WorkerContext {
    fn issuers(&self) -> std::sync::MutexGuard<'_, KnownIssuers> {
        self.issuers.lock().expect("no holder panics")
    }

    async fn listen(&self, mut beacons: Subscriber, done: impl Fn() -> bool) {
        let connection = &self.connection;
        let mut ticks = interval(TICK);
        let mut generation = None;
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        while !done() {
            tokio::select! {
                            Some(message) = beacons.next() => self.answer(&message.payload).await,
                            _ = ticks.tick() => {
                                let (up, now) = (connection.is_up(), connection.generation());
                                if !up {
            self.issuers().excuse_silence();
            }
            self.issuers().drop_silent();
                                if up && generation.replace(now) != Some(now) {
                                    connection.send(connection.lab.door(), &()).await;
                                }
                            }
                        }
        }
        let issuers = self.issuers().issuers();
        for issuer in issuers {
            connection.send(connection.lab.mailbox(issuer), &Mail::Farewell(self.id)).await;
        }
        let _ = timeout(Duration::from_secs(1), connection.client.flush()).await;
    }

    /// Answers a beacon with this worker's presence, and renews its claims on the issuer's batches.
    async fn answer(&self, bytes: &[u8]) {
        let Ok(Greeting { issuer, version }) = wire::decode(bytes) else { return };
        let worker = &self.worker;
        let own = wire::version();
        let beacon = match wire::decode::<Beacon>(bytes) {
            Ok(beacon) if version == own => worker.refusal(&beacon).map_or(Ok(beacon), Err),
            _ => Err(format!("the worker is hotbout {own}, and the arena is {version}")),
        };
        let mut presence = Presence {
            worker: self.id,
            name: worker.name.clone(),
            jobs: worker.jobs,
            clock_factor: beacon.as_ref().map_or(1.0, |beacon| worker.clock_factor_for(beacon)),
            holds: Vec::new(),
            refusal: beacon.as_ref().err().cloned(),
        };
        let claims = self.issuers().hear(issuer, beacon);
        for (batch, claim) in claims {
            presence.holds.push(batch);
            let _ = timeout(TICK, claim.ack_with(async_nats::jetstream::AckKind::Progress)).await;
        }
        self.connection.send(self.connection.lab.mailbox(issuer), &Mail::Presence(presence)).await;
    }
}
