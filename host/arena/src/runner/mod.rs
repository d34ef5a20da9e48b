//! Turning orders into records.

pub mod live;
mod local;
mod pipeline;

use std::time::Duration;

use crossbeam_channel::Receiver;
use hotbout_players::Launcher;
use hotbout_referee::{HostError, Identity, Order, Record};

pub use self::{
    local::{LocalRunner, Table},
    pipeline::Pipeline,
};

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
}
