//! The one task that owns an issuer's state: which games are out, and with whom.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::{Arc, atomic::Ordering},
    time::{Duration, Instant},
};

use async_nats::{Message, Subscriber};
use futures_util::StreamExt;
use hotbout_referee::{HostError, Identity, Order};
use hotbout_rules::text::escape;
use hotbout_runner::Played;
use hotbout_sandbox::{Launcher, Stop};
use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender},
    time::{sleep_until, timeout},
};

use super::{
    Note, Outlets,
    batching::Waiting,
    queue::{Failure, Queue},
    verification::{Doubt, Resolution},
    workers::KnownWorkers,
};
use crate::{
    speed,
    wire::{
        Beacon, GameConditions, Mail, WorkerId, {self},
    },
};

/// How often the state looks at its timers while games are out; also the least time between beacons.
const TICK: Duration = Duration::from_millis(50);
/// The least time between two warnings that nothing can be played.
const QUIET: Duration = Duration::from_secs(60);

pub struct IssuerState {
    pub(super) queue: Arc<Queue>,
    pub(super) launcher: Launcher,
    /// Ends the games that are begun here, to look into a forfeit.
    pub(super) closing: Stop,
    pub(super) notes: UnboundedSender<Note>,
    pub(super) outlets: Outlets,
    pub(super) open: BTreeMap<u64, OpenBatch>,
    pub(super) workers: KnownWorkers,
    pub(super) doubts: HashMap<Doubt, Resolution>,
    /// Whether workers should hear of a change before the next heartbeat.
    pub(super) news: bool,
    waiting: Waiting,
    withdrawn: HashSet<Identity>,
    next_batch: u64,
    generation: u64,
    next_beat: Instant,
    next_warning: Instant,
}

/// A batch that has games still to come.
pub struct OpenBatch {
    pub orders: Vec<Order>,
    pub history: Returns,
    /// When to make sure that it is in the queue, unless a worker is heard to hold it.
    due: Instant,
}

/// The workers that have given a batch's games back.
#[derive(Default)]
pub struct Returns {
    pub declined: HashSet<WorkerId>,
    pub failed: Vec<WorkerId>,
}

impl IssuerState {
    pub(super) fn new(
        queue: Queue,
        launcher: &Launcher,
        notes: UnboundedSender<Note>,
        outlets: Outlets,
    ) -> IssuerState {
        speed::measured();
        IssuerState {
            generation: queue.connection.generation(),
            next_beat: Instant::now(),
            next_warning: Instant::now() + queue.patience / 5,
            queue: Arc::new(queue),
            launcher: launcher.clone(),
            closing: Stop::default(),
            notes,
            outlets,
            open: BTreeMap::new(),
            workers: KnownWorkers::default(),
            doubts: HashMap::new(),
            news: false,
            waiting: Waiting::default(),
            withdrawn: HashSet::new(),
            next_batch: 0,
        }
    }

    pub(super) async fn run(
        mut self,
        mut notes: UnboundedReceiver<Note>,
        [mut mail, mut door]: [Subscriber; 2],
    ) {
        let mut ticked = Instant::now() - TICK;
        let mut heard = Vec::new();
        loop {
            let idle = self.open.is_empty() && self.waiting.is_empty() && !self.news;
            let wake = if idle { self.next_beat.max(ticked + TICK) } else { ticked + TICK };
            tokio::select! {
                () = sleep_until(wake.into()) => {
                    self.tick().await;
                    ticked = Instant::now();
                }
                _ = notes.recv_many(&mut heard, 4096) => {
                    if heard.iter().any(|note| matches!(note, Note::End)) {
                        break;
                    }
                    heard.drain(..).for_each(|note| self.note(note));
                    self.drop_withdrawn();
                    self.send_batches();
                }
                Some(message) = mail.next() => self.read(message).await,
                Some(_) = door.next() => self.news = true,
            }
        }
        self.close().await;
    }

    fn heartbeat(&self) -> Duration {
        self.queue.patience / 10
    }

    fn note(&mut self, note: Note) {
        match note {
            Note::Submit(order, expected) => {
                // It may be an order that has just been withdrawn.
                self.drop_withdrawn();
                self.waiting.add(order, expected, Instant::now());
            }
            Note::Withdraw(identity) => _ = self.withdrawn.insert(identity),
            Note::Configure(launcher) => (self.launcher, self.news) = (launcher, true),
            Note::Unqueued(number, Failure::Build(error)) => {
                let orders = self.open.remove(&number).into_iter().flat_map(|open| open.orders);
                self.give_up(orders, &error);
            }
            Note::Unqueued(number, Failure::Server(cause)) => {
                let due = Instant::now() + self.heartbeat();
                self.open.entry(number).and_modify(|open| open.due = due);
                self.warn(&format!("the NATS server takes no work for now: {}", escape(&cause)));
            }
            Note::Tried(doubt, true) => _ = self.doubts.insert(doubt, Resolution::Upheld),
            Note::Tried(doubt, false) => _ = self.doubts.insert(doubt, Resolution::Cleared),
            Note::End => {}
        }
    }

