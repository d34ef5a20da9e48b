//! How many orders a runner should hold: enough that no job waits, and so few that a change of
//! plan takes effect at once.

use std::{collections::HashMap, time::Duration};

use hotbout_referee::{HostError, Identity, Order, Record, Series};

use crate::runner::{Depth, Played, Runner};

/// How often a game is tried before a failing machine ends a command.
const ATTEMPTS: u32 = 5;

/// A runner, and the orders that it has not answered yet. Each carries a tag of the issuer's.
pub struct Pipeline<Tag = ()> {
    runner: Box<dyn Runner>,
    in_flight: HashMap<Identity, (Duration, Tag)>,
    load: Duration,
    /// How long the last game of each recent series took.
    pace: HashMap<Series, Duration>,
}

impl<Tag> Pipeline<Tag> {
    /// An empty pipeline.
    pub fn new(runner: Box<dyn Runner>) -> Pipeline<Tag> {
        Pipeline { runner, in_flight: HashMap::new(), load: Duration::ZERO, pace: HashMap::new() }
    }

    /// The runner.
    pub fn runner(&mut self) -> &mut dyn Runner {
        &mut *self.runner
    }

    /// Whether the runner should get another order.
    pub fn has_room(&self) -> bool {
        self.load < self.runner.depth().time * self.runner.slots() as u32
    }

    /// How many whole jobs are filled by the orders whose tags `wanted` picks.
    pub fn jobs_held(&self, wanted: impl Fn(&Tag) -> bool) -> usize {
        let loads = self.in_flight.values().filter(|(_, tag)| wanted(tag)).map(|(load, _)| load);
        loads.sum::<Duration>().div_duration_f64(self.runner.depth().time) as usize
    }

    /// The orders that have no answer yet.
    pub fn in_flight(&self) -> impl ExactSizeIterator<Item = &Identity> + Clone {
        self.in_flight.keys()
    }

    /// Hands the runner an order.
    pub fn submit(&mut self, order: Order, tag: Tag) {
        let expected = self.pace.get(&order.identity.series).copied();
        let Depth { time, games } = self.runner.depth();
        let load = expected.unwrap_or(time).clamp(time / 256, time / games);
        self.load += load;
        self.in_flight.insert(order.identity.clone(), (load, tag));
        self.runner.submit(order, expected);
    }

    /// Takes back the orders that `unwanted` picks, as far as the runner can.
    pub fn withdraw(&mut self, unwanted: impl Fn(&Identity) -> bool) {
        let taken =
            |identity: &Identity, _: &mut _| unwanted(identity) && self.runner.withdraw(identity);
        self.load -= self.in_flight.extract_if(taken).map(|(_, (load, _))| load).sum::<Duration>();
    }

    /// Notes an answer, and gives its order's tag; none if the order was answered before.
    pub fn settle(&mut self, played: &Played) -> Option<Tag> {
        let (load, tag) = self.in_flight.remove(&played.identity)?;
        self.load -= load;
        if self.pace.len() > 4096 {
            self.pace.clear();
        }
        self.pace.insert(played.identity.series.clone(), played.wall);
        Some(tag)
    }
}

/// The pipeline of a command that waits for its games. Each order carries itself, and how often it
/// has been tried.
pub type CommandPipeline = Pipeline<(Order, u32)>;

impl CommandPipeline {
    /// Gives the next game to finish, taking from `orders` as the runner has room; none once all
    /// are played. A game that the machine fails is played again, a few times.
    pub fn next_record(
        &mut self,
        orders: &mut dyn Iterator<Item = Order>,
    ) -> Result<Option<Record>, HostError> {
        loop {
            let mut exhausted = false;
            while self.has_room() && !exhausted {
                match orders.next() {
                    Some(order) => self.submit(order.clone(), (order, 1)),
                    None => exhausted = true,
                }
            }
            if exhausted && self.in_flight.is_empty() {
                return Ok(None);
            }
            // The wait ends now and then, as a runner can gain slots without giving a result.
            let Ok(played) = self.runner.results().recv_timeout(Duration::from_millis(200)) else {
                continue;
            };
            let Some((order, attempt)) = self.settle(&played) else { continue };
            match played.result {
                Err(HostError::Machine(cause)) if attempt < ATTEMPTS => {
                    tracing::warn!("a game will be played again: {cause}");
                    std::thread::sleep(Duration::from_millis(100) * attempt);
                    self.submit(order.clone(), (order, attempt + 1));
                }
                result => return result.map(Some),
            }
        }
    }
}
