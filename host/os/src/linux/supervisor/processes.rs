//! Answers to calls about an agent's processes.

use rustix::{
    io::{Errno, Result},
    process::Pid,
};

use super::{
    Agent,
    listener::{Call, Reply, errno},
};
use crate::linux::{family::group_of, usage::living_thread};

impl Agent {
    /// kill(2), tkill(2) or tgkill(2), whose first argument is the target.
    pub(super) fn signal(&self, call: &Call) -> Result<Reply> {
        let target = call.integer(0);
        let process = target.checked_abs().and_then(Pid::from_raw).ok_or(Errno::INVAL)?;
        if group_of(process).ok_or(Errno::SRCH)? != self.root.as_raw_pid() {
            self.shared.denials().note(format!("signalling process {process}"));
            return Err(Errno::PERM);
        }
        if target > 0 || process == self.root || call.number != libc::SYS_kill {
            return Ok(Reply::Proceed);
        }
        // The child believes that it leads a group, as its call to make one seemed to succeed.
        // SAFETY: kill(2) takes plain numbers.
        match unsafe { libc::kill(process.as_raw_pid(), call.integer(1)) } {
            0 => Ok(Reply::Done),
            _ => Err(errno(std::io::Error::last_os_error())),
        }
    }

    /// rt_sigaction(2) for `SIGCHLD`, which can tell the kernel to forget children as they end.
    pub(super) fn handle_children(&self, call: &Call) -> Result<Reply> {
        if let Ok([handler, flags]) = call.read_words(call.arguments[1])
            && (handler == libc::SIG_IGN as u64 || flags & libc::SA_NOCLDWAIT as u64 != 0)
        {
            self.shared.family().expect_unreaped();
        }
        Ok(Reply::Proceed)
    }

    /// mmap(2) of anonymous shared memory.
    pub(super) fn map_shared(&self, call: &Call) -> Result<Reply> {
        let processes = self.shared.family().find_all(self.root);
        let processes: Vec<Pid> = processes.into_iter().map(living_thread).collect();
        self.shared.storage().expect_mapping(call.thread, call.arguments[1], &processes);
        Ok(Reply::Proceed)
    }
}
