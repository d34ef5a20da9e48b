//! A running agent: its pipes, and every wait on them. No wait is unbounded.

mod lines;
mod meter;
mod postmortem;

use std::{
    os::fd::{AsFd, OwnedFd},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use hotbout_referee::{FaultKind, HostError, Trouble};
use rustix::{
    buffer::spare_capacity,
    event::{PollFd, PollFlags, poll},
    io::{Errno, read, write},
};

use self::meter::Meter;
pub use self::{lines::Heard, meter::TICK};
use crate::{
    Launcher, Stop,
    log::Log,
    os::{child::Child, supervisor::Supervisor, ticker, tree::Tree},
    scratch::Scratch,
};

/// Room for one read.
const CHUNK: usize = 16 << 10;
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
    complained: bool,
    pub log: Log,
    /// Declared after the child, so that the folder outlasts it.
    scratch: Arc<Scratch>,
}

impl Process {
    /// Takes over a new process, with the start-up time on its meter. `folders` are those that it
    /// can write to.
    pub fn new(
        child: Child,
        supervisor: Option<Supervisor>,
        folders: Vec<PathBuf>,
        scratch: Arc<Scratch>,
        launcher: &Launcher,
    ) -> Process {
        let supervisor = supervisor.map(Arc::new);
        let tree = Tree::new(child.pid(), supervisor.clone(), launcher.caps.memory);
        Process {
            meter: Meter::new(tree, launcher, folders),
            child,
            supervisor,
            stop: launcher.stop.clone(),
            inbox: Vec::new(),
            taken: 0,
            received: 0,
            stray: None,
            complained: false,
            log: Log::default(),
            scratch,
        }
    }

    /// Runs one exchange, which may take `cap` of CPU time. Gives its result and the time used
    /// since the last exchange, so that thinking between turns is charged too.
    pub fn timed<T>(
        &mut self,
        cap: Duration,
        exchange: impl FnOnce(&mut Process) -> Result<T, Trouble>,
    ) -> Result<(T, Duration), Trouble> {
        self.stop.check()?;
        if self.meter.start(cap) {
            self.child.set_paused(false);
        }
        (self.received, self.stray) = (0, None);
        let result = exchange(self).map_err(|trouble| self.examine(trouble))?;
        let used = self.meter.stop()?;
        if self.meter.ponders() {
            self.pause();
        }
        Ok((result, used))
    }

    /// A clause that names what the sandbox has lately denied the agent, if anything.
    pub fn denials(&self) -> Option<String> {
        self.supervisor.as_ref()?.denials()
    }

    /// Adds to an agent's fault what its surroundings had to do with it.
    fn examine(&self, trouble: Trouble) -> Trouble {
        let Trouble::Agent(fault) = &trouble else { return trouble };
        if fault.kind == FaultKind::Crash
            && let Err(error) = self.check_disk()
        {
            return error.into();
        }
        match self.denials() {
            Some(denials) => fault.kind.because(format!("{}; {denials}", fault.detail)),
            None => trouble,
        }
    }

    /// Keeps the agent from running until its next exchange.
    pub fn pause(&mut self) {
        if self.meter.pause() {
            self.child.set_paused(true);
        }
    }

    /// Writes to the agent's stdin.
    pub fn send(&mut self, mut bytes: &[u8]) -> Result<(), Trouble> {
        while let Some(stdin) = self.child.stdin.as_ref().filter(|_| !bytes.is_empty()) {
            match write(stdin, bytes) {
                Ok(count) => bytes = &bytes[count..],
                Err(Errno::AGAIN | Errno::INTR) => self.wait(true)?,
                // It may have answered already; if it has died, the next read says how.
                Err(_) => self.child.stdin = None,
            }
        }
        Ok(())
    }

    /// Closes the agent's stdin.
    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// The next `count` bytes of stdout.
    pub fn read_exact(&mut self, count: usize) -> Result<&[u8], Trouble> {
        while self.inbox.len() - self.taken < count {
            if self.child.stdout.is_none() {
                return Err(self.postmortem());
            }
            self.wait(false)?;
        }
        self.taken += count;
        Ok(&self.inbox[self.taken - count..self.taken])
    }

