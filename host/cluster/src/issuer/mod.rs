//! The side that wants games.

mod batching;
mod queue;
mod reports;
mod state;
mod verification;
mod workers;

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread::{
        JoinHandle, {self},
    },
    time::Duration,
};

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use hotbout_players::Builds;
use hotbout_referee::{BuildId, Identity, Order};
use hotbout_runner::{Depth, Played, Runner, WorkerStatus};
use hotbout_sandbox::Launcher;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use self::{queue::Queue, state::IssuerState};
use crate::{Error, Link, link};

/// A runner whose games are played by the workers of a lab.
pub struct RemoteRunner {
    notes: UnboundedSender<Note>,
    results: Receiver<Played>,
    worker_lists: Receiver<Vec<WorkerStatus>>,
    slots: Arc<AtomicUsize>,
    thread: Option<JoinHandle<()>>,
}

/// What the state hears from the runner, and from its own tasks.
enum Note {
    Submit(Order, Option<Duration>),
    Withdraw(Identity),
    Configure(Launcher),
    /// A batch did not reach the queue.
    Unqueued(u64, queue::Failure),
    /// Whether a build that has forfeited at once on a worker makes its first move here.
    Tried(verification::Doubt, bool),
    End,
}

/// The state's ends of what the runner gives out.
struct Outlets {
    results: Sender<Played>,
    worker_lists: Sender<Vec<WorkerStatus>>,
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
        let runtime = link::runtime()?;
        let (notes, inbox) = unbounded_channel();
        let results = unbounded();
        let worker_lists = bounded(4);
        let slots = Arc::default();
        let outlets =
            Outlets { results: results.0, worker_lists: worker_lists.0, slots: Arc::clone(&slots) };
        let (state, mail) = runtime.block_on(async {
            let queue = Queue::open(link.connect().await?, builds.clone(), patience).await?;
            let connection = &queue.connection;
            let lab = &link.lab;
            let mail = [
                connection.listen(lab.mailbox(queue.issuer)).await?,
                connection.listen(lab.door()).await?,
            ];
            Ok::<_, Error>((IssuerState::new(queue, launcher, notes.clone(), outlets), mail))
        })?;
        tracing::info!("games go to the workers of lab {} at {}", link.lab, link.url());
        let thread = Some(thread::spawn(move || runtime.block_on(state.run(inbox, mail))));
        Ok(RemoteRunner { notes, results: results.1, worker_lists: worker_lists.1, slots, thread })
    }

    fn tell(&self, note: Note) {
        assert!(self.notes.send(note).is_ok(), "the state runs until the runner is dropped");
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

    fn worker_lists(&self) -> Receiver<Vec<WorkerStatus>> {
        self.worker_lists.clone()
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
    let builds = orders.iter().flat_map(Order::builds);
    builds.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
