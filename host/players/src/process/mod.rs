//! A running agent: its pipes, and every wait on them. No wait is unbounded.

mod meter;
mod postmortem;

use std::{
    os::fd::{AsFd, OwnedFd},
    process::Command,
    time::Duration,
};

use hotbout_referee::{FaultKind, HostError, Trouble};
use rustix::{
    buffer::spare_capacity,
    event::{PollFd, PollFlags, poll},
    io::{Errno, read, write},
};

use self::meter::Meter;
use crate::{Launcher, log::Log, os::child::Child, scratch::Scratch};

/// Room for one read.
const CHUNK: usize = 16 << 10;

/// One process group. Dropping it kills every member.
pub struct Process {
    child: Child,
    meter: Meter,
    launcher: Launcher,
    /// Bytes from stdout, of which the first `taken` have been handed out.
    inbox: Vec<u8>,
    taken: usize,
    pub log: Log,
}

impl Process {
    /// Starts a command in a scratch folder, with the start-up time on its meter.
    pub fn spawn(
        mut command: Command,
        scratch: &Scratch,
        launcher: &Launcher,
    ) -> Result<Process, Trouble> {
        launcher.stop.check()?;
        command.current_dir(scratch.path()).env_clear();
        let child =
            Child::spawn(command).map_err(|error| HostError::machine("start an agent", error))?;
        let meter = Meter::new(child.pid(), launcher.startup_time);
        Ok(Process {
            child,
            meter,
            launcher: launcher.clone(),
            inbox: Vec::new(),
            taken: 0,
            log: Log::default(),
        })
    }

    /// Runs one exchange, which may take `cap` of CPU time. Gives its result and the time used
    /// since the last exchange, so that thinking between turns is charged too.
    pub fn timed<T>(
        &mut self,
        cap: Duration,
        exchange: impl FnOnce(&mut Process) -> Result<T, Trouble>,
    ) -> Result<(T, Duration), Trouble> {
        self.launcher.stop.check()?;
        if self.meter.start(cap) {
            self.child.set_paused(false);
        }
        let result = exchange(self)?;
        let used = self.meter.stop()?;
        if self.meter.ponders() {
            self.pause();
        }
        Ok((result, used))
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
        match poll(&mut polled, Some(&meter::TICK.try_into().expect("a tick is short"))) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(HostError::machine("wait for an agent", error).into()),
        }
        let [output, errors, _] = polled.map(|stream| !stream.revents().is_empty());
        if errors {
            self.read_stderr();
        }
        if output {
            self.read_stdout()?;
        }
        if self.meter.is_due() {
            self.launcher.stop.check()?;
            self.meter.look()?;
            // A child of the agent can hold the pipe open after the agent has gone.
            if !output && self.child.exit().is_some() && self.read_stdout()? == 0 {
                self.child.stdout = None;
            }
        }
        Ok(())
    }

    fn read_stdout(&mut self) -> Result<usize, Trouble> {
        let Some(stdout) = &self.child.stdout else { return Ok(0) };
        self.inbox.drain(..std::mem::take(&mut self.taken));
        if self.inbox.len() > hotbout_abi::messages::MAX_MESSAGE {
            return Err(FaultKind::Protocol.because("it wrote over 1 MiB without ending its reply"));
        }
        self.inbox.reserve(CHUNK);
        match read(stdout, spare_capacity(&mut self.inbox)) {
            Ok(count @ 1..) => return Ok(count),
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
