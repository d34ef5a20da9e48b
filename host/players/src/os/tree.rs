//! What an agent's processes use. They are one process group, named by the first of them.

use std::{fs, os::unix::fs::MetadataExt, time::Duration};

use rustix::process::{Pid, getpriority_process, setpriority_pgrp, setpriority_process};

/// The state of all of an agent's processes at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Survey {
    /// Whether any thread is running, or waiting for a core or the disk.
    pub busy: bool,
    pub processes: usize,
    pub threads: usize,
    /// Bytes in memory that no file backs.
    pub memory: u64,
    /// Bytes in files that are open and have no name.
    pub unlinked: u64,
    /// Whether its one thread is blocked reading stdin, so that only the host can wake it.
    pub starved: bool,
}

/// The processes of one agent.
pub struct Tree {
    root: Pid,
    /// The other processes, as of the last survey.
    others: Vec<Pid>,
    /// The time of children that have been waited for, as of the last survey.
    reaped: Duration,
    /// The time of processes that ended with nobody waiting, which the kernel forgets.
    vanished: Duration,
    highest: Duration,
}

impl Tree {
    pub fn new(root: Pid) -> Tree {
        let zero = Duration::ZERO;
        Tree { root, others: Vec::new(), reaped: zero, vanished: zero, highest: zero }
    }

    /// The CPU time of all known processes. It never falls, and costs one system call for each.
    pub fn cpu(&mut self) -> Duration {
        let others: Option<Duration> = self.others.iter().map(|&pid| cpu_of(pid)).sum();
        let others = others.unwrap_or_else(|| {
            self.survey();
            self.others.iter().filter_map(|&pid| cpu_of(pid)).sum()
        });
        let total = cpu_of(self.root).unwrap_or_default() + others + self.reaped + self.vanished;
        // The kernel rounds reaped time down to ticks, so a dip of a tick or two is no loss.
        self.vanished += self.highest.saturating_sub(total + from_ticks(2));
        self.highest = self.highest.max(total);
        self.highest
    }

    /// Makes all of the processes, and the calling thread, at least this nice.
    pub fn lower_priority(&self, nice: i32) {
        let nice = getpriority_process(None).map_or(nice, |present| present.max(nice));
        let _ = setpriority_process(None, nice);
        let _ = setpriority_pgrp(Some(self.root), nice);
    }

    /// Looks for new processes, and adds up what all of them hold.
    pub fn survey(&mut self) -> Survey {
        // SAFETY: getpgid(2) takes a plain number. rustix's own panics on a kernel thread's group, 0.
        let group = |pid: Pid| unsafe { libc::getpgid(pid.as_raw_pid()) };
        let ours = |&pid: &Pid| pid != self.root && group(pid) == self.root.as_raw_pid();
        self.others = numbered("/proc").filter(ours).collect();
        let (mut survey, mut reaped) = (Survey::default(), Duration::ZERO);
        for pid in self.others.iter().chain([&self.root]) {
            let Some(stat) = Stat::read(&format!("/proc/{pid}")) else { continue };
            let thread_is_busy = |thread| {
                Stat::read(&format!("/proc/{pid}/task/{thread}")).is_some_and(|stat| stat.busy)
            };
            survey.busy = survey.busy
                || stat.busy
                || (stat.threads > 1 && numbered(&format!("/proc/{pid}/task")).any(thread_is_busy));
            survey.processes += 1;
            survey.threads += stat.threads;
            survey.memory += private_memory(*pid);
            survey.unlinked += unlinked_bytes(*pid);
            reaped += stat.reaped;
        }
        let reads_stdin = |call: String| call.starts_with(&format!("{} 0x0 ", libc::SYS_read));
        survey.starved = (survey.threads, survey.busy) == (1, false)
            && fs::read_to_string(format!("/proc/{}/syscall", self.root)).is_ok_and(reads_stdin);
        self.reaped = reaped;
        survey
    }
}

/// The fields of `/proc/PID/stat` that matter here; see proc_pid_stat(5).
struct Stat {
    busy: bool,
    reaped: Duration,
    threads: usize,
}

impl Stat {
    fn read(folder: &str) -> Option<Stat> {
        let bytes = fs::read(format!("{folder}/stat")).ok()?;
        // The name before them is the agent's to choose, and can hold anything.
        let text = String::from_utf8_lossy(&bytes);
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
        Some(Stat {
            busy: matches!(fields[0], "R" | "D"),
            reaped: from_ticks(number(16)? + number(17)?),
            threads: number(20)? as usize,
        })
    }
}

fn private_memory(pid: Pid) -> u64 {
    let status = fs::read(format!("/proc/{pid}/status")).unwrap_or_default();
    let kibibytes = |line: &str| {
        let (name, amount) = line.split_once(':')?;
        let counts = matches!(name, "RssAnon" | "RssShmem" | "VmSwap");
        amount.trim_end_matches("kB").trim().parse::<u64>().ok().filter(|_| counts)
    };
    String::from_utf8_lossy(&status).lines().filter_map(kibibytes).sum::<u64>() * 1024
}

fn unlinked_bytes(pid: Pid) -> u64 {
    let open = fs::read_dir(format!("/proc/{pid}/fd")).into_iter().flatten().flatten();
    let files = open.filter_map(|entry| fs::metadata(entry.path()).ok());
    files.filter(|file| file.is_file() && file.nlink() == 0).map(|file| file.blocks() * 512).sum()
}

fn numbered(folder: &str) -> impl Iterator<Item = Pid> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

/// The CPU time of all of a process's threads. It can be read until the process is reaped.
fn cpu_of(pid: Pid) -> Option<Duration> {
    // The id that clock_getcpuclockid(3) gives, without the call that it makes to test it.
    let clock = (!pid.as_raw_pid() << 3) | 2;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is a valid place for the result.
    let read = unsafe { libc::clock_gettime(clock, &mut time) } == 0;
    read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

pub fn from_ticks(ticks: u64) -> Duration {
    Duration::from_micros(ticks * 1_000_000 / rustix::param::clock_ticks_per_second())
}
