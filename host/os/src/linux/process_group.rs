//! What an agent's processes use. They are one process group, named by the first of them.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use rustix::process::{Pid, getpriority_process, setpriority_pgrp, setpriority_process};

use super::{
    child::Child,
    family::{Family, cpu_of, cpu_of_thread},
    supervisor::{Stored, Supervisor},
    usage::{Memory, Stat, living_thread, numbered, reads_stdin, unlinked_files},
};
pub use crate::types::Survey;

/// The processes of one agent.
pub struct ProcessGroup {
    root: Pid,
    family: Arc<Mutex<Family>>,
    supervisor: Option<Arc<Supervisor>>,
    memory_cap: u64,
    /// The time of children that have been waited for, as of the last survey.
    reaped: Duration,
    highest: Duration,
}

impl ProcessGroup {
    /// The group that `child` leads.
    pub fn new(
        child: &Child,
        supervisor: Option<Arc<Supervisor>>,
        memory_cap: u64,
    ) -> ProcessGroup {
        let family = supervisor.as_ref().map(|it| it.family()).unwrap_or_default();
        ProcessGroup {
            root: child.pid(),
            family,
            supervisor,
            memory_cap,
            reaped: Duration::ZERO,
            highest: Duration::ZERO,
        }
    }

    /// The CPU time of all known processes. It never falls, and costs one system call for an agent
    /// of one process.
    pub fn cpu(&mut self) -> Duration {
        self.family().read_clocks(self.root);
        if self.family().take_has_shrunk() {
            self.survey();
            self.family().read_clocks(self.root);
        }
        let total = cpu_of(self.root).unwrap_or_default() + self.family().cpu(self.reaped);
        self.highest = self.highest.max(total);
        self.highest
    }

    /// The CPU time that the host has spent on answering the agent's system calls.
    pub fn supervisor_cpu(&self) -> Duration {
        self.supervisor_thread().and_then(cpu_of_thread).unwrap_or_default()
    }

    /// Makes all of the processes, their supervisor and the calling thread at least this nice.
    pub fn lower_priority(&self, nice: i32) {
        let nice = getpriority_process(None).map_or(nice, |present| present.max(nice));
        let _ = setpriority_process(None, nice);
        let _ = setpriority_process(self.supervisor_thread(), nice);
        let _ = setpriority_pgrp(Some(self.root), nice);
    }

    /// Whether any thread is blocked reading stdin.
    pub fn awaits_input(&self) -> bool {
        let processes = self.family().find_all(self.root);
        processes.iter().flat_map(|pid| numbered(&format!("/proc/{pid}/task"))).any(reads_stdin)
    }

    /// Whether a survey could find CPU time that [`ProcessGroup::cpu`] lacks. This is far cheaper.
    pub fn may_have_children(&self) -> bool {
        self.family().sample(self.root);
        let reaped = || Stat::read(&format!("/proc/{}", self.root)).map(|stat| stat.reaped);
        !self.family().is_empty() || reaped() != Some(self.reaped)
    }

    /// Looks for new processes, and adds up what all of them hold.
    pub fn survey(&mut self) -> Survey {
        let processes = self.family().find_all(self.root);
        let answers = self.supervisor.as_ref().map(|supervisor| supervisor.answers());
        let mut survey = Survey::default();
        self.reaped = Duration::ZERO;
        for pid in &processes {
            let Some(stat) = Stat::read(&format!("/proc/{pid}")) else { continue };
            let thread_is_busy = |thread| {
                Stat::read(&format!("/proc/{pid}/task/{thread}")).is_some_and(|stat| stat.busy)
            };
            survey.busy = survey.busy
                || stat.busy
                || (stat.threads > 1 && numbered(&format!("/proc/{pid}/task")).any(thread_is_busy));
            survey.stopped |= stat.stopped;
            survey.processes += 1;
            survey.threads += stat.threads;
            self.reaped += stat.reaped;
        }
        let processes: Vec<Pid> = processes.into_iter().map(living_thread).collect();
        let mut stored = Stored::default();
        if let Some(supervisor) = &self.supervisor {
            // A thread that waits for the supervisor looks asleep.
            survey.busy =
                survey.busy || supervisor.is_busy() || answers != Some(supervisor.answers());
            stored = supervisor.stored(&processes);
        }
        survey.memory = self.memory(&processes, &stored);
        survey.unlinked = unlinked_bytes(&processes, stored);
        survey.starved = survey.threads == 1 && !survey.busy && reads_stdin(self.root);
        survey
    }

    fn memory(&self, processes: &[Pid], stored: &Stored) -> u64 {
        let held = stored.mapped_bytes.saturating_add(stored.memory_files.values().sum());
        let total = |memory: Memory| memory.private.saturating_add(memory.shared.max(held));
        let bound = total(Memory::resident(processes));
        if bound <= self.memory_cap || processes.len() == 1 {
            return bound;
        }
        // A process that ends during the count leaves its share to be counted again.
        let first = total(Memory::proportional(processes));
        if first <= self.memory_cap { first } else { total(Memory::proportional(processes)) }
    }

    fn supervisor_thread(&self) -> Option<Pid> {
        self.supervisor.as_ref()?.thread()
    }

    fn family(&self) -> MutexGuard<'_, Family> {
        self.family.lock().expect("no holder panics")
    }
}

fn unlinked_bytes(processes: &[Pid], stored: Stored) -> u64 {
    let mut files: BTreeMap<_, _> = stored.removed_files;
    files.extend(processes.iter().flat_map(|&process| unlinked_files(process)));
    files.retain(|inode, _| !stored.memory_files.contains_key(inode));
    files.values().sum()
}
