//! Reading agents that speak in lines.

use std::{
    borrow::Cow,
    time::{Duration, Instant},
};

use hotbout_os::{
    ProcessEnd, TICK,
    pipes::{Awaited, Stream},
};
use hotbout_referee::{FaultKind, PlayerError};
use hotbout_rules::format_duration;

use super::Process;

/// How often a program that is starting is looked at, and so the most of its start that is charged.
const STARTING_TICK: Duration = Duration::from_millis(2);
/// How long an agent that has failed may take to empty its buffers once its input is closed.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// What a protocol makes of one line.
pub enum Heard<T> {
    /// What was asked for.
    Answer(T),
    /// Part of the protocol that is of no interest, such as an engine's list of options.
    Ignored,
    /// Part of the protocol that goes to the log, such as a search's progress.
    Remark,
    /// Anything else. It goes to the log, and is quoted if no answer follows.
    Stray,
}

impl Process {
    /// How the fault of a program that never reads its input ends.
    pub const UNREAD: &str = "without reading its input";

    /// Reads lines until one is an answer. A line has no space at either end, and is never empty.
    pub fn listen<T>(
        &mut self,
        mut hear: impl FnMut(&str) -> Result<Heard<T>, PlayerError>,
    ) -> Result<T, PlayerError> {
        loop {
            let end = match self.line_end(b'\r') {
                Ok(Some(end)) => end,
                Ok(None) => return Err(self.postmortem()),
                Err(failure) => return Err(self.check_flushing(failure, hear)),
            };
            let bytes = &self.inbox[std::mem::replace(&mut self.taken, end)..end];
            let line =
                str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
            let line = trim(&line);
            match if line.is_empty() { Heard::Ignored } else { hear(line)? } {
                Heard::Answer(answer) => return Ok(answer),
                Heard::Ignored => {}
                Heard::Remark => self.log.push_line(line),
                Heard::Stray => {
                    self.log.push_line(line);
                    self.stray = Some(line.into());
                }
            }
        }
    }

    /// Finds out whether an idle agent that gave no answer had one in a buffer, by ending its input.
    fn check_flushing<T>(
        &mut self,
        failure: PlayerError,
        mut hear: impl FnMut(&str) -> Result<Heard<T>, PlayerError>,
    ) -> PlayerError {
        let PlayerError::Agent(fault) = &failure else { return failure };
        let is_silent = matches!(fault.kind, FaultKind::Protocol | FaultKind::Timeout);
        if !is_silent || self.meter.is_busy() {
            return failure;
        }
        // What it says of the end of its input is our doing, and would mislead.
        self.drain_stderr();
        let log = std::mem::take(&mut self.log);
        self.close_input();
        let started = Instant::now();
        while self.child.pipes.is_open(Stream::Output) && started.elapsed() < LAST_WORDS {
            let is_quiet = self.poll(Awaited::Output, TICK) != Ok(true);
            if is_quiet && self.meter.look().is_ok() && !self.meter.is_busy() {
                break;
            }
        }
        self.child.pipes.close(Stream::Errors);
        self.log = log;
        let late = String::from_utf8_lossy(&self.inbox[self.taken..]);
        let mut lines = late.lines().map(trim).filter(|line| !line.is_empty());
        if !lines.any(|line| matches!(hear(line), Ok(Heard::Answer(_)))) {
            return failure;
        }
        fault.kind.because(
            "its reply came only once its input was closed: read a line at a time, and flush the \
             output after each reply",
        )
    }

    /// Sends a new process its first input, and waits up to `time` until it reads some of that or
    /// ends. Gives the CPU time from the last moment at which it had read nothing.
    pub fn send_first(&mut self, bytes: &[u8], time: Duration) -> Result<Duration, PlayerError> {
        self.timed(time, |process| process.poll(Awaited::Output, Duration::ZERO))?;
        self.discard_leftovers();
        let ((), mut used) = self.timed(time, |process| process.send(bytes))?;
        let mut spent = Duration::ZERO;
        while self.child.pipes.unread_input() == bytes.len() && self.child.exit().is_none() {
            self.discard_leftovers();
            // Waiting for a core is not the agent's doing.
            spent += if self.meter.is_busy() { used } else { used.max(STARTING_TICK) };
            if spent > time {
                let cause = format!("it took over {} {}", format_duration(time), Process::UNREAD);
                return Err(FaultKind::Timeout.because(cause));
            }
            (_, used) = self.timed(time, |process| {
                if process.meter.is_due() {
                    process.meter.look()?;
                }
                process.poll(Awaited::Output, STARTING_TICK)
            })?;
        }
        Ok(used)
    }

    /// Reads until the agent ends. Each line goes to `each`, as it was written.
    pub fn read_to_exit(
        &mut self,
        mut each: impl FnMut(&mut crate::log::Log, &str),
    ) -> Result<Option<ProcessEnd>, PlayerError> {
        while let Some(end) = self.line_end(b'\n')? {
            let bytes = &self.inbox[std::mem::replace(&mut self.taken, end)..end];
            each(&mut self.log, &String::from_utf8_lossy(bytes));
        }
        let exit = self.await_exit()?;
        self.drain_stderr();
        Ok(exit)
    }

    /// Sends to the log what the agent has said since its last answer, so that none of it is taken
    /// for the next.
    pub fn discard_leftovers(&mut self) {
        self.log.push(self.inbox[self.taken..].trim_ascii_start());
        self.taken = self.inbox.len();
    }

    /// Waits until the agent is idle, for a protocol with no word for being ready.
    pub fn await_quiet(&mut self) -> Result<(), PlayerError> {
        let mut quiet = 0;
        let mut pause = Duration::from_millis(1);
        while quiet < 2 {
            self.stop.check()?;
            self.meter.look()?;
            quiet = if self.meter.is_busy() { 0 } else { quiet + 1 };
            self.poll(Awaited::Output, Duration::ZERO)?;
            self.discard_leftovers();
            self.drain_stderr();
            std::thread::sleep(pause);
            pause = (pause * 3 / 2).min(Duration::from_millis(10));
        }
        self.check_alive()
    }

    /// Fails if the agent has ended.
    pub fn check_alive(&mut self) -> Result<(), PlayerError> {
        self.child.exit().map_or(Ok(()), |exit| Err(self.blame(Some(exit))))
    }

    /// Whether the agent has written anything on stderr.
    pub fn has_written_errors(&self) -> bool {
        self.has_written_errors
    }

    /// Where the next line ends in the inbox; the last needs no line break. None after the last.
    /// `other_break` ends a line as a line feed does.
    fn line_end(&mut self, other_break: u8) -> Result<Option<usize>, PlayerError> {
        let mut searched = 0;
        loop {
            let unread = &self.inbox[self.taken..];
            if let Some(at) = memchr::memchr2(b'\n', other_break, &unread[searched..]) {
                return Ok(Some(self.taken + searched + at + 1));
            }
            if !self.child.pipes.is_open(Stream::Output)
                || (self.meter.has_gone_quiet()
                    && !unread.is_empty()
                    && self.child.pipes.is_open(Stream::Input))
            {
                return Ok((!unread.is_empty()).then_some(self.inbox.len()));
            }
            searched = unread.len();
            self.wait(Awaited::Output)?;
        }
    }
}

fn trim(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\0')
}
