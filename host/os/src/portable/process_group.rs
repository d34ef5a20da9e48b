//! What an agent's processes use, as far as any system tells. One that lives for less than a tick
//! may be missed.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use super::{child::Child, supervisor::Supervisor};
pub use crate::types::Survey;

/// How often the machine's whole list of processes is searched for new members.
const SEARCH_EVERY: Duration = Duration::from_millis(250);
/// Where the system does not say whether a process is running, it is taken to be for this long
/// after its clock has moved.
const LATELY: Duration = Duration::from_millis(100);

/// The processes of one agent.
pub struct ProcessGroup {
    system: System,
    root: Pid,
    members: Vec<Pid>,
    /// The CPU time in milliseconds of each process that has been a member.
    times: BTreeMap<Pid, u64>,
    searched: Option<Instant>,
    /// When any of those times last rose.
    advanced: Instant,
}

impl ProcessGroup {
    /// The group that `child` leads.
    pub fn new(child: &Child, _: Option<Arc<Supervisor>>, _memory_cap: u64) -> ProcessGroup {
        let root = Pid::from_u32(child.id());
        ProcessGroup {
            system: System::new(),
            root,
            members: vec![root],
            times: BTreeMap::new(),
            searched: None,
            advanced: Instant::now(),
        }
    }

    /// The CPU time of all known processes. It never falls.
    pub fn cpu(&mut self) -> Duration {
        let facts = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        let members = ProcessesToUpdate::Some(&self.members);
        self.system.refresh_processes_specifics(members, true, facts);
        for process in self.members.iter().filter_map(|&pid| self.system.process(pid)) {
            let known = self.times.entry(process.pid()).or_default();
            if process.accumulated_cpu_time() > *known {
                *known = process.accumulated_cpu_time();
                self.advanced = Instant::now();
            }
        }
        Duration::from_millis(self.times.values().sum())
    }

    /// Whether the first process may have started others, which cannot be ruled out.
    pub fn may_have_children(&self) -> bool {
        true
    }

    /// No time: there is no supervisor.
    pub fn supervisor_cpu(&self) -> Duration {
        Duration::ZERO
    }

    /// Does nothing.
    pub fn lower_priority(&self, _nice: i32) {}

    /// Whether any thread is known to be blocked reading stdin, which is never.
    pub fn awaits_input(&self) -> bool {
        false
    }

    /// Looks for new processes, and adds up what all of them hold.
    pub fn survey(&mut self) -> Survey {
        if self.searched.is_none_or(|last| last.elapsed() > SEARCH_EVERY) {
            self.members = family(&mut self.system, self.root);
            self.searched = Some(Instant::now());
        }
        self.cpu();
        let mut survey = Survey { busy: self.advanced.elapsed() < LATELY, ..Survey::default() };
        for process in self.members.iter().filter_map(|&pid| self.system.process(pid)) {
            // Other systems call every living process a running one.
            survey.busy |= cfg!(target_os = "linux") && process.status() == ProcessStatus::Run;
            survey.processes += 1;
            survey.threads += 1;
            survey.memory += process.memory();
        }
        survey
    }
}

/// A process, and then all that descend from it.
fn family(system: &mut System, root: Pid) -> Vec<Pid> {
    let facts = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, facts);
    let mut members = vec![root];
    let mut searched = 0;
    while let Some(&pid) = members.get(searched) {
        searched += 1;
        let Some(parent) = system.process(pid) else { continue };
        for (&id, other) in system.processes() {
            // On Windows an orphan keeps its parent's id, which a newer process may have by now.
            let is_child = other.parent() == Some(pid) && other.start_time() >= parent.start_time();
            if is_child && !members.contains(&id) {
                members.push(id);
            }
        }
    }
    members
}

/// Kills all that descend from a process.
pub(super) fn kill_descendants(id: u32) {
    let mut system = System::new();
    let members = family(&mut system, Pid::from_u32(id));
    for process in members[1..].iter().filter_map(|&pid| system.process(pid)) {
        process.kill();
    }
}
