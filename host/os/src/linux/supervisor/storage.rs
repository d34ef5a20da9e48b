//! Memory and files that no process's figures show, and that no folder lists.

use std::{
    collections::BTreeMap,
    ffi::{OsStr, OsString},
    fs::{
        File, {self},
    },
    os::{fd::OwnedFd, unix::fs::MetadataExt},
    sync::Arc,
};

use procfs_core::process::{MMapPath, MemoryMaps};
use rustix::{
    fs::{MemfdFlags, Mode, OFlags, memfd_create},
    io::{Errno, Result},
    process::Pid,
};

use super::paths::path_of;
use crate::linux::{
    fcntl::is_open_elsewhere,
    usage::{Inode, inode},
};

/// The most files of each kind that are held for one agent.
const MAX_HELD: usize = 1024;

/// Files are held open for as long as the agent has them, so their size can always be read.
#[derive(Default)]
pub struct Storage {
    /// Files in memory: semaphores, shared memory, and temporary files with no name.
    in_memory: Vec<Arc<File>>,
    /// The agent's own `/dev/shm`.
    names: BTreeMap<OsString, Arc<File>>,
    /// Files that the agent has removed while it had them open or mapped.
    removed: Vec<File>,
    /// The size of each anonymous shared mapping. It keeps all of its pages until the last is
    /// unmapped, and the kernel does not say how many those are.
    mappings: BTreeMap<u64, u64>,
    /// The sizes of the latest that seem gone, as one can pass unseen from a parent to a new child.
    lost: BTreeMap<u64, u64>,
    /// The size of each thread's latest such mapping, until that mapping has been seen.
    requested: BTreeMap<i32, u64>,
}

/// What a [`Storage`] holds.
#[derive(Default)]
pub struct Stored {
    pub memory_files: BTreeMap<Inode, u64>,
    pub removed_files: BTreeMap<Inode, u64>,
    pub mapped_bytes: u64,
}

impl Storage {
    /// Makes and opens a file in memory, which has no name.
    pub fn open_unnamed(&mut self) -> Result<OwnedFd> {
        reopen(&*self.create()?, OFlags::RDWR)
    }

    /// Opens a file in the agent's own `/dev/shm`.
    pub fn open(&mut self, name: &OsStr, flags: OFlags) -> Result<OwnedFd> {
        if !self.names.contains_key(name) && flags.contains(OFlags::CREATE) {
            let file = self.create()?;
            self.add_name(name, file)?;
        } else if flags.contains(OFlags::CREATE | OFlags::EXCL) {
            return Err(Errno::EXIST);
        }
        reopen(self.names.get(name).ok_or(Errno::NOENT)?, flags)
    }

    pub fn link(&mut self, old: &OsStr, new: &OsStr) -> Result<()> {
        let file = self.names.get(old).ok_or(Errno::NOENT)?.clone();
        self.add_name(new, file)
    }

    pub fn unlink(&mut self, name: &OsStr) -> Result<()> {
        self.names.remove(name).map(drop).ok_or(Errno::NOENT)
    }

    /// Whether this is one of the files in memory.
    pub fn is_in_memory(&self, wanted: Inode) -> bool {
        self.in_memory.iter().any(|file| file.metadata().is_ok_and(|it| inode(&it) == wanted))
    }

    /// Goes on counting a file that is about to be removed, if the agent still has it.
    pub fn keep_counting(&mut self, file: File) -> Result<()> {
        if is_open_elsewhere(&file) {
            self.make_room()?;
            self.removed.push(file);
        }
        Ok(())
    }

    /// Notes that a thread of one of these processes is about to map anonymous shared memory.
    pub fn expect_mapping(&mut self, thread: Pid, bytes: u64, processes: &[Pid]) {
        self.find_mappings(processes);
        self.requested.retain(|thread, _| fs::exists(format!("/proc/{thread}")).unwrap_or(false));
        self.requested.insert(thread.as_raw_pid(), bytes);
    }

