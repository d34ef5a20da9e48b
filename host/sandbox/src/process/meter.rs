//! What an agent uses, and the deadlines and caps on it.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use hotbout_os::{
    Caps, TICK,
    process_group::{ProcessGroup, Survey},
};
use hotbout_referee::{Clock, FaultKind, PlayerError};
use hotbout_rules::format_duration;

use crate::{launcher::Launcher, scratch};

/// How much longer than its CPU allowance an agent may take if it sleeps instead of working.
const SLEEP_GRACE: Duration = Duration::from_secs(1);
/// Clocks are read at slightly different moments, so a smaller difference means nothing.
const SLACK: Duration = Duration::from_millis(2);

/// An agent seen working between turns is paused after as many exchanges as this goes into that
/// work. A busy machine can make an idle agent look so for a moment, and pauses double a move's cost.
const PAUSE_COST: Duration = Duration::from_micros(10);
/// An exchange this short is charged its wall time, which is never less than its CPU time.
const INSTANT_ANSWER: Duration = Duration::from_micros(100);

/// How long after it first gives way an agent drops to the lowest priority.
const LONG_OVERDUE: Duration = Duration::from_secs(10);

pub struct Meter {
    group: ProcessGroup,
    cores: u32,
    caps: Caps,
    gives_way_from: Option<Instant>,
    /// The folders that the agent can write to.
    folders: Vec<PathBuf>,
    survey: Survey,
    /// The CPU time that has been accounted for.
    charged: Duration,
    cap: Duration,
    started: Instant,
    looked: Instant,
    /// Time in this exchange with no thread wanting a core. Waiting for a core is not the
    /// agent's doing, so it counts against nothing.
    asleep: Duration,
    /// How many looks in a row, in this exchange, have found it idle.
    idle_looks: u32,
    /// When the CPU clock was last read at the end of an exchange.
    settled: Instant,
    answers_at_once: bool,
    /// How many more exchanges end in a pause.
    pauses_due: u128,
    paused: bool,
    /// The CPU time of its supervisor at the last look.
    supervised: Duration,
    /// The CPU time that the host has spent for the agent in this exchange.
    on_behalf: Duration,
    /// How long that has taken, since the last look.
    excused: Duration,
}

impl Meter {
    pub fn new(group: ProcessGroup, launcher: &Launcher, folders: Vec<PathBuf>) -> Meter {
        let now = Instant::now();
        let zero = Duration::ZERO;
        Meter {
            group,
            cores: launcher.cores as u32,
            caps: launcher.caps,
            gives_way_from: launcher.gives_way_from,
            folders,
            survey: Survey::default(),
            charged: zero,
            cap: launcher.startup_time,
            started: now,
            looked: now,
            asleep: zero,
            idle_looks: 0,
            settled: now,
            answers_at_once: false,
            pauses_due: 0,
            paused: false,
            supervised: zero,
            on_behalf: zero,
            excused: zero,
        }
    }

    /// Begins an exchange, and says whether the agent was paused.
    pub fn start(&mut self, cap: Duration) -> bool {
        self.cap = cap;
        self.started = Instant::now();
        self.asleep = Duration::ZERO;
        self.idle_looks = 0;
        self.on_behalf = Duration::ZERO;
        self.excused = Duration::ZERO;
        std::mem::take(&mut self.paused)
    }

    /// Notes that the agent has waited for `wall` while the host did work for it that cost `cpu`.
    pub fn add_work(&mut self, wall: Duration, cpu: Duration) {
        self.on_behalf += cpu;
        self.idle_looks = 0;
        // The wait was no sleep of the agent's.
        self.excused += wall;
    }

    /// Notes that the agent is paused, and says whether that is news.
    pub fn pause(&mut self) -> bool {
        !std::mem::replace(&mut self.paused, true)
    }

    /// Whether the agent has lately been seen working between its turns.
    pub fn ponders(&self) -> bool {
        self.pauses_due > 0
    }

    /// Whether any of the agent's threads wanted a core at the last look.
    pub fn is_busy(&self) -> bool {
        self.survey.busy
    }

    /// Whether the agent has been idle for long enough that a line with no break is all there is.
    pub fn has_gone_quiet(&self) -> bool {
        self.idle_looks >= if self.survey.starved { 1 } else { 4 }
    }

    /// Whether the agent has been answering at once.
    pub fn answers_at_once(&self) -> bool {
        self.answers_at_once
    }

    pub fn note_delay(&mut self) {
        self.answers_at_once = false;
    }