    async fn read(&mut self, message: Message) {
        match (wire::decode(&message.payload), message.reply) {
            (Ok(Mail::Presence(presence)), _) => {
                let due = Instant::now() + self.queue.patience;
                for &number in &presence.holds {
                    self.open.entry(number).and_modify(|open| open.due = due);
                }
                self.workers.hear(presence);
            }
            (Ok(Mail::Farewell(worker)), _) => self.workers.part(worker),
            (Ok(Mail::Report(report)), Some(reply)) => {
                let receipt = self.take_report(report);
                self.queue.connection.send(reply, &receipt).await;
            }
            _ => tracing::debug!("a message that is no worker's was ignored"),
        }
    }

    async fn tick(&mut self) {
        if self.launcher.stop.is_raised() {
            let open = std::mem::take(&mut self.open).into_values().flat_map(|open| open.orders);
            let orders = open.chain(self.waiting.take_all());
            self.give_up(orders, &HostError::Stopped);
        }
        self.send_batches();
        if !self.queue.connection.is_up() {
            self.workers.excuse_all();
            return;
        }
        let now = Instant::now();
        let generation = self.queue.connection.generation();
        if std::mem::replace(&mut self.generation, generation) != generation {
            // Workers get time to come back and say what they hold, lest it be played twice.
            let due = now + 3 * self.heartbeat();
            self.open.values_mut().for_each(|open| open.due = due);
            self.next_beat = now;
            let queue = self.queue.clone();
            let old = self.queue.renew();
            tokio::spawn(async move { queue.remove(old).await });
        }
        let beat = self.next_beat <= now;
        if beat {
            self.next_beat = now + self.heartbeat();
            self.workers.drop_silent(self.queue.patience);
            let queue = self.queue.clone();
            tokio::spawn(async move { queue.make().await });
        }
        if self.update_slots() || beat {
            let _ = self.outlets.worker_lists.try_send(self.workers.call());
        }
        if std::mem::take(&mut self.news) || beat {
            self.send_beacon().await;
        }
        let due: Vec<u64> = self
            .open
            .iter()
            .filter(|(_, open)| open.due <= now)
            .map(|(&number, _)| number)
            .collect();
        due.into_iter().for_each(|number| self.enqueue(number));
    }

    /// Counts the games that the workers can play at once. Returns whether that has changed.
    fn update_slots(&mut self) -> bool {
        let slots = self.workers.slots();
        if slots == 0 && !self.open.is_empty() {
            self.warn("games are waiting for a worker: start one with `hotbout worker --nats URL`");
        }
        self.outlets.slots.swap(slots, Ordering::Relaxed) != slots
    }

    fn warn(&mut self, text: &str) {
        if self.next_warning <= Instant::now() {
            self.next_warning = Instant::now() + QUIET;
            tracing::warn!("{text}");
        }
    }

    async fn send_beacon(&self) {
        let Queue { connection, issuer, patience, .. } = &*self.queue;
        let beacon = Beacon {
            issuer: *issuer,
            queue: self.queue.id(),
            version: wire::version(),
            patience: *patience,
            speed: speed::measured(),
            conditions: GameConditions::of(&self.launcher),
            open: self.open.keys().copied().collect(),
            next: self.next_batch,
        };
        connection.send(connection.lab.beacons(), &beacon).await;
    }

    fn drop_withdrawn(&mut self) {
        let withdrawn = std::mem::take(&mut self.withdrawn);
        if withdrawn.is_empty() {
            return;
        }
        self.waiting.remove(|identity| withdrawn.contains(identity));
        for open in self.open.values_mut() {
            open.orders.retain(|order| !withdrawn.contains(&order.identity));
        }
        self.open.retain(|_, open| !open.orders.is_empty());
        self.news = true;
    }

    fn send_batches(&mut self) {
        let slots = self.outlets.slots.load(Ordering::Relaxed).max(1);
        for orders in self.waiting.cut(self.open.len(), slots, Instant::now()) {
            self.open_batch(orders, Returns::default());
        }
    }

    pub(super) fn open_batch(&mut self, orders: Vec<Order>, history: Returns) {
        let number = self.next_batch;
        self.next_batch += 1;
        self.open.insert(number, OpenBatch { orders, history, due: Instant::now() });
        if self.queue.connection.is_up() {
            self.enqueue(number);
        }
    }

    fn enqueue(&mut self, number: u64) {
        let Some(open) = self.open.get_mut(&number) else { return };
        open.due = Instant::now() + self.queue.patience;
        let orders = open.orders.clone();
        let queue = self.queue.clone();
        let notes = self.notes.clone();
        tokio::spawn(async move {
            if let Err(failure) = queue.put(number, orders).await {
                let _ = notes.send(Note::Unqueued(number, failure));
            }
        });
    }

    pub(super) fn give_up(&self, orders: impl IntoIterator<Item = Order>, error: &HostError) {
        for Order { identity, .. } in orders {
            // No time is known, and a game that seemed to take none would flood the pipeline.
            let wall = self.queue.patience;
            let _ =
                self.outlets.results.send(Played { identity, result: Err(error.clone()), wall });
        }
    }

    /// Tells the workers to drop whatever is left.
    async fn close(mut self) {
        self.closing.raise();
        self.open = BTreeMap::new();
        self.next_batch = u64::MAX;
        if self.queue.connection.is_up() {
            self.send_beacon().await;
            let _ = timeout(Duration::from_secs(2), self.queue.remove(self.queue.id())).await;
        }
    }
}
