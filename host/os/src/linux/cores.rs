//! Which core a game runs on. A round trip between two processes costs five times as much across
//! cores as on one, so a game's thread is pinned, and its players inherit that.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    sync::{LazyLock, Mutex},
    time::{Duration, Instant},
};

use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

use super::{ticker::Ticker, usage::idle_times};
use crate::{TICK, clock::thread_cpu_time};

/// For each core that this process may use, how many of its threads are pinned there.
static CLAIMS: LazyLock<Mutex<BTreeMap<usize, usize>>> = LazyLock::new(|| {
    let allowed = sched_getaffinity(Some(rustix::process::getpid())).unwrap_or_default();
    Mutex::new(
        (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).map(|core| (core, 0)).collect(),
    )
});

thread_local! {
    /// The cores that the calling thread holds besides its own, for players with several threads.
    static FURTHER: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) };
}

const REVIEW_EVERY: Duration = Duration::from_millis(250);

/// The calling thread's hold on one core. Meanwhile the thread gets a `SIGURG` at every tick.
pub struct Core {
    index: usize,
    since: Instant,
    /// It doubles with each move that has not helped, since a move starts the players afresh.
    review_after: Duration,
    own_cpu: Duration,
    players_cpu: Duration,
    idle: BTreeMap<usize, Duration>,
    _ticker: Option<Ticker>,
}

impl Core {
    /// Pins the calling thread to the core with the fewest holds, its present one if that will do.
    pub fn claim() -> Core {
        let mut claims = CLAIMS.lock().expect("no holder panics");
        let here = sched_getcpu();
        let freest = claims.iter().min_by_key(|&(&core, &holds)| (holds, core != here));
        let index = freest.map_or(here, |(&core, _)| core);
        *claims.entry(index).or_default() += 1;
        pin(index);
        wait_for_turns();
        let since = Instant::now();
        let own_cpu = thread_cpu_time();
        let players_cpu = Duration::ZERO;
        Core {
            index,
            since,
            review_after: REVIEW_EVERY,
            own_cpu,
            players_cpu,
            idle: BTreeMap::new(),
            _ticker: Ticker::start(TICK),
        }
    }

    /// Runs `work` on a pinned thread of its own, as pinning the calling one would be for good.
    pub fn lend<T: Send>(work: impl FnOnce() -> T + Send) -> T {
        let pinned = || {
            let _core = Core::claim();
            work()
        };
        std::thread::scope(|scope| scope.spawn(pinned).join())
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Notes the CPU time that a game's players and rules used. If other programs have been taking this
    /// core while another stood idle, moves the thread there and says so.
    pub fn review(&mut self, players_cpu: Duration) -> bool {
        self.players_cpu += players_cpu;
        let period = self.since.elapsed();
        if period < self.review_after {
            return false;
        }
        let own_before = std::mem::replace(&mut self.own_cpu, thread_cpu_time());
        let own = self.own_cpu.saturating_sub(own_before);
        let crowded = own + std::mem::take(&mut self.players_cpu) < period * 7 / 10;
        if !crowded {
            self.review_after = REVIEW_EVERY;
        }
        let before = std::mem::replace(&mut self.idle, idle_times());
        self.since = Instant::now();
        let rested = |core: &usize| {
            let times = self.idle.get(core).zip(before.get(core));
            times.is_some_and(|(&now, &before)| now > before + period / 2)
        };
        let mut claims = CLAIMS.lock().expect("no holder panics");
        let better = claims.iter().find(|&(core, &holds)| holds == 0 && rested(core));
        let Some((&better, _)) = better.filter(|_| crowded && !rested(&self.index)) else {
            return false;
        };
        claims.entry(self.index).and_modify(|holds| *holds -= 1);
        claims.insert(better, 1);
        self.index = better;
        self.review_after *= 2;
        pin(better);
        true
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        let mut claims = CLAIMS.lock().expect("no holder panics");
        for core in FURTHER.take().into_iter().chain([self.index]) {
            claims.entry(core).and_modify(|holds| *holds -= 1);
        }
    }
}

/// How many cores this process may use, whichever of them the calling thread is pinned to.
pub fn count() -> usize {
    CLAIMS.lock().expect("no holder panics").len().max(1)
}

fn pin(core: usize) {
    let mut set = CpuSet::new();
    set.set(core);
    if let Err(error) = sched_setaffinity(None, &set) {
        tracing::debug!("cannot pin a game to core {core}: {error}");
    }
}

/// Keeps the calling thread, and the processes that it starts, from interrupting the core's work
/// when they wake. Otherwise each line that an engine prints while it thinks costs two switches.
fn wait_for_turns() {
    // SAFETY: all-zero is a valid `sched_param`, and the pointer is to a local.
    unsafe {
        let priority: libc::sched_param = std::mem::zeroed();
        // A policy that the owner has chosen stays.
        if libc::sched_getscheduler(0) == libc::SCHED_OTHER {
            libc::sched_setscheduler(0, libc::SCHED_BATCH, &raw const priority);
        }
    }
}

/// The calling thread's core, and as many of the least used others as make `count`. The thread holds
/// those until it gives up its own, so that no other game is put on them.
pub(super) fn widened(count: usize) -> CpuSet {
    let here = sched_getcpu();
    let mut claims = CLAIMS.lock().expect("no holder panics");
    FURTHER.with_borrow_mut(|further| {
        while further.len() + 1 < count {
            let others =
                claims.iter_mut().filter(|(core, _)| **core != here && !further.contains(core));
            let Some((&core, holds)) = others.min_by_key(|(_, holds)| **holds) else { break };
            *holds += 1;
            further.push(core);
        }
        let mut set = CpuSet::new();
        for &core in [here].iter().chain(further.iter()).take(count) {
            set.set(core);
        }
        set
    })
}

/// Makes the calling thread, and the processes that it starts, give way to other programs.
pub fn lower_priority() {
    // On Linux a priority belongs to the thread. One that is lower already stays.
    let _ = rustix::process::setpriority_process(None, 10);
}
