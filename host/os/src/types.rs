//! Plain types that mean the same on any system.

use std::{path::PathBuf, time::Duration};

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

/// One thing that the sandbox promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Guard {
    /// The promise.
    pub promise: &'static str,
    /// What it needs of the kernel.
    pub needs: &'static str,
    /// Whether this machine has that.
    pub enforced: bool,
}

/// What a confined process is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The worker that hosts a plugin.
    Plugin,
    /// It may start processes, and read what interpreters need.
    Program,
    /// A program that may change its files.
    Compiler,
}

/// What a confined process may use besides the system.
pub struct Grants {
    /// What the process is.
    pub role: Role,
    /// Its own folder.
    pub scratch: PathBuf,
    /// The folder of the program's files, if it has any.
    pub files: Option<PathBuf>,
    /// What else it may read and run.
    pub more: Vec<PathBuf>,
}

impl Grants {
    /// The folders that it may change.
    pub fn writable(&self) -> Vec<PathBuf> {
        let files = self.files.as_ref().filter(|_| self.role == Role::Compiler);
        [&self.scratch].into_iter().chain(files).cloned().collect()
    }
}

/// What a handle is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A regular file.
    File,
    /// A folder.
    Folder,
    /// A symbolic link.
    Link,
    /// A pipe, socket or device.
    Special,
}

/// One of a child's standard streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Its stdin.
    Input,
    /// Its stdout.
    Output,
    /// Its stderr.
    Errors,
}

/// What ends a wait, besides anything on stderr.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaited {
    /// Anything on stdout.
    Output,
    /// That, or room in stdin.
    OutputOrRoom,
}

/// The streams that can be read without waiting.
#[derive(Clone, Copy, Debug)]
pub struct Readable {
    /// Stdout has bytes, or has ended.
    pub output: bool,
    /// Stderr has bytes, or has ended.
    pub errors: bool,
}

/// The state of all of an agent's processes at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Survey {
    /// Whether any thread is running, or waiting for a core or the disk.
    pub busy: bool,
    /// Whether a signal has stopped any process.
    pub stopped: bool,
    /// How many processes there are.
    pub processes: usize,
    /// How many threads they have.
    pub threads: usize,
    /// Bytes in memory that no file backs. Below the cap, it may be too high.
    pub memory: u64,
    /// Bytes in files that are in use and have no name.
    pub unlinked: u64,
    /// Whether its one thread is blocked reading stdin, so that only the host can wake it.
    pub starved: bool,
}
