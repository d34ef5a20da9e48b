//! What issuers and workers say to each other, in MessagePack with named fields.
//!
//! [`Greeting`] and [`Presence`] may only gain fields with defaults, since it is through them that
//! two versions find out that they differ.

use std::{collections::BTreeSet, time::Duration};

use hotbout_os::Caps;
use hotbout_referee::{BuildId, Order, Record};
use hotbout_sandbox::{Launcher, Sandbox};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// How deeply a message may nest.
const MAX_DEPTH: usize = 32;
/// How often a batch may fail, or be claimed and lost, before it is set aside.
pub const ATTEMPTS: usize = 5;

/// Drawn afresh for each run, as games' identities repeat from one run to the next.
pub type IssuerId = u64;
/// Drawn afresh for each run, as names need not differ.
pub type WorkerId = u64;
/// Drawn afresh for each connection, so that no claim on a queue that the server has lost can be
/// taken for one on its successor.
pub type QueueId = u64;
/// The hash of a bundle. A worker shelves the build under it.
pub type Digest = BuildId;

/// What an issuer and a worker must have in common. The number rises when a message changes.
pub fn version() -> String {
    concat!(env!("CARGO_PKG_VERSION"), " (lab protocol 2)").into()
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(message).expect("a message is plain data")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, rmp_serde::decode::Error> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(MAX_DEPTH);
    T::deserialize(&mut reader)
}

/// The part of a beacon that every version can read.
#[derive(Deserialize)]
pub struct Greeting {
    pub issuer: IssuerId,
    pub version: String,
}

/// An issuer's heartbeat. Each worker answers it with its presence, and renews its claims.
#[derive(Clone, Serialize, Deserialize)]
pub struct Beacon {
    pub issuer: IssuerId,
    pub version: String,
    pub queue: QueueId,
    /// How long a claim lasts, and how long either side waits for the other.
    pub patience: Duration,
    /// The speed of the issuer's machine, which clocks are meant for.
    pub speed: f64,
    pub conditions: GameConditions,
    /// The batches that are still wanted.
    pub open: BTreeSet<u64>,
    /// The number of the next batch; `u64::MAX` once the issuer has ended.
    pub next: u64,
}

impl Beacon {
    pub fn wants(&self, batch: u64) -> bool {
        batch >= self.next || self.open.contains(&batch)
    }
}

/// The issuer's settings that hold on every machine.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct GameConditions {
    pub sandbox_required: bool,
    startup_time: Duration,
    memory: u64,
    scratch: u64,
    threads: usize,
    processes: usize,
}

impl GameConditions {
    pub fn of(launcher: &Launcher) -> GameConditions {
        let Caps { memory, scratch, threads, processes } = launcher.caps;
        let sandbox_required = launcher.sandbox == Sandbox::Required;
        let startup_time = launcher.startup_time;
        GameConditions { sandbox_required, startup_time, memory, scratch, threads, processes }
    }

    /// A worker's launcher under these conditions. No issuer can loosen a worker's sandbox.
    pub fn apply(self, own: &Launcher, clock_factor: f64) -> Launcher {
        let GameConditions { memory, scratch, threads, processes, .. } = self;
        Launcher {
            caps: Caps { memory, scratch, threads, processes },
            startup_time: crate::speed::stretch(self.startup_time, clock_factor),
            stop: own.stop.child(),
            ..own.clone()
        }
    }
}

/// Some games of one series, for one job to play in turn.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    /// The revision of the game's rules.
    pub revision: u32,
    /// The agents' builds, and last that of the rules if the game was dropped.
    pub parcels: Vec<Parcel>,
    /// What a dropped game's trial has shown.
    pub description: Option<String>,
    pub orders: Vec<Order>,
}

/// A build that is in the object store.
#[derive(Clone, Serialize, Deserialize)]
pub struct Parcel {
    pub build: BuildId,
    pub digest: Digest,
    /// Its files that are compiled code for the issuer's machine.
    pub native: Vec<serde_bytes::ByteBuf>,
}

/// What a worker sends to an issuer.
#[derive(Serialize, Deserialize)]
pub enum Mail {
    Presence(Presence),
    Farewell(WorkerId),
    Report(BatchResults),
}

/// A worker's heartbeat.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Presence {
    pub worker: WorkerId,
    pub name: String,
    pub jobs: usize,
    pub clock_factor: f64,
    /// The issuer's batches that it is playing.
    pub holds: Vec<u64>,
    /// Why it takes none of the issuer's work.
    pub refusal: Option<String>,
}

/// Some of a batch's games. It is sent again until a receipt comes.
#[derive(Serialize, Deserialize)]
pub struct BatchResults {
    pub worker: WorkerId,
    pub name: String,
    pub batch: u64,
    /// Each with the time for which it held the job.
    pub games: Vec<(Record, Duration)>,
    /// Why the worker gives the rest back.
    pub setback: Option<Setback>,
}

/// Why a worker leaves a batch unfinished. None is an agent's forfeit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Setback {
    /// It is stopping.
    Leaving,
    /// It cannot run this build.
    Declined(BuildId, String),
    /// The build's bundle did not arrive whole.
    Undelivered(BuildId, String),
    /// Its machine failed.
    Failed(String),
    /// Too many workers have claimed the batch and fallen silent.
    Lost,
}

/// The answer to a report.
#[derive(Serialize, Deserialize)]
pub enum Receipt {
    Taken,
    /// A forfeit is being looked into: send the report again.
    Later,
    /// The build plays on the issuer's machine and fails on this one, so the report is refused.
    Unfit(BuildId, String),
}
