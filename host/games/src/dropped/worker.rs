//! The processes that run dropped rules. Each thread has its own, which end with it.

use std::{
    cell::{Cell, RefCell},
    sync::Arc,
    time::Duration,
};

use hotbout_players::Build;
use hotbout_referee::{HostError, PlayerError};
use hotbout_rules::{Law, RulesFault, Seat};
use hotbout_sandbox::{Launcher, Process};

use super::{LauncherSource, Rules, program::Memory};

/// The CPU time for one answer, after which the rules are taken to hang.
pub const ANSWER_TIME: Duration = Duration::from_secs(2);
/// The most processes that one thread keeps: enough for a full table's, and a few more.
const MAX_WORKERS: usize = 12;

/// Whom a process of the rules serves. A seat that searches never shares the referee's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    Referee,
    Seat(Seat),
}

pub struct Worker {
    process: Process,
    build: Build,
    client: Client,
    /// The CPU time for the next answer. The first includes the start.
    allowed: Duration,
    is_starting: bool,
    /// What it holds, if it is a program.
    pub memory: Memory,
}

thread_local! {
    /// The most recently used come last.
    static WORKERS: RefCell<Vec<(Arc<Rules>, Worker)>> = const { RefCell::new(Vec::new()) };
    static REFEREEING_TIME: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static IMAGINING_TIME: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

impl Worker {
    /// A worker whose process is started by `launch`.
    pub fn start(
        build: &Build,
        client: Client,
        launcher: &LauncherSource,
        launch: fn(&Build, &Launcher) -> Result<Process, HostError>,
    ) -> Result<Worker, RulesFault> {
        let unstarted = |error: HostError| Law::Runs.broken(error.to_string());
        let launcher = launcher().map_err(unstarted)?;
        Ok(Worker {
            process: launch(build, &launcher).map_err(unstarted)?,
            build: build.clone(),
            client,
            allowed: launcher.startup_time,
            is_starting: true,
            memory: Memory::default(),
        })
    }

    /// Lifts the limit on the next answer, for work whose size the user has chosen.
    pub fn allow_any_time(&mut self) {
        self.allowed = Duration::from_secs(u32::MAX.into());
    }

    /// Runs one exchange with the process.
    pub fn exchange<T>(
        &mut self,
        exchange: impl FnOnce(&mut Process) -> Result<T, PlayerError>,
    ) -> Result<T, RulesFault> {
        let allowed = std::mem::replace(&mut self.allowed, ANSWER_TIME);
        let timed = self.process.timed(allowed, exchange);
        let (answer, cpu) = timed.map_err(|failure| self.fault(Law::Runs, &failure.to_string()))?;
        if !std::mem::take(&mut self.is_starting) {
            let total =
                if self.client == Client::Referee { &REFEREEING_TIME } else { &IMAGINING_TIME };
            total.set(total.get() + cpu);
        }
        Ok(answer)
    }

    /// A fault, with the end of what the rules have printed.
    pub fn fault(&mut self, law: Law, detail: &str) -> RulesFault {
        let log = self.process.take_log();
        let lines: Vec<&str> = log.trim_end().lines().collect();
        let mut detail = detail.trim_end().to_owned();
        if !lines.is_empty() {
            detail += "\nit printed:\n  ";
            detail += &lines[lines.len().saturating_sub(12)..].join("\n  ");
        }
        law.broken(self.build.without_paths(detail))
    }
}

/// Has this thread's worker do some work. `start` gives a new one, and one that fails is ended.
pub fn with_worker<T>(
    rules: &Arc<Rules>,
    client: Client,
    start: impl FnOnce() -> Result<Worker, RulesFault>,
    work: impl FnOnce(&mut Worker) -> Result<T, RulesFault>,
) -> Result<T, RulesFault> {
    WORKERS.with_borrow_mut(|workers| {
        let is_wanted = |(own, worker): &(Arc<Rules>, Worker)| {
            Arc::ptr_eq(own, rules) && worker.client == client
        };
        match workers.iter().rposition(is_wanted) {
            Some(index) => workers[index..].rotate_left(1),
            None => {
                workers.drain(..workers.len().saturating_sub(MAX_WORKERS - 1));
                workers.push((rules.clone(), start()?));
            }
        }
        let (_, worker) = workers.last_mut().expect("it was just put there");
        let result = work(worker);
        if result.is_err() {
            workers.pop();
        }
        result
    })
}

/// Ends the processes that run rules for the calling thread. New ones start when they are needed.
pub fn end_workers() {
    WORKERS.take();
}

/// Lets go of the calling thread's rules without ending them. After a fork, they are the parent's.
pub fn forget_workers() {
    std::mem::forget(WORKERS.take());
}

/// The end of what the calling thread's rules have printed.
pub fn take_prints() -> String {
    let log = |(_, worker): &mut (_, Worker)| worker.build.without_paths(worker.process.take_log());
    WORKERS.with_borrow_mut(|workers| workers.iter_mut().map(log).collect())
}

/// See [`Position::imagining_time`](hotbout_rules::Position::imagining_time).
pub fn imagining_time() -> Duration {
    IMAGINING_TIME.get()
}

/// The CPU time that the calling thread's rules have spent on answers that no seat pays for.
pub fn refereeing_time() -> Duration {
    REFEREEING_TIME.get()
}

/// The CPU time that all of the calling thread's rules have spent on answers.
pub fn answering_time() -> Duration {
    REFEREEING_TIME.get() + IMAGINING_TIME.get()
}

/// Does work for a seat that is not that seat's to pay for.
pub fn free_of_charge<T>(work: impl FnOnce() -> T) -> T {
    let before = IMAGINING_TIME.get();
    let result = work();
    IMAGINING_TIME.set(before);
    result
}
