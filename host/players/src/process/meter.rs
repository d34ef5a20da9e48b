//! An agent's use of time, and the deadlines on it.

use std::time::{Duration, Instant};

use hotbout_referee::{Clock, FaultKind, Trouble};
use hotbout_rules::format_duration;
use rustix::process::Pid;

use crate::os::tree::Tree;

/// How often a waiting host looks at the agent.
pub const TICK: Duration = Duration::from_millis(50);
/// How much longer than its CPU allowance an agent may take if it sleeps instead of working.
const SLEEP_GRACE: Duration = Duration::from_secs(1);
/// Clocks are read at slightly different moments, so a smaller difference means nothing.
const SLACK: Duration = Duration::from_millis(2);

pub struct Meter {
    tree: Tree,
    /// The tree's CPU time that has been accounted for.
    charged: Duration,
    cap: Duration,
    started: Instant,
    looked: Instant,
    /// Time in this exchange with no thread wanting a core. Waiting for a core is not the
    /// agent's doing, so it counts against nothing.
    asleep: Duration,
    ponders: bool,
    paused: bool,
}

impl Meter {
    pub fn new(root: Pid, cap: Duration) -> Meter {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        let tree = Tree::new(root);
        Meter {
            tree,
            charged: zero,
            cap,
            started: now,
            looked: now,
            asleep: zero,
            ponders: false,
            paused: false,
        }
    }

    /// Begins an exchange, and says whether the agent was paused.
    pub fn start(&mut self, cap: Duration) -> bool {
        (self.cap, self.started, self.asleep) = (cap, Instant::now(), Duration::ZERO);
        std::mem::take(&mut self.paused)
    }

    /// Notes that the agent is paused, and says whether that is news.
    pub fn pause(&mut self) -> bool {
        !std::mem::replace(&mut self.paused, true)
    }

    /// Whether the agent has been seen working between its turns.
    pub fn ponders(&self) -> bool {
        self.ponders
    }

    /// Whether any of the agent's threads wants a core now.
    pub fn is_busy(&mut self) -> bool {
        self.tree.survey().busy
    }

    pub fn is_due(&self) -> bool {
        self.looked.elapsed() >= TICK
    }

    /// Surveys the agent, and fails if it is past a deadline.
    pub fn look(&mut self) -> Result<(), Trouble> {
        let survey = self.tree.survey();
        if !survey.busy {
            // A long gap means that the host itself was held up, and saw nothing.
            self.asleep += self.looked.max(self.started).elapsed().min(2 * TICK);
        }
        self.looked = Instant::now();
        let used = self.tree.cpu() - self.charged;
        if used > self.cap {
            return Err(Clock::overrun(used, self.cap));
        }
        if used + self.asleep > self.cap.saturating_add(SLEEP_GRACE) {
            let waited = format_duration(Duration::from_millis(self.asleep.as_millis() as u64));
            let cause = "it slept, was stopped, or did not flush its output";
            return Err(FaultKind::Timeout.because(format!("it sat idle for {waited}: {cause}")));
        }
        Ok(())
    }

    /// Ends an exchange, and gives the CPU time since the end of the last.
    pub fn stop(&mut self) -> Result<Duration, Trouble> {
        let wall = self.started.elapsed();
        let mut total = self.tree.cpu();
        // Time that nobody known has used may have gone to a new child.
        if wall > total - self.charged + SLACK {
            self.tree.survey();
            total = self.tree.cpu();
        }
        let used = total - std::mem::replace(&mut self.charged, total);
        // On its one core, it cannot have used more than the exchange lasted unless it began early.
        self.ponders |= used > wall + SLACK;
        Ok(used)
    }
}