    /// What these processes, which are all of the agent's, hold now.
    pub fn measure(&mut self, processes: &[Pid]) -> Stored {
        self.release_unused();
        self.find_mappings(processes);
        let size = |file: &File| {
            let found = file.metadata().ok().filter(|found| found.nlink() == 0)?;
            Some((inode(&found), found.blocks() * 512))
        };
        Stored {
            memory_files: self.in_memory.iter().filter_map(|file| size(file)).collect(),
            removed_files: self.removed.iter().filter_map(size).collect(),
            mapped_bytes: self.mappings.values().fold(0, |sum, &it| sum.saturating_add(it)),
        }
    }

    fn create(&mut self) -> Result<Arc<File>> {
        self.make_room()?;
        let original = memfd_create("hotbout", MemfdFlags::CLOEXEC)?;
        // The kernel leaves the original descriptor out of its count of those that are open.
        let file = Arc::new(File::from(reopen(&original.into(), OFlags::RDONLY)?));
        self.in_memory.push(file.clone());
        Ok(file)
    }

    fn add_name(&mut self, name: &OsStr, file: Arc<File>) -> Result<()> {
        if self.names.contains_key(name) {
            return Err(Errno::EXIST);
        }
        if self.names.len() >= MAX_HELD {
            return Err(Errno::NOSPC);
        }
        self.names.insert(name.into(), file);
        Ok(())
    }

    fn make_room(&mut self) -> Result<()> {
        let is_full = |it: &Storage| it.in_memory.len().max(it.removed.len()) >= MAX_HELD;
        if is_full(self) {
            self.release_unused();
        }
        if is_full(self) { Err(Errno::NOSPC) } else { Ok(()) }
    }

    fn release_unused(&mut self) {
        let has_name = |file: &Arc<File>| Arc::strong_count(file) > 1;
        self.in_memory.retain(|file| has_name(file) || is_open_elsewhere(file));
        self.removed.retain(is_open_elsewhere);
    }

    /// Forgets the mappings that are gone, and gives each new one the size that was asked for.
    fn find_mappings(&mut self, processes: &[Pid]) {
        if self.mappings.is_empty() && self.lost.is_empty() && self.requested.is_empty() {
            return;
        }
        let mut found: Vec<(u64, u64)> = processes.iter().flat_map(shared_mappings).collect();
        self.lost.append(&mut self.mappings);
        found.sort();
        for (visible, inode) in found.into_iter().rev() {
            if !self.mappings.contains_key(&inode) {
                let size = self.lost.remove(&inode).or_else(|| self.take_largest_request());
                self.mappings.insert(inode, visible.max(size.unwrap_or(0)));
            }
        }
        while self.lost.len() > MAX_HELD {
            self.lost.pop_first();
        }
    }

    fn take_largest_request(&mut self) -> Option<u64> {
        let (&thread, _) = self.requested.iter().max_by_key(|(_, bytes)| **bytes)?;
        self.requested.remove(&thread)
    }
}

fn reopen(file: &File, flags: OFlags) -> Result<OwnedFd> {
    let kept = flags & (OFlags::RWMODE | OFlags::APPEND | OFlags::TRUNC);
    rustix::fs::open(path_of(file), kept | OFlags::CLOEXEC, Mode::empty())
}

/// The length and inode of each anonymous shared mapping of a process; see proc_pid_maps(5).
fn shared_mappings(process: &Pid) -> Vec<(u64, u64)> {
    let maps: Option<MemoryMaps> = crate::linux::usage::read(&format!("/proc/{process}/maps"));
    let anonymous = MMapPath::Path("/dev/zero (deleted)".into());
    let shared = maps.into_iter().flatten().filter(|map| map.pathname == anonymous);
    shared.map(|map| (map.address.1 - map.address.0, map.inode)).collect()
}
