//! Playing on this machine's cores.

use std::{
    ops::ControlFlow,
    sync::Arc,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, Sender, unbounded};
use hotbout_players::{Contestant, Core, Launcher, Stop, lower_priority};
use hotbout_referee::{BuildId, HostError, Order, Player, Record};

use super::{Played, Runner, live::Window};
use crate::Builds;

/// How many contestants a job keeps besides those that are playing.
const SPARE: usize = 4;
/// How long an idle job keeps its contestants.
const LINGER: Duration = Duration::from_millis(200);

/// A thread for each job, each pinned to a core with its players.
pub struct LocalRunner {
    builds: Builds,
    low_priority: bool,
    jobs: usize,
    orders: Option<Sender<Order>>,
    results: (Sender<Played>, Receiver<Played>),
    threads: Vec<(JoinHandle<()>, Stop)>,
}

impl LocalRunner {
    /// Starts the jobs. At low priority they give way to any other program.
    pub fn new(
        builds: Builds,
        launcher: &Launcher,
        jobs: usize,
        low_priority: bool,
    ) -> LocalRunner {
        let (results, threads) = (unbounded(), Vec::new());
        let mut runner = LocalRunner { builds, low_priority, jobs, orders: None, results, threads };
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
        (self.jobs, self.orders) = (jobs, Some(sender));
        self.threads.retain(|(thread, _)| !thread.is_finished());
        for _ in 0..jobs {
            let (builds, orders, results) =
                (self.builds.clone(), orders.clone(), self.results.0.clone());
            let launcher = Launcher { stop: launcher.stop.child(), ..launcher.clone() };
            let (stop, low_priority) = (launcher.stop.clone(), self.low_priority);
            let job = move || {
                if low_priority {
                    lower_priority();
                }
                serve(&builds, &launcher, &orders, &results);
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

fn serve(builds: &Builds, launcher: &Launcher, orders: &Receiver<Order>, results: &Sender<Played>) {
    while let Ok(first) = orders.recv() {
        let mut table = Table::new(builds, launcher);
        let later = std::iter::from_fn(|| orders.recv_timeout(LINGER).ok());
        for order in [first].into_iter().chain(later) {
            let (identity, started) = (order.identity.clone(), Instant::now());
            let result = HostError::catch(|| table.play(order));
            let _ = results.send(Played { identity, result, wall: started.elapsed() });
        }
    }
}

/// One core, and the contestants that have played on it lately. It pins the calling thread.
pub struct Table {
    builds: Builds,
    launcher: Launcher,
    /// The most recently used come last.
    bench: Vec<Contestant>,
    core: Core,
    window: Window,
}

impl Table {
    /// A table with no contestants yet.
    pub fn new(builds: &Builds, launcher: &Launcher) -> Table {
        Table {
            builds: builds.clone(),
            launcher: launcher.clone(),
            bench: Vec::new(),
            core: Core::claim(),
            window: Window::open(),
        }
    }

    /// Plays one game.
    pub fn play(&mut self, order: Order) -> Result<Record, HostError> {
        self.launcher.stop.check()?;
        let seated = order.builds.iter().map(|&build| self.contestant(build));
        let mut seated: Vec<Contestant> = seated.collect::<Result<_, _>>()?;
        self.bench.drain(..self.bench.len().saturating_sub(SPARE));
        self.bench.iter_mut().for_each(Contestant::park);
        let mut players: Vec<_> = seated.iter_mut().map(|one| one as &mut dyn Player).collect();
        let result = hotbout_referee::play(order, &mut players, |ply| {
            self.window.show(&ply);
            ControlFlow::Continue(())
        });
        self.bench.extend(seated);
        let used = result.iter().flat_map(|record| &record.times).sum();
        // Contestants stay on the core that they started on, and hold what a failing host lacks.
        if self.core.review(Duration::from_micros(used)) || result.is_err() {
            self.bench.clear();
        }
        result
    }

    fn contestant(&mut self, build: BuildId) -> Result<Contestant, HostError> {
        match self.bench.iter().rposition(|contestant| contestant.build().id == build) {
            Some(index) => Ok(self.bench.remove(index)),
            None => Ok(Contestant::new(Arc::new(self.builds.open(build)?), &self.launcher)),
        }
    }
}