    /// The log, with whatever is still in the pipe.
    pub fn take_log(&mut self) -> String {
        self.drain_stderr();
        self.log.take()
    }

    /// Waits until there is output, or room for input if `sending`, or the meter wants a look.
    fn wait(&mut self, sending: bool) -> Result<(), Trouble> {
        // An agent that answers at once and prints nothing needs no eye on its stderr.
        let brisk = self.meter.is_brisk() && !self.complained && !sending && ticker::is_ticking();
        let heard = if brisk { self.read_stdout()? > 0 } else { self.poll(sending, TICK)? };
        if !heard {
            self.meter.slow_down();
        }
        if self.meter.is_due() {
            self.stop.check()?;
            let starved = self.meter.look().map_err(|fault| self.explain(fault))?;
            let ended = !heard && self.child.exit().is_some();
            if (ended || starved && !heard && !sending) && !self.poll(false, Duration::ZERO)? {
                if !ended {
                    // Asleep on its input with its output read, it will never answer.
                    return Err(self.starved());
                }
                // A child of the agent can hold the pipe open after the agent has gone.
                self.child.stdout = None;
            }
        }
        Ok(())
    }

    /// Reads whatever comes within `wait`, and says whether any of it was on stdout.
    fn poll(&mut self, sending: bool, wait: Duration) -> Result<bool, Trouble> {
        let stdin = self.child.stdin.as_ref().filter(|_| sending);
        let streams = [
            (self.child.stdout.as_ref(), PollFlags::IN),
            (self.child.stderr.as_ref(), PollFlags::IN),
            (stdin, PollFlags::OUT),
        ];
        // poll(2) passes over a negative descriptor, such as this one.
        let mut polled = streams.map(|(stream, flags)| {
            PollFd::from_borrowed_fd(stream.map_or(rustix::fs::CWD, OwnedFd::as_fd), flags)
        });
        match poll(&mut polled, Some(&wait.try_into().expect("a tick is short"))) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(HostError::machine("wait for an agent", error).into()),
        }
        let [output, errors, _] = polled.map(|stream| !stream.revents().is_empty());
        if errors {
            self.read_stderr();
        }
        Ok(output && self.read_stdout()? > 0)
    }

    /// Blocks until there is output, or the thread is interrupted.
    fn read_stdout(&mut self) -> Result<usize, Trouble> {
        let Some(stdout) = &self.child.stdout else { return Ok(0) };
        self.inbox.drain(..std::mem::take(&mut self.taken));
        if self.inbox.len() > hotbout_abi::messages::MAX_MESSAGE {
            return Err(FaultKind::Protocol.because("it wrote over 1 MiB without ending its reply"));
        }
        if self.received > MAX_OUTPUT {
            return Err(FaultKind::Protocol.because("it wrote over 64 MiB on stdout for one move"));
        }
        self.inbox.reserve(CHUNK);
        match read(stdout, spare_capacity(&mut self.inbox)) {
            Ok(count @ 1..) => {
                self.received += count;
                return Ok(count);
            }
            Err(Errno::AGAIN | Errno::INTR) => {}
            Ok(0) | Err(_) => self.child.stdout = None,
        }
        Ok(0)
    }

    fn read_stderr(&mut self) -> bool {
        let Some(stderr) = &self.child.stderr else { return false };
        let mut chunk = [std::mem::MaybeUninit::uninit(); CHUNK];
        match read(stderr, &mut chunk) {
            Ok((bytes @ [_, ..], _)) => {
                self.log.push(bytes);
                self.complained = true;
                return true;
            }
            Err(Errno::AGAIN | Errno::INTR) => {}
            Ok(_) | Err(_) => self.child.stderr = None,
        }
        false
    }

    /// Empties the pipe once, however fast the agent fills it again.
    fn drain_stderr(&mut self) {
        let _ = (0..8).all(|_| self.read_stderr());
    }
}
