//! A running agent: its pipes, and every wait on them. No wait is unbounded.

mod lines;
mod meter;
mod postmortem;

use std::{path::PathBuf, sync::Arc, time::Duration};

use hotbout_os::{
    TICK,
    child::Child,
    pipes::{Awaited, Stream},
    process_group::ProcessGroup,
    supervisor::Supervisor,
    ticker,
};
use hotbout_referee::{FaultKind, HostError, PlayerError};
use hotbout_rules::text::escape;

pub use self::lines::Heard;
use self::meter::Meter;
use crate::{launcher::Launcher, log::Log, scratch::Scratch, stop::Stop};

/// The most bytes in one reply.
const MAX_REPLY: usize = 1 << 20;
/// The most bytes on stdout in one exchange.
const MAX_OUTPUT: usize = 64 << 20;

/// One process group. Dropping it kills every member.
pub struct Process {
    child: Child,
    supervisor: Option<Arc<Supervisor>>,
    meter: Meter,
    stop: Stop,
    /// Bytes from stdout, of which the first `taken` have been handed out.
    inbox: Vec<u8>,
    taken: usize,
    /// Bytes from stdout in this exchange.
    received: usize,
    /// The last line of this exchange that was no answer.
    stray: Option<String>,
    has_written_errors: bool,
    /// The end of what it has printed, besides its answers.
    pub log: Log,
    /// Declared after the child, so that the folder outlasts it.
    scratch: Arc<Scratch>,
}

impl Process {
    /// Takes over a new process, with the start-up time on its meter. `folders` are those that it
    /// can write to.
    pub(crate) fn new(
        child: Child,
        supervisor: Option<Supervisor>,
        folders: Vec<PathBuf>,
        scratch: Arc<Scratch>,
        launcher: &Launcher,
    ) -> Process {
        let supervisor = supervisor.map(Arc::new);
        let group = ProcessGroup::new(&child, supervisor.clone(), launcher.caps.memory);
        Process {
            meter: Meter::new(group, launcher, folders),
            child,
            supervisor,
            stop: launcher.stop.clone(),
            inbox: Vec::new(),
            taken: 0,
            received: 0,
            stray: None,
            has_written_errors: false,
            log: Log::default(),
            scratch,
        }
    }

    /// Runs one exchange, which may take `cap` of CPU time. Gives its result and the time used
    /// since the last exchange, so that thinking between turns is charged too.
    pub fn timed<T>(
        &mut self,
        cap: Duration,
        exchange: impl FnOnce(&mut Process) -> Result<T, PlayerError>,
    ) -> Result<(T, Duration), PlayerError> {
        self.stop.check()?;
        if self.meter.start(cap) {
            self.child.resume();
        }
        self.received = 0;
        self.stray = None;
        let result = exchange(self).map_err(|failure| self.examine(failure))?;
        let used = self.meter.stop()?;
        if self.meter.ponders() {
            self.pause();
        }
        Ok((result, used))
    }

    /// Within an exchange, does some work that the agent has asked for and waits for. `work` gives
    /// its result and the CPU time to charge.
    pub fn on_behalf<T>(&mut self, work: impl FnOnce() -> (T, Duration)) -> T {
        let started = std::time::Instant::now();
        let (result, cpu) = work();
        self.meter.add_work(started.elapsed(), cpu);
        self.received = 0;
        result
    }

    /// A clause that names what the sandbox has lately denied the agent, if anything.
    pub fn denials(&self) -> Option<String> {
        self.supervisor.as_ref()?.denials().map(|denials| escape(&denials))
    }

    /// Adds to an agent's fault what its surroundings had to do with it.
    fn examine(&self, failure: PlayerError) -> PlayerError {
        let PlayerError::Agent(fault) = &failure else { return failure };
        if fault.kind == FaultKind::Crash
            && let Err(error) = self.check_disk()
        {
            return error.into();
        }
        match self.denials() {
            Some(denials) => fault.kind.because(format!("{}; {denials}", fault.detail)),
            None => failure,
        }
    }

    /// Keeps the agent from running until its next exchange.
    pub fn pause(&mut self) {
        if self.meter.pause() {
            self.child.pause();
        }
    }

