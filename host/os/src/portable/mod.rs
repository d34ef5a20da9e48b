//! Plain types that mean the same on any system.

use std::time::Duration;

/// How often a waiting host looks at an agent.
pub const TICK: Duration = Duration::from_millis(50);

/// The most that one agent may hold, over all of its processes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caps {
    /// Bytes of memory.
    pub memory: u64,
    /// Bytes in its scratch folder.
    pub scratch: u64,
    /// Threads.
    pub threads: usize,
    /// Processes.
    pub processes: usize,
}

impl Default for Caps {
    fn default() -> Caps {
        Caps { memory: 1 << 30, scratch: 64 << 20, threads: 64, processes: 16 }
    }
}

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProcessEnd {
    /// By itself, with this status.
    Status(i32),
    /// By this signal.
    Signal(i32),
}

/// Someone to whom a right can be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Principal {
    /// The user of this id.
    User(u32),
    /// The members of the group of this id.
    Group(u32),
    /// Every user.
    Anyone,
}

/// Who may do what with a file that hotbout makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rights {
    /// Its owner may read it.
    OwnerReads,
    /// Its owner may read and run it.
    OwnerRuns,
    /// Its owner may do anything.
    OwnerOnly,
    /// So may its group, or those on its folder's access list.
    OwnerAndTeam,
    /// Whatever the user's other files allow.
    Usual,
}
