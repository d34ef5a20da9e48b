//! What `/proc` says of one process.

use std::{
    fs::{self, Metadata},
    os::unix::fs::MetadataExt,
    time::Duration,
};

use rustix::process::Pid;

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
        let bytes = fs::read(format!("{folder}/stat")).ok()?;
        // The name before them is the agent's to choose, and can hold anything.
        let text = String::from_utf8_lossy(&bytes);
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
        Some(Stat {
            busy: matches!(fields[0], "R" | "D"),
            stopped: fields[0] == "T",
            reaped: from_ticks(number(16)? + number(17)?),
            threads: number(20)? as usize,
        })
    }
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
        Memory::sum(processes, "status", ["RssAnon", "VmSwap", "RssShmem"])
    }

    /// Counts each page once. The kernel walks every page for this.
    pub fn proportional(processes: &[Pid]) -> Memory {
        // Until its exec, a child of vfork(2) shows its parent's memory as its own.
        let is_first_with_its_memory = |&(index, &process): &(usize, &Pid)| {
            !processes[..index].iter().any(|&earlier| have_same_memory(earlier, process))
        };
        let distinct = processes.iter().enumerate().filter(is_first_with_its_memory);
        let distinct: Vec<Pid> = distinct.map(|(_, &process)| process).collect();
        Memory::sum(&distinct, "smaps_rollup", ["Pss_Anon", "SwapPss", "Pss_Shmem"])
    }

    fn sum(processes: &[Pid], file: &str, [anonymous, swapped, shared]: [&str; 3]) -> Memory {
        let mut memory = Memory::default();
        for process in processes {
            let text = read_figures(*process, file);
            let bytes = |name| figure(&text, name).unwrap_or(0) * 1024;
            memory.private += bytes(anonymous) + bytes(swapped);
            memory.shared += bytes(shared);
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
    Pid::from_raw(figure(&read_figures(thread, "status"), "Tgid")? as i32)
}

fn read_figures(process: Pid, file: &str) -> String {
    String::from_utf8_lossy(&fs::read(format!("/proc/{process}/{file}")).unwrap_or_default()).into()
}

/// The number on a line such as `RssAnon: 12 kB`.
fn figure(text: &str, name: &str) -> Option<u64> {
    let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
    value.split_whitespace().next()?.parse().ok()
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
    Duration::from_micros(ticks * 1_000_000 / rustix::param::clock_ticks_per_second())
}