    /// Writes to the agent's stdin.
    pub fn send(&mut self, mut bytes: &[u8]) -> Result<(), PlayerError> {
        // It may have answered without reading; if it has died, the next read says how.
        while !bytes.is_empty() && self.child.pipes.is_open(Stream::Input) {
            let count = self.child.pipes.write(bytes);
            bytes = &bytes[count..];
            if count == 0 && self.child.pipes.is_open(Stream::Input) {
                self.wait(Awaited::OutputOrRoom)?;
            }
        }
        Ok(())
    }

    /// Closes the agent's stdin.
    pub fn close_input(&mut self) {
        self.child.pipes.close(Stream::Input);
    }

    /// The next `count` bytes of stdout.
    pub fn read_exact(&mut self, count: usize) -> Result<&[u8], PlayerError> {
        while self.inbox.len() - self.taken < count {
            if !self.child.pipes.is_open(Stream::Output) {
                return Err(self.postmortem());
            }
            self.wait(Awaited::Output)?;
        }
        self.taken += count;
        Ok(&self.inbox[self.taken - count..self.taken])
    }

    /// Adds a line of the host's to its log.
    pub fn note(&mut self, line: &str) {
        self.log.push_line(line);
    }

    /// The log, with whatever is still in the pipe.
    pub fn take_log(&mut self) -> String {
        self.drain_stderr();
        self.log.take()
    }

    /// Waits for the agent, or until the meter wants a look.
    fn wait(&mut self, awaited: Awaited) -> Result<(), PlayerError> {
        let is_listening = awaited == Awaited::Output;
        // An agent that answers at once and prints nothing needs no eye on its stderr.
        let may_block = is_listening
            && self.meter.answers_at_once()
            && !self.has_written_errors
            && ticker::is_ticking();
        let heard = if may_block { self.read_stdout()? > 0 } else { self.poll(awaited, TICK)? };
        if !heard {
            self.meter.note_delay();
        }
        if !self.meter.is_due() {
            return Ok(());
        }
        self.stop.check()?;
        let awaits_input = self.meter.look().map_err(|fault| self.explain(fault))?;
        let has_ended = !heard && self.child.exit().is_some();
        let is_stuck = awaits_input && !heard && is_listening;
        if (has_ended || is_stuck) && !self.poll(Awaited::Output, Duration::ZERO)? {
            if !has_ended {
                // Asleep on its input with its output read, it will never answer.
                return Err(self.starved());
            }
            // A child of the agent can hold the pipe open after the agent has gone.
            self.child.pipes.close(Stream::Output);
        }
        Ok(())
    }

    /// Reads whatever comes within `wait`, and says whether any of it was on stdout.
    fn poll(&mut self, awaited: Awaited, wait: Duration) -> Result<bool, PlayerError> {
        let readable = self.child.pipes.wait(awaited, wait);
        let readable = readable.map_err(|error| HostError::machine("wait for an agent", error))?;
        if readable.errors {
            self.read_stderr();
        }
        Ok(readable.output && self.read_stdout()? > 0)
    }

    /// Blocks until there is output, or the thread is interrupted.
    fn read_stdout(&mut self) -> Result<usize, PlayerError> {
        if !self.child.pipes.is_open(Stream::Output) {
            return Ok(0);
        }
        self.inbox.drain(..std::mem::take(&mut self.taken));
        if self.inbox.len() > MAX_REPLY {
            return Err(FaultKind::Protocol.because("it wrote over 1 MiB without ending its reply"));
        }
        if self.received > MAX_OUTPUT {
            return Err(FaultKind::Protocol.because("it wrote over 64 MiB on stdout for one move"));
        }
        let count = self.child.pipes.read_output(&mut self.inbox);
        self.received += count;
        Ok(count)
    }

    fn read_stderr(&mut self) -> bool {
        let was_written = self.child.pipes.read_errors(|bytes| self.log.push(bytes));
        self.has_written_errors |= was_written;
        was_written
    }

    /// Empties the pipe once, however fast the agent fills it again.
    fn drain_stderr(&mut self) {
        let _ = (0..8).all(|_| self.read_stderr());
    }
}
