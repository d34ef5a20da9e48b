//! Why an agent's output ended.

use std::time::{Duration, Instant};

use hotbout_referee::{FaultKind, Trouble};

use super::Process;
use crate::os::child::{Exit, describe_signal};

/// How runtimes say that they are out of memory.
const OUT_OF_MEMORY: [&str; 6] = [
    "memory allocation of",
    "memoryerror",
    "bad_alloc",
    "out of memory",
    "cannot allocate memory",
    "not enough resources",
];

impl Process {
    /// The fault of an agent whose stdout has closed with no answer.
    pub fn postmortem(&mut self) -> Trouble {
        let exit = match self.await_exit() {
            Ok(exit) => exit,
            Err(trouble) => return trouble,
        };
        self.drain_stderr();
        let log = self.log.text().to_lowercase();
        let last_words = |words: &str| log.lines().rev().take(12).any(|line| line.contains(words));
        match exit {
            None => FaultKind::Protocol.because("it closed its output without answering"),
            Some(_) if OUT_OF_MEMORY.into_iter().any(last_words) => {
                FaultKind::Memory.because("it ran out of memory")
            }
            Some(Exit::Signal(_)) if last_words("has overflowed its stack") => {
                FaultKind::Crash.because("it overflowed its stack")
            }
            Some(Exit::Signal(signal)) => {
                FaultKind::Crash.because(format!("it was killed by {}", describe_signal(signal)))
            }
            Some(Exit::Status(status)) => FaultKind::Crash
                .because(format!("it exited with status {status} without answering")),
        }
    }

    /// The pipes close before a process has quite ended, so this waits while it still runs.
    pub(super) fn await_exit(&mut self) -> Result<Option<Exit>, Trouble> {
        let started = Instant::now();
        loop {
            if let Some(exit) = self.child.exit() {
                return Ok(Some(exit));
            }
            if self.meter.is_due() {
                self.launcher.stop.check()?;
                let alive = self.meter.look().is_err() || !self.meter.is_busy();
                if alive && started.elapsed() > Duration::from_millis(200) {
                    return Ok(self.child.exit());
                }
            }
            self.drain_stderr();
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}
