//! The processes that an agent has started, and their CPU time.
//!
//! The kernel adds a child's time to its parent's only if the parent waits for it. So each child's
//! clock is read while it lives, and the last reading is kept.

use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::usage::{newest_process_id, numbered};

/// The shortest time between two samples.
const FINE_PERIOD: Duration = Duration::from_millis(2);
/// A program that ends takes with it the children that it has not waited for. So it is sampled
/// at this fraction of its age, until the meter's own looks come as often.
const SAMPLES_PER_AGE: u32 = 32;
/// Where more process ids than this are new, it is quicker to list `/proc`.
const MAX_PROBED: i32 = 256;
/// How often all of `/proc` is listed, in case the newest ids have hidden a process. That costs
/// more than the rest of a survey.
const LISTING_PERIOD: Duration = Duration::from_millis(250);

/// The members of an agent's process group besides the first.
#[derive(Default)]
pub struct Family {
    /// Each with its CPU time when last read.
    living: Vec<(Pid, Duration)>,
    /// The CPU time of those that have ended.
    ended: Duration,
    /// Whether one has ended since [`Family::take_has_shrunk`].
    has_shrunk: bool,
    /// Whether the agent has told the kernel to forget its children as they end.
    leaves_unreaped: bool,
    /// The machine's newest process id at the last sample but one, and at the last.
    newest_ids: [i32; 2],
    listed: Option<Instant>,
}

impl Family {
    /// Looks for new members, and lists all of the group with its first process first.
    pub fn find_all(&mut self, root: Pid) -> Vec<Pid> {
        if self.listed.is_none_or(|listed| listed.elapsed() >= LISTING_PERIOD) {
            self.listed = Some(Instant::now());
            self.adopt(root, numbered("/proc"));
        }
        self.sample(root);
        [root].into_iter().chain(self.living.iter().map(|&(pid, _)| pid)).collect()
    }

    /// Looks for new members among the machine's newest processes, and reads every clock.
    pub fn sample(&mut self, root: Pid) {
        // A process gets its id a moment before it can be found, so each id is tried twice.
        let [earlier, last] =
            self.newest_ids.map(|id| if id == 0 { root.as_raw_pid() } else { id });
        let newest = newest_process_id().unwrap_or(0);
        if (0..=MAX_PROBED).contains(&(newest - earlier)) {
            self.adopt(root, (earlier + 1..=newest).filter_map(Pid::from_raw));
        } else {
            self.adopt(root, numbered("/proc"));
        }
        self.newest_ids = [last, newest];
        self.read_clocks(root);
    }

    /// How often an agent of this age needs a sample, if it does.
    pub fn sampling_period(&self, age: Duration) -> Option<Duration> {
        if self.leaves_unreaped {
            return Some(FINE_PERIOD);
        }
        Some(FINE_PERIOD.max(age / SAMPLES_PER_AGE)).filter(|&period| period < crate::TICK)
    }

    pub fn expect_unreaped(&mut self) {
        self.leaves_unreaped = true;
    }

    /// Reads each member's clock, and notes those that have ended.
    pub fn read_clocks(&mut self, root: Pid) {
        // This stands for a child's unseen end, and for those that lived between two samples.
        let unseen = if self.leaves_unreaped { FINE_PERIOD } else { Duration::ZERO };
        self.living.retain_mut(|(pid, time)| {
            let reading = cpu_of(*pid).filter(|_| group_of(*pid) == Some(root.as_raw_pid()));
            match reading {
                Some(reading) => *time = reading,
                None => {
                    self.ended += *time + unseen;
                    self.has_shrunk = true;
                }
            }
            reading.is_some()
        });
    }

    /// Whether a member has ended since this was last asked.
    pub fn take_has_shrunk(&mut self) -> bool {
        std::mem::take(&mut self.has_shrunk)
    }

    /// The CPU time of all members, given that of those which the kernel says were waited for.
    pub fn cpu(&self, reaped: Duration) -> Duration {
        self.living.iter().map(|&(_, time)| time).sum::<Duration>() + self.ended.max(reaped)
    }

    /// Whether no process besides the first is known to live.
    pub fn is_empty(&self) -> bool {
        self.living.is_empty()
    }

    fn adopt(&mut self, root: Pid, candidates: impl Iterator<Item = Pid>) {
        for pid in candidates.filter(|&pid| pid != root && group_of(pid) == Some(root.as_raw_pid()))
        {
            let is_new = self.living.iter().all(|&(known, _)| known != pid);
            // A thread has a group too, but no clock of this kind.
            if is_new && let Some(time) = cpu_of(pid) {
                self.living.push((pid, time));
            }
        }
    }
}

/// The group of a process or thread, if it exists.
pub fn group_of(pid: Pid) -> Option<i32> {
    // SAFETY: getpgid(2) takes a plain number. rustix's own panics on a kernel thread's group, 0.
    Some(unsafe { libc::getpgid(pid.as_raw_pid()) }).filter(|&group| group >= 0)
}

/// The CPU time of all of a process's threads. It can be read until the process is reaped.
pub fn cpu_of(process: Pid) -> Option<Duration> {
    // The id that clock_getcpuclockid(3) gives, without the call that it makes to test it.
    read_clock((!process.as_raw_pid() << 3) | 2)
}

/// The CPU time of one of our own threads.
pub fn cpu_of_thread(thread: Pid) -> Option<Duration> {
    // The id that pthread_getcpuclockid(3) gives.
    read_clock((!thread.as_raw_pid() << 3) | 6)
}

fn read_clock(clock: libc::clockid_t) -> Option<Duration> {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is a valid place for the result.
    let read = unsafe { libc::clock_gettime(clock, &mut time) } == 0;
    read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}
