//! What `/proc` says of processes and of the machine.

use std::{
    collections::BTreeMap,
    fs::{
        Metadata, {self},
    },
    os::unix::fs::MetadataExt,
    time::Duration,
};

use procfs_core::{
    ExplicitSystemInfo, FromRead, FromReadSI, KernelStats, LoadAverage,
    process::{
        MemoryMaps, Status, {self},
    },
};
use rustix::{param::clock_ticks_per_second, process::Pid};

/// A file's device, and its number there.
pub type Inode = (u64, u64);

pub fn inode(file: &Metadata) -> Inode {
    (file.dev(), file.ino())
}

/// The fields of `/proc/PID/stat` that matter here; see proc_pid_stat(5).
pub struct Stat {
    /// Whether it is running, or waiting for a core or the disk.
    pub busy: bool,
    pub stopped: bool,
    /// The CPU time of the children that it has waited for.
    pub reaped: Duration,
    pub threads: usize,
}

impl Stat {
    pub fn read(folder: &str) -> Option<Stat> {
        let stat: process::Stat = read(&format!("{folder}/stat"))?;
        Some(Stat {
            busy: matches!(stat.state, 'R' | 'D'),
            stopped: stat.state == 'T',
            reaped: from_ticks((stat.cutime + stat.cstime) as u64),
            threads: stat.num_threads as usize,
        })
    }
}

/// Parses a file of `/proc`. It can hold names that an agent chose, which need not be text.
pub fn read<T: FromRead>(path: &str) -> Option<T> {
    let bytes = fs::read(path).ok()?;
    T::from_read(String::from_utf8_lossy(&bytes).as_bytes()).ok()
}

fn status(process: Pid) -> Option<Status> {
    read(&format!("/proc/{process}/status"))
}

/// Bytes in memory or swap that no file on a disk backs.
#[derive(Clone, Copy, Default)]
pub struct Memory {
    pub private: u64,
    pub shared: u64,
}

impl Memory {
    /// A quick upper bound, which counts a page again for each process that has it.
    pub fn resident(processes: &[Pid]) -> Memory {
        let bytes = |kibibytes: Option<u64>| kibibytes.unwrap_or(0) * 1024;
        let mut memory = Memory::default();
        for status in processes.iter().filter_map(|&process| status(process)) {
            memory.private += bytes(status.rssanon) + bytes(status.vmswap);
            memory.shared += bytes(status.rssshmem);
        }
        memory
    }

    /// Counts each page once. The kernel walks every page for this.
    pub fn proportional(processes: &[Pid]) -> Memory {
        // Until its exec, a child of vfork(2) shows its parent's memory as its own.
        let is_first_with_its_memory = |&(index, &process): &(usize, &Pid)| {
            !processes[..index].iter().any(|&earlier| have_same_memory(earlier, process))
        };
        let distinct = processes.iter().enumerate().filter(is_first_with_its_memory);
        let mut memory = Memory::default();
        for (_, process) in distinct {
            let rollup: Option<MemoryMaps> = read(&format!("/proc/{process}/smaps_rollup"));
            for totals in rollup.into_iter().flatten() {
                let bytes = |name: &str| totals.extension.map.get(name).copied().unwrap_or(0);
                memory.private += bytes("Pss_Anon") + bytes("SwapPss");
                memory.shared += bytes("Pss_Shmem");
            }
        }
        memory
    }
}

fn have_same_memory(one: Pid, other: Pid) -> bool {
    const KCMP_VM: i32 = 1;
    // SAFETY: with this type, kcmp(2) takes plain numbers.
    unsafe {
        libc::syscall(libc::SYS_kcmp, one.as_raw_pid(), other.as_raw_pid(), KCMP_VM, 0, 0) == 0
    }
}

/// An id under which `/proc` shows a process's memory and files. The process's own shows none once
/// its first thread has ended.
pub fn living_thread(process: Pid) -> Pid {
    let lives = |thread: &Pid| fs::read_link(format!("/proc/{thread}/exe")).is_ok();
    if lives(&process) {
        return process;
    }
    numbered(&format!("/proc/{process}/task")).find(lives).unwrap_or(process)
}

/// The process that a thread belongs to.
pub fn process_of(thread: Pid) -> Option<Pid> {
    Pid::from_raw(status(thread)?.tgid)
}

/// The id that the machine gave out last.
pub fn newest_process_id() -> Option<i32> {
    let load: LoadAverage = read("/proc/loadavg")?;
    Some(load.latest_pid as i32)
}

/// How long each core has been idle since the machine started, by the core's number.
pub fn idle_times() -> BTreeMap<usize, Duration> {
    let system = ExplicitSystemInfo {
        boot_time_secs: 0,
        ticks_per_second: clock_ticks_per_second(),
        page_size: rustix::param::page_size() as u64,
        is_little_endian: cfg!(target_endian = "little"),
    };
    let Ok(stats) = KernelStats::from_file("/proc/stat", &system) else { return BTreeMap::new() };
    stats.cpu_time.iter().map(|core| core.idle_duration()).enumerate().collect()
}

/// The size of each file that a process has open, and that has no name.
pub fn unlinked_files(process: Pid) -> impl Iterator<Item = (Inode, u64)> {
    let open = fs::read_dir(format!("/proc/{process}/fd")).into_iter().flatten().flatten();
    open.filter_map(|entry| fs::metadata(entry.path()).ok())
        .filter(|file| file.is_file() && file.nlink() == 0)
        .map(|file| (inode(&file), file.blocks() * 512))
}

/// Whether a thread is blocked in a read of stdin.
pub fn reads_stdin(thread: Pid) -> bool {
    let call = fs::read_to_string(format!("/proc/{thread}/syscall")).unwrap_or_default();
    call.starts_with(&format!("{} 0x0 ", libc::SYS_read))
}

/// The processes or threads that a folder of `/proc` lists.
pub fn numbered(folder: &str) -> impl Iterator<Item = Pid> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

pub fn from_ticks(ticks: u64) -> Duration {
    Duration::from_micros(ticks * 1_000_000 / clock_ticks_per_second())
}
