//! What every runner offers, on this machine or many.

use std::time::Duration;

use crossbeam_channel::{Receiver, never};
use hotbout_referee::{HostError, Identity, Order, Record};
use hotbout_sandbox::Launcher;

use crate::WorkerStatus;

/// What came of one order.
#[derive(Debug)]
pub struct Played {
    /// The order's identity.
    pub identity: Identity,
    /// The game, or why there is none.
    pub result: Result<Record, HostError>,
    /// How long it held a job.
    pub wall: Duration,
}

/// How much work a runner should hold for each of its slots.
#[derive(Clone, Copy, Debug)]
pub struct Depth {
    /// The time that the work should take.
    pub time: Duration,
    /// The fewest games, however long they are.
    pub games: u32,
}

/// Something that plays games. Dropping it abandons those that have not finished.
pub trait Runner: Send {
    /// How many games it can play at once.
    fn slots(&self) -> usize;

    /// Takes an order. `expected` is how long its like took last time.
    fn submit(&mut self, order: Order, expected: Option<Duration>);

    /// Gives one answer for each order.
    fn results(&self) -> &Receiver<Played>;

    /// Applies new settings to the orders that come after.
    fn configure(&mut self, jobs: usize, launcher: &Launcher);

    /// The work to keep in hand. It never changes.
    fn depth(&self) -> Depth {
        Depth { time: Duration::from_millis(25), games: 1 }
    }

    /// Takes back an order that is no longer wanted, and says whether it did. If so, it owes no
    /// answer.
    fn withdraw(&mut self, _identity: &Identity) -> bool {
        false
    }

    /// The other machines that play: every few seconds, and whenever the slots change.
    fn worker_lists(&self) -> Receiver<Vec<WorkerStatus>> {
        never()
    }
}
