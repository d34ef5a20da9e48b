//! Starting an agent's process, and making sure that it ends.

use std::{
    io,
    os::{
        fd::{AsRawFd, OwnedFd},
        unix::process::CommandExt,
    },
    process::{self, Command, Stdio},
};

use rustix::{
    fs::{OFlags, fcntl_setfl},
    pipe::{PipeFlags, pipe_with},
    process::{
        Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getpid, kill_process_group,
        set_child_subreaper, set_parent_process_death_signal, setrlimit, setsid, waitid,
    },
};

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Status(i32),
    Signal(i32),
}

/// A process in a session of its own. Dropping it kills its whole group.
pub struct Child {
    inner: process::Child,
    /// Our ends of its standard streams. None of them blocks.
    pub stdin: Option<OwnedFd>,
    pub stdout: Option<OwnedFd>,
    pub stderr: Option<OwnedFd>,
    tripwire: Option<[OwnedFd; 2]>,
}

impl Child {
    /// Starts a process. It is killed when the calling thread ends, so that thread must own it.
    pub fn spawn(mut command: Command) -> io::Result<Child> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let prepare = || {
            // With no terminal of its own, it can neither hear Ctrl-C nor type into ours.
            setsid()?;
            set_parent_process_death_signal(Some(Signal::KILL))?;
            // Orphans stay below it, where their time is counted.
            set_child_subreaper(Some(getpid()))?;
            Ok(setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?)
        };
        // SAFETY: between fork and exec the closure only makes system calls.
        let mut inner = unsafe { command.pre_exec(prepare) }.spawn()?;
        let mut child = Child {
            stdin: inner.stdin.take().map(Into::into),
            stdout: inner.stdout.take().map(Into::into),
            stderr: inner.stderr.take().map(Into::into),
            inner,
            tripwire: None,
        };
        for stream in [&child.stdin, &child.stdout, &child.stderr].into_iter().flatten() {
            fcntl_setfl(stream, OFlags::NONBLOCK)?;
        }
        child.tripwire = Some(tripwire(child.pid())?);
        Ok(child)
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.inner)
    }

    /// How the first process ended, if it has. It stays unreaped, so its id cannot be reused.
    pub fn exit(&self) -> Option<Exit> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = waitid(WaitId::Pid(self.pid()), options).ok()??;
        status.terminating_signal().map(Exit::Signal).or(status.exit_status().map(Exit::Status))
    }

    /// Stops or continues the whole group.
    pub fn set_paused(&self, paused: bool) {
        let _ = kill_process_group(self.pid(), if paused { Signal::STOP } else { Signal::CONT });
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = kill_process_group(self.pid(), Signal::KILL);
        let _ = self.inner.wait();
    }
}

/// A pipe that kills a process group when we die, even by `kill -9`. Closing one end of a pipe
/// signals the owner of the other, and fcntl(2) lets us pick both the owner and the signal.
fn tripwire(group: Pid) -> io::Result<[OwnedFd; 2]> {
    const F_SETSIG: i32 = 10;
    let ends = <[OwnedFd; 2]>::from(pipe_with(PipeFlags::CLOEXEC)?);
    let steps = [
        (libc::F_SETOWN, -group.as_raw_pid()),
        (F_SETSIG, libc::SIGKILL),
        (libc::F_SETFL, libc::O_ASYNC),
    ];
    for (end, (request, value)) in ends.iter().flat_map(|end| steps.map(|step| (end, step))) {
        // SAFETY: the descriptor is open, and each of these requests takes an integer.
        if unsafe { libc::fcntl(end.as_raw_fd(), request, value) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(ends)
}

/// A signal's name, with what it usually means for an agent.
pub fn describe_signal(signal: i32) -> String {
    match signal {
        libc::SIGSEGV => "SIGSEGV (a bad memory access, or a stack overflow)".into(),
        libc::SIGBUS => "SIGBUS (a bad memory access)".into(),
        libc::SIGABRT => "SIGABRT (an abort)".into(),
        libc::SIGILL => "SIGILL (an instruction that this processor lacks)".into(),
        libc::SIGFPE => "SIGFPE (a division by zero)".into(),
        libc::SIGKILL => "SIGKILL".into(),
        libc::SIGTERM => "SIGTERM".into(),
        libc::SIGPIPE => "SIGPIPE".into(),
        other => format!("signal {other}"),
    }
}
