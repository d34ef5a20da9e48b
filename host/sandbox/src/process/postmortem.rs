//! Why an agent gave no answer.

use std::time::{Duration, Instant};

use hotbout_os::{
    ProcessEnd, TICK,
    files::is_disk_full,
    signals::{FILE_TOO_LARGE, describe_signal},
};
use hotbout_referee::{FaultKind, HostError, PlayerError};
use hotbout_rules::text::quote;

use super::Process;

/// How runtimes say that they are out of memory or threads.
const OUT_OF_MEMORY: [&str; 7] = [
    "memory allocation of",
    "memoryerror",
    "bad_alloc",
    "out of memory",
    "cannot allocate memory",
    "failed to spawn thread",
    "can't start new thread",
];

impl Process {
    /// The fault of an agent whose stdout has closed with no answer.
    pub fn postmortem(&mut self) -> PlayerError {
        self.await_exit().map_or_else(|failure| failure, |exit| self.blame(exit))
    }

    /// The fault of an agent that ended so, or that lives on with its stdout closed.
    pub fn blame(&mut self, exit: Option<ProcessEnd>) -> PlayerError {
        self.drain_stderr();
        let log = self.log.text().to_lowercase();
        let last_words = |words: &str| log.lines().rev().take(30).any(|line| line.contains(words));
        let missing = Process::missing_command(&self.log.text());
        match exit {
            None => FaultKind::Protocol.because("it closed its output without answering"),
            Some(_) if OUT_OF_MEMORY.into_iter().any(last_words) => {
                FaultKind::Memory.because("it ran out of memory")
            }
            Some(exit)
                if exit == ProcessEnd::Signal(FILE_TOO_LARGE) || last_words("file too large") =>
            {
                FaultKind::Memory.because("it wrote a file larger than its scratch folder allows")
            }
            Some(ProcessEnd::Signal(_)) if last_words("has overflowed its stack") => {
                FaultKind::Crash.because("it overflowed its stack")
            }
            Some(ProcessEnd::Signal(signal)) => {
                FaultKind::Crash.because(format!("it was killed by {}", describe_signal(signal)))
            }
            Some(ProcessEnd::Status(_)) if missing.is_some() => {
                FaultKind::Crash.because(missing.unwrap_or_default())
            }
            Some(ProcessEnd::Status(0)) if self.stray.is_some() => self.starved(),
            Some(ProcessEnd::Status(status)) => FaultKind::Crash
                .because(format!("it exited with status {status} without answering")),
        }
    }

    /// What to say if a log ends with a shell's or `env`'s complaint of a command that is not here.
    pub fn missing_command(log: &str) -> Option<String> {
        let line = log.trim_end().lines().last()?;
        let of_env =
            line.strip_suffix(": No such file or directory").filter(|it| it.contains("env: "));
        let of_shell =
            line.strip_suffix(": command not found").or(line.strip_suffix(": not found"));
        let command = of_shell.or(of_env)?.rsplit([' ', '/']).next()?;
        let name = command.trim_matches(['\'', '‘', '’']);
        let is_plain = name.len() < 40
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "+-_.".contains(c));
        let is_own_file = line.contains(&format!("./{name}:"));
        if !is_plain || is_own_file {
            return None;
        }
        crate::runtimes::find(name).err().map(|missing| missing.to_string())
    }

    /// An agent that fails while the disk is full may have failed for that.
    pub(super) fn check_disk(&self) -> Result<(), HostError> {
        let full = is_disk_full(self.scratch.path());
        // One that has filled the disk itself would do so again on every replay.
        if full && crate::scratch::size(self.scratch.path()).is_some_and(|size| size < 1 << 20) {
            Err(HostError::Machine("the disk with the scratch folders is full".into()))
        } else {
            Ok(())
        }
    }

    /// The fault of an agent that has said all that it will.
    pub(super) fn starved(&self) -> PlayerError {
        FaultKind::Protocol.because(match &self.stray {
            Some(line) => format!("its reply {} is unreadable", quote(line)),
            None => "it waits for more input without having answered".into(),
        })
    }

    /// Adds to a timeout the last thing that the agent said, which may have been meant as its move.
    pub(super) fn explain(&self, failure: PlayerError) -> PlayerError {
        match (failure, &self.stray) {
            (PlayerError::Agent(fault), Some(line)) if fault.kind == FaultKind::Timeout => {
                fault.kind.because(format!("{fault}; its last line, {}, is no reply", quote(line)))
            }
            (failure, _) => failure,
        }
    }

    /// The pipes close before a process has quite ended, so this waits while it still runs.
    pub(super) fn await_exit(&mut self) -> Result<Option<ProcessEnd>, PlayerError> {
        let started = Instant::now();
        loop {
            if let Some(exit) = self.child.exit() {
                return Ok(Some(exit));
            }
            if self.meter.is_due() {
                self.stop.check()?;
                let alive = self.meter.look().is_err() || !self.meter.is_busy();
                if alive && started.elapsed() > Duration::from_millis(200) {
                    return Ok(self.child.exit());
                }
            }
            self.drain_stderr();
            std::thread::sleep(Duration::from_micros(100).max(started.elapsed() / 8).min(TICK));
        }
    }
}
