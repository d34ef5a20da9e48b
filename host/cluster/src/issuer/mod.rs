//! The side that wants games.

mod batching;
mod desk;
mod queue;
mod reports;
mod roll;
mod scrutiny;

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use hotbout_arena::{
    Builds,
    runner::{Depth, Played, Runner},
    views::WorkerStatus,
};
use hotbout_players::Launcher;
use hotbout_referee::{BuildId, Identity, Order};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use self::{desk::Desk, queue::Queue};
use crate::{Error, Link, link};

/// A runner whose games are played by the workers of a lab.
pub struct RemoteRunner {
    notes: UnboundedSender<Note>,
    results: Receiver<Played>,
    roll_calls: Receiver<Vec<WorkerStatus>>,
    slots: Arc<AtomicUsize>,
    thread: Option<JoinHandle<()>>,
}

/// What the desk hears from the runner, and from its own tasks.
enum Note {
    Submit(Order, Option<Duration>),
    Withdraw(Identity),
    Configure(Launcher),
    /// A batch did not reach the queue.
    Unqueued(u64, queue::Failure),
    /// Whether a build that has forfeited at once on a worker makes its first move here.
    Tried(scrutiny::Doubt, bool),
    End,
}

/// The desk's ends of what the runner gives out.
struct Outlets {
    results: Sender<Played>,
    roll_calls: Sender<Vec<WorkerStatus>>,
    slots: Arc<AtomicUsize>,
}

impl RemoteRunner {
    /// Joins the lab, which fails if its server does not answer. A worker that is silent for
    /// longer than `patience` loses its games to the others.
    pub fn start(
        link: &Link,
        builds: &Builds,
        launcher: &Launcher,
        patience: Duration,
    ) -> Result<RemoteRunner, Error> {
        let (runtime, (notes, inbox)) = (link::runtime()?, unbounded_channel());
        let (results, roll_calls, slots) = (unbounded(), bounded(4), Arc::default());
        let outlets =
            Outlets { results: results.0, roll_calls: roll_calls.0, slots: Arc::clone(&slots) };
        let (desk, mail) = runtime.block_on(async {
            let queue = Queue::open(link.connect().await?, builds.clone(), patience).await?;
            let (connection, lab) = (&queue.connection, &link.lab);
            let mail = [
                connection.listen(lab.mailbox(queue.issuer)).await?,
                connection.listen(lab.door()).await?,
            ];
            Ok::<_, Error>((Desk::new(queue, launcher, notes.clone(), outlets), mail))
        })?;
        tracing::info!("games go to the workers of lab {} at {}", link.lab, link.url());
        let thread = Some(thread::spawn(move || runtime.block_on(desk.run(inbox, mail))));
        Ok(RemoteRunner { notes, results: results.1, roll_calls: roll_calls.1, slots, thread })
    }

    fn tell(&self, note: Note) {
        assert!(self.notes.send(note).is_ok(), "the desk runs until the runner is dropped");
    }
}

impl Runner for RemoteRunner {
    /// With no worker there is still one, so that work is waiting for the first to come.
    fn slots(&self) -> usize {
        self.slots.load(Ordering::Relaxed).max(1)
    }

    fn submit(&mut self, order: Order, expected: Option<Duration>) {
        self.tell(Note::Submit(order, expected));
    }

    fn results(&self) -> &Receiver<Played> {
        &self.results
    }

    fn configure(&mut self, _jobs: usize, launcher: &Launcher) {
        self.tell(Note::Configure(launcher.clone()));
    }

    /// A batch in play for each job and more in the queue; of long games, a pair and a half.
    fn depth(&self) -> Depth {
        Depth { time: 3 * batching::BATCH_TIME, games: 3 }
    }

    fn withdraw(&mut self, identity: &Identity) -> bool {
        self.tell(Note::Withdraw(identity.clone()));
        true
    }

    fn roll_calls(&self) -> Receiver<Vec<WorkerStatus>> {
        self.roll_calls.clone()
    }
}

impl Drop for RemoteRunner {
    fn drop(&mut self) {
        let _ = self.notes.send(Note::End);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// The builds that play in some orders, each once.
fn builds_of(orders: &[Order]) -> Vec<BuildId> {
    let builds = orders.iter().flat_map(|order| order.builds.iter().copied());
    builds.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
