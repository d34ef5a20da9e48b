//! Starting an agent's process, and making sure that it ends.

use std::{
    io,
    os::{fd::OwnedFd, unix::process::CommandExt},
    process::{
        Command, Stdio, {self},
    },
    sync::Once,
};

use rustix::{
    pipe::{PipeFlags, pipe_with},
    process::{
        Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getpid, getrlimit,
        kill_process_group, set_child_subreaper, set_parent_process_death_signal, setpgid,
        setrlimit, waitid,
    },
    thread::sched_setaffinity,
};

use super::{
    confinement::{
        Confinement, {self},
    },
    cores,
    fcntl::{F_SETSIG, fcntl},
    pipes::Pipes,
};
use crate::{Caps, ProcessEnd};

/// The descriptors that each of an agent's processes may have: the usual limit.
const MAX_DESCRIPTORS: u64 = 1024;

/// A process in a group of its own. Dropping it kills its whole group.
pub struct Child {
    inner: process::Child,
    /// Our ends of its standard streams.
    pub pipes: Pipes,
    tripwire: Option<[OwnedFd; 2]>,
}

impl Child {
    /// Starts a process. It is killed when the calling thread ends, so that thread must own it.
    /// It runs on that thread's core, and on more if `cores` is above 1.
    pub fn spawn(
        command: &mut Command,
        caps: Caps,
        cores: usize,
        mut confinement: Option<Confinement>,
    ) -> io::Result<Child> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // As someone's agent we may do none of this, and all that we start is bound with us.
        let nested = confinement::is_confined();
        let affinity = (cores > 1).then(|| cores::widened(cores));
        let prepare = move || {
            if !nested {
                isolate(caps)?;
                if let Some(affinity) = &affinity {
                    sched_setaffinity(None, affinity)?;
                }
            }
            confinement.as_mut().map_or(Ok(()), Confinement::enter)?;
            // This comes last, because until the exec the child holds all of our descriptors.
            if nested { Ok(()) } else { limit(Resource::Nofile, MAX_DESCRIPTORS) }
        };
        // SAFETY: between fork and exec the closure only makes system calls.
        unsafe { command.pre_exec(prepare) };
        let mut inner = crate::commands::spawn(command)?;
        let mut child = Child { pipes: Pipes::take_from(&mut inner), inner, tripwire: None };
        child.pipes.unblock()?;
        child.tripwire = (!nested).then(|| tripwire(child.pid())).transpose()?;
        Ok(child)
    }

    pub(super) fn pid(&self) -> Pid {
        Pid::from_child(&self.inner)
    }

    /// How the first process ended, if it has. It stays unreaped, so its id cannot be reused.
    pub fn exit(&self) -> Option<ProcessEnd> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = waitid(WaitId::Pid(self.pid()), options).ok()??;
        status
            .terminating_signal()
            .map(ProcessEnd::Signal)
            .or(status.exit_status().map(ProcessEnd::Status))
    }

    /// Stops the whole group.
    pub fn pause(&self) {
        let _ = kill_process_group(self.pid(), Signal::STOP);
    }

    /// Lets the whole group run again.
    pub fn resume(&self) {
        let _ = kill_process_group(self.pid(), Signal::CONT);
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = kill_process_group(self.pid(), Signal::KILL);
        let _ = self.inner.kill();
        let _ = self.inner.wait();
    }
}

/// Runs in the child, before exec.
fn isolate(caps: Caps) -> io::Result<()> {
    // A group, and not a session: the scheduler gives each session an equal share of a core,
    // whatever its priority (sched(7), "The autogroup feature").
    setpgid(None, None)?;
    set_parent_process_death_signal(Some(Signal::KILL))?;
    // Orphans stay below it, where their time is counted.
    set_child_subreaper(Some(getpid()))?;
    // SAFETY: close_range(2) takes plain numbers. It marks what we inherited, to close on exec.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
    // RLIMIT_AS would stop a JVM, and RLIMIT_NPROC binds the user and not the agent. RLIMIT_DATA
    // counts untouched stacks too, so it has room for them, and the exact cap is polled.
    let limits = [
        (Resource::Core, 0),
        (Resource::Data, caps.memory.saturating_add(256 << 20)),
        (Resource::Fsize, caps.scratch),
    ];
    limits.into_iter().try_for_each(|(resource, most)| limit(resource, most))
}

fn limit(resource: Resource, most: u64) -> io::Result<()> {
    let most = Some(getrlimit(resource).maximum.map_or(most, |ours| ours.min(most)));
    Ok(setrlimit(resource, Rlimit { current: most, maximum: most })?)
}

/// Lets this process open as many files as the system allows it. Each running agent takes about ten
/// descriptors, and the usual limit is 1024.
pub fn raise_descriptor_limit() {
    static RAISED: Once = Once::new();
    RAISED.call_once(|| {
        let maximum = getrlimit(Resource::Nofile).maximum;
        if let Err(error) = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }) {
            tracing::debug!("cannot raise the limit on open files: {error}");
        }
    });
}

/// A pipe that kills a process group when we die, even by `kill -9`. Closing one end of a pipe
/// signals the owner of the other, and fcntl(2) lets us pick both the owner and the signal.
fn tripwire(group: Pid) -> io::Result<[OwnedFd; 2]> {
    let ends = <[OwnedFd; 2]>::from(pipe_with(PipeFlags::CLOEXEC)?);
    for end in &ends {
        fcntl(end, libc::F_SETOWN, -group.as_raw_pid())?;
        fcntl(end, F_SETSIG, libc::SIGKILL)?;
        fcntl(end, libc::F_SETFL, libc::O_ASYNC)?;
    }
    Ok(ends)
}
