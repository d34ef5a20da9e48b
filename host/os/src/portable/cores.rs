//! Which core a game runs on, which is left to the system.

use std::{num::NonZeroUsize, time::Duration};

/// The calling thread's share of the cores.
pub struct Core(());

impl Core {
    /// Pins nothing.
    pub fn claim() -> Core {
        Core(())
    }

    /// Runs `work` on a thread of its own, so that the processes which that thread keeps end with it.
    pub fn lend<T: Send>(work: impl FnOnce() -> T + Send) -> T {
        let ended = std::thread::scope(|scope| scope.spawn(work).join());
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Says that the thread has not been moved.
    pub fn review(&mut self, _players_cpu: Duration) -> bool {
        false
    }
}

/// How many cores this process may use.
pub fn count() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Does nothing: the standard library sets no priority.
pub fn lower_priority() {}
