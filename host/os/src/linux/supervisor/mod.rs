//! A thread for each confined agent, which answers the system calls that its filter holds back.
//!
//! It names what the sandbox denies, does for the agent what Landlock cannot allow narrowly, and
//! keeps count of what `/proc` does not show. Reading, writing, waiting and private memory never
//! come here, so a move costs no more for it.

mod accounts;
mod calls;
mod copies;
mod denials;
mod files;
mod listener;
mod paths;
mod processes;
mod sockets;
mod storage;

use std::{
    io,
    os::fd::{AsFd, OwnedFd},
    path::PathBuf,
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicBool, AtomicU64, Ordering::SeqCst},
    },
    time::Instant,
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    net::{AddressFamily, Shutdown, SocketFlags, SocketType, shutdown, socketpair},
    process::Pid,
    thread::gettid,
};

use self::{copies::Copies, denials::Denials, paths::Bounds, storage::Storage};
pub(super) use self::{listener::Listener, storage::Stored};
use super::{
    family::Family,
    grants::{Grants, Role},
    usage::Stat,
};
use crate::Caps;

/// The host's hold on a supervising thread, which ends when this is dropped.
pub struct Supervisor {
    /// The end on which a new process sends its listener.
    channel: Arc<OwnedFd>,
    shared: Arc<Shared>,
}

/// What the thread and the host both use.
#[derive(Default)]
struct Shared {
    denials: Mutex<Denials>,
    storage: Mutex<Storage>,
    family: Arc<Mutex<Family>>,
    /// The listener, and the thread that serves it.
    serving: Mutex<Option<(Arc<Listener>, Pid)>>,
    is_answering: AtomicBool,
    answers: AtomicU64,
}

/// The agent as its supervisor sees it.
struct Agent {
    /// Its first process, whose id is that of its group.
    root: Pid,
    home: PathBuf,
    bounds: Bounds,
    copies: Option<Copies>,
    caps: Caps,
    shared: Arc<Shared>,
}

impl Supervisor {
    /// Starts the thread, which inherits the calling one's core and priority.
    pub(super) fn start(grants: Grants, caps: Caps) -> io::Result<Supervisor> {
        let (ours, theirs) =
            socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        let supervisor = Supervisor { channel: Arc::new(theirs), shared: Arc::default() };
        let shared = supervisor.shared.clone();
        std::thread::Builder::new().name("supervisor".into()).spawn(move || {
            block_signals();
            // A process that fails to start may be followed by another try.
            while let Some((listener, root)) = Listener::receive(&ours) {
                let listener = Arc::new(listener);
                *lock(&shared.serving) = Some((listener.clone(), gettid()));
                let bounds = Bounds::new(&grants);
                let copies = Copies::new(&grants, caps.scratch);
                let home = grants.scratch.clone();
                let agent = Agent { root, home, bounds, copies, caps, shared: shared.clone() };
                agent.serve(&listener, &ours, grants.role);
            }
            // Closing the listener fails the calls that still wait.
            *lock(&shared.serving) = None;
        })?;
        Ok(supervisor)
    }

    pub(super) fn channel(&self) -> Arc<OwnedFd> {
        self.channel.clone()
    }

    pub(super) fn family(&self) -> Arc<Mutex<Family>> {
        self.shared.family.clone()
    }

    /// A clause that names what the sandbox has lately denied, if anything.
    pub fn denials(&self) -> Option<String> {
        self.shared.denials().describe()
    }

    /// What the agent, which is these processes, holds out of sight.
    pub(super) fn stored(&self, processes: &[Pid]) -> Stored {
        self.shared.storage().measure(processes)
    }

    /// How many calls have been answered.
    pub(super) fn answers(&self) -> u64 {
        self.shared.answers.load(SeqCst)
    }

    /// Whether the agent waits for an answer that is being worked on, or that waits for a core.
    pub(super) fn is_busy(&self) -> bool {
        let Some((listener, thread)) = lock(&self.shared.serving).clone() else { return false };
        let mut polled = [PollFd::new(&*listener, PollFlags::IN)];
        let _ = poll(&mut polled, Some(&Timespec::default()));
        let has_work =
            polled[0].revents().contains(PollFlags::IN) || self.shared.is_answering.load(SeqCst);
        has_work && Stat::read(&format!("/proc/self/task/{thread}")).is_some_and(|stat| stat.busy)
    }

    /// The thread's id, once it has an agent.
    pub(super) fn thread(&self) -> Option<Pid> {
        lock(&self.shared.serving).as_ref().map(|&(_, thread)| thread)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let _ = shutdown(&*self.channel, Shutdown::Both);
    }
}

impl Agent {
    /// Answers calls until the agent has gone, or there is news on the channel.
    fn serve(&self, listener: &Listener, channel: &OwnedFd, role: Role) {
        let started = Instant::now();
        let mut sampled = started;
        loop {
            let period = self.shared.family().sampling_period(started.elapsed());
            let mut wait = period.filter(|_| role != Role::Plugin);
            if let Some(period) = wait {
                if sampled.elapsed() >= period {
                    self.shared.family().sample(self.root);
                    sampled = Instant::now();
                }
                wait = Some(period.saturating_sub(sampled.elapsed()));
            }
            let mut polled = [listener.as_fd(), channel.as_fd()]
                .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
            let _ = poll(&mut polled, wait.and_then(|wait| wait.try_into().ok()).as_ref());
            let [calls, news] = polled.map(|source| source.revents());
            if !news.is_empty() || calls.contains(PollFlags::HUP) {
                return;
            }
            if calls.contains(PollFlags::IN) {
                self.answer_next(listener);
            }
        }
    }

    fn answer_next(&self, listener: &Listener) {
        self.shared.is_answering.store(true, SeqCst);
        if let Some(call) = listener.next_call() {
            let reply = self.answer(&call);
            call.reply(reply);
        }
        self.shared.answers.fetch_add(1, SeqCst);
        self.shared.is_answering.store(false, SeqCst);
    }
}

impl Shared {
    fn denials(&self) -> MutexGuard<'_, Denials> {
        lock(&self.denials)
    }

    fn storage(&self) -> MutexGuard<'_, Storage> {
        lock(&self.storage)
    }

    fn family(&self) -> MutexGuard<'_, Family> {
        lock(&self.family)
    }
}

/// Leaves the host's signals to its other threads, so that none interrupts an answer.
fn block_signals() {
    // SAFETY: all-zero is a valid `sigset_t`, and each pointer is to it or null.
    unsafe {
        let mut all = std::mem::zeroed();
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_BLOCK, &all, std::ptr::null_mut());
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no holder panics")
}