    pub fn is_due(&self) -> bool {
        self.looked.elapsed() >= TICK
    }

    /// Surveys the agent, and fails if it is past a deadline or a cap. Says whether it has been
    /// waiting for input for a while.
    pub fn look(&mut self) -> Result<bool, PlayerError> {
        self.give_way();
        self.survey = self.group.survey();
        self.idle_looks = if self.survey.busy { 0 } else { self.idle_looks + 1 };
        // A long gap means that the host itself was held up, and saw nothing.
        let gap = self.looked.max(self.started).elapsed();
        let gap = gap.saturating_sub(std::mem::take(&mut self.excused)).min(2 * TICK);
        let earlier = std::mem::replace(&mut self.supervised, self.group.supervisor_cpu());
        // The supervisor's work is not charged, but is bounded as sleep is.
        let supervised = self.supervised.saturating_sub(earlier).min(gap);
        self.asleep += if self.survey.busy { supervised } else { gap };
        self.looked = Instant::now();
        self.check_caps()?;
        let used = self.cpu().saturating_sub(self.charged) + self.on_behalf;
        if used > self.cap {
            return Err(Clock::overrun(used, self.cap));
        }
        if used + self.asleep > self.cap.saturating_add(SLEEP_GRACE) {
            let waited = format_duration(Duration::from_millis(self.asleep.as_millis() as u64));
            let cause = self.cause_of_idleness();
            return Err(FaultKind::Timeout.because(format!("it sat idle for {waited}: {cause}")));
        }
        Ok(self.survey.starved && self.idle_looks >= 3)
    }

    fn cause_of_idleness(&self) -> &'static str {
        if self.survey.stopped {
            "a signal has stopped it"
        } else if self.group.awaits_input() {
            "it waited for more input"
        } else {
            "it slept, or waited for something other than its input"
        }
    }

    /// The CPU time of all of the agent's processes, for each of its cores.
    fn cpu(&mut self) -> Duration {
        self.group.cpu() / self.cores
    }

    /// Lowers the priority of an agent that has taken long, and again once it has taken very long.
    fn give_way(&self) {
        let overdue =
            self.gives_way_from.and_then(|from| Instant::now().checked_duration_since(from));
        if let Some(overdue) = overdue {
            self.group.lower_priority(if overdue < LONG_OVERDUE { 10 } else { 19 });
        }
    }

    fn check_caps(&self) -> Result<(), PlayerError> {
        let Survey { processes, threads, memory, unlinked, .. } = self.survey;
        let caps = self.caps;
        let stored: Option<u64> = self.folders.iter().map(|folder| scratch::size(folder)).sum();
        let excess = match stored {
            _ if processes > caps.processes => {
                format!("started more than {} processes", caps.processes)
            }
            _ if threads > caps.threads => format!("started more than {} threads", caps.threads),
            _ if memory > caps.memory => {
                format!("used more than {} MiB of memory", caps.memory >> 20)
            }
            Some(stored) if stored + unlinked <= caps.scratch => return Ok(()),
            Some(_) => format!("wrote more than {} MiB of files", caps.scratch >> 20),
            None => format!(
                "made more than {} files, or folders too deep or locked to count",
                scratch::MAX_FILES
            ),
        };
        Err(FaultKind::Memory.because(format!("it {excess}")))
    }

    /// Ends an exchange, and gives the CPU time since the end of the last.
    pub fn stop(&mut self) -> Result<Duration, PlayerError> {
        let now = Instant::now();
        let wall = now - self.started;
        self.answers_at_once = wall < 10 * INSTANT_ANSWER;
        self.pauses_due = self.pauses_due.saturating_sub(1);
        // Reading the clock is a system call. Whatever this leaves out is charged within 2 ms.
        if wall < INSTANT_ANSWER && now - self.settled < SLACK {
            self.charged += wall;
            return Ok(wall);
        }
        self.settled = now;
        let mut total = self.cpu();
        // Time that nobody known has used may have gone to a new child.
        if wall > total.saturating_sub(self.charged) + SLACK && self.group.may_have_children() {
            self.survey = self.group.survey();
            self.check_caps()?;
            total = self.cpu();
        }
        let before = std::mem::replace(&mut self.charged, total);
        let used = total.saturating_sub(before);
        // It cannot have used more than the exchange lasted unless it began early,
        // which a new process always does.
        if used > wall + SLACK && !before.is_zero() {
            self.pauses_due += (used - wall).as_micros() / PAUSE_COST.as_micros();
        }
        Ok(used + self.on_behalf)
    }
}
