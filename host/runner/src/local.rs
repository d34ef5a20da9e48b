//! Playing on this machine's cores.

use std::{
    sync::Arc,
    thread::{
        JoinHandle, {self},
    },
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, Sender, unbounded};
use hotbout_os::cores::lower_priority;
use hotbout_referee::{HostError, Order};
use hotbout_sandbox::{Launcher, Stop};

use crate::{
    pool::{PlayerPool, PlayerSource},
    runner::{Played, Runner},
};

/// How long an idle job keeps its players.
const LINGER: Duration = Duration::from_millis(200);

/// How games share the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// As any program does.
    Usual,
    /// They give way to any other program.
    Low,
}

/// A thread for each job, each pinned to a core with its players.
pub struct LocalRunner {
    source: Arc<dyn PlayerSource>,
    priority: Priority,
    jobs: usize,
    orders: Option<Sender<Order>>,
    results: (Sender<Played>, Receiver<Played>),
    threads: Vec<(JoinHandle<()>, Stop)>,
}

impl LocalRunner {
    /// Starts the jobs.
    pub fn new(
        source: impl PlayerSource + 'static,
        launcher: &Launcher,
        jobs: usize,
        priority: Priority,
    ) -> LocalRunner {
        let mut runner = LocalRunner {
            source: Arc::new(source),
            priority,
            jobs,
            orders: None,
            results: unbounded(),
            threads: Vec::new(),
        };
        runner.configure(jobs, launcher);
        runner
    }
}

impl Runner for LocalRunner {
    fn slots(&self) -> usize {
        self.jobs
    }

    fn submit(&mut self, order: Order, _expected: Option<Duration>) {
        self.orders
            .as_ref()
            .and_then(|orders| orders.send(order).ok())
            .expect("the jobs are running");
    }

    fn results(&self) -> &Receiver<Played> {
        &self.results.1
    }

    /// The old jobs finish the orders that they have, and then end.
    fn configure(&mut self, jobs: usize, launcher: &Launcher) {
        let (sender, orders) = unbounded();
        self.jobs = jobs;
        self.orders = Some(sender);
        self.threads.retain(|(thread, _)| !thread.is_finished());
        for _ in 0..jobs {
            let source = self.source.clone();
            let orders = orders.clone();
            let results = self.results.0.clone();
            let launcher = Launcher { stop: launcher.stop.child(), ..launcher.clone() };
            let stop = launcher.stop.clone();
            let priority = self.priority;
            let job = move || {
                if priority == Priority::Low {
                    lower_priority();
                }
                serve(&source, &launcher, &orders, &results);
            };
            self.threads.push((thread::spawn(job), stop));
        }
    }
}

impl Drop for LocalRunner {
    fn drop(&mut self) {
        self.orders = None;
        self.threads.iter().for_each(|(_, stop)| stop.raise());
        for (thread, _) in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

fn serve(
    source: &Arc<dyn PlayerSource>,
    launcher: &Launcher,
    orders: &Receiver<Order>,
    results: &Sender<Played>,
) {
    while let Ok(first) = orders.recv() {
        let mut pool = PlayerPool::new(source.clone(), launcher);
        let later = std::iter::from_fn(|| orders.recv_timeout(LINGER).ok());
        for order in [first].into_iter().chain(later) {
            let identity = order.identity.clone();
            let started = Instant::now();
            let result = HostError::catch(|| pool.play(order));
            let _ = results.send(Played { identity, result, wall: started.elapsed() });
        }
    }
}
