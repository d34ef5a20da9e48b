//! Which answer each system call gets that the filter holds back.
#![allow(non_upper_case_globals, reason = "libc names the calls")]

use std::path::PathBuf;

use libc::*;
use rustix::{
    fs::OFlags,
    io::{Errno, Result},
};

use super::{
    Agent,
    listener::{Call, Reply},
    paths::GivenPath,
};
use crate::linux::syscalls;

impl Agent {
    pub(super) fn answer(&self, call: &Call) -> Result<Reply> {
        let read = |folder: i32, index: usize| {
            let text = call.read_path(call.arguments[index])?;
            if text.as_os_str().is_empty() {
                return Err(Errno::NOENT);
            }
            Ok(GivenPath::new(call, folder, text))
        };
        // A path; a path after the descriptor of its folder; a descriptor alone.
        #[cfg(target_arch = "x86_64")]
        let path = |index| read(AT_FDCWD, index);
        let path_at = |index| read(call.integer(index), index + 1);
        let descriptor = || GivenPath::new(call, call.integer(0), PathBuf::new());
        let flags = |index| OFlags::from_bits_retain(call.arguments[index] as u32);
        let number = |index: usize| call.arguments[index] as u32;
        // Landlock bounds these calls, so one whose paths we cannot read is left to the kernel.
        let one = |path: Result<GivenPath>, answer: &dyn Fn(&GivenPath) -> Result<Reply>| {
            path.map_or(Ok(Reply::Proceed), |path| answer(&path))
        };
        let link = |old, new| match (old, new) {
            (Ok(old), Ok(new)) => self.link(&old, &new),
            _ => Ok(Reply::Proceed),
        };
        let rename = |old, new, flags| match (old, new) {
            (Ok(old), Ok(new)) => self.rename(&old, &new, flags),
            _ => Ok(Reply::Proceed),
        };
        match call.number {
            SYS_openat => self.open(call, path_at(0), flags(2)),
            SYS_execve => one(read(AT_FDCWD, 0), &|path| self.execute(path)),
            SYS_mkdirat => one(path_at(0), &|path| self.make_folder(path)),
            SYS_unlinkat => one(path_at(0), &|path| self.remove(path)),
            SYS_symlinkat => one(path_at(1), &|path| self.change("making", path)),
            SYS_mknodat => one(path_at(0), &|path| self.change("making", path)),
            SYS_linkat => link(path_at(0), path_at(2)),
            syscalls::RENAMEAT => rename(path_at(0), path_at(2), 0),
            SYS_renameat2 => rename(path_at(0), path_at(2), number(4)),
            SYS_truncate => self.truncate(&read(AT_FDCWD, 0)?, call.arguments[1]),
            SYS_ftruncate => self.truncate_open(&descriptor(), call.arguments[1]),
            SYS_fchmod => self.set_mode(&descriptor(), number(1)),
            SYS_fchmodat => self.set_mode(&path_at(0)?, number(2)),
            SYS_utimensat if call.arguments[1] == 0 => self.set_times(call, &descriptor()),
            SYS_utimensat => self.set_times(call, &path_at(0)?),
            SYS_memfd_create => {
                let closes = number(1) & MFD_CLOEXEC != 0;
                let flags = if closes { OFlags::CLOEXEC } else { OFlags::empty() };
                Ok(Reply::Opened(self.shared.storage().open_unnamed()?, flags))
            }
            SYS_mmap => self.map_shared(call),
            SYS_rt_sigaction => self.handle_children(call),
            SYS_kill | SYS_tkill | SYS_tgkill => self.signal(call),
            SYS_bind => self.bind(call),
            SYS_listen => self.listen(call),
            SYS_connect => self.connect(call),
            #[cfg(target_arch = "x86_64")]
            SYS_open => self.open(call, path(0), flags(1)),
            #[cfg(target_arch = "x86_64")]
            SYS_creat => self.open(call, path(0), OFlags::WRONLY | OFlags::CREATE | OFlags::TRUNC),
            #[cfg(target_arch = "x86_64")]
            SYS_mkdir => one(path(0), &|path| self.make_folder(path)),
            #[cfg(target_arch = "x86_64")]
            SYS_unlink | SYS_rmdir => one(path(0), &|path| self.remove(path)),
            #[cfg(target_arch = "x86_64")]
            SYS_symlink => one(path(1), &|path| self.change("making", path)),
            #[cfg(target_arch = "x86_64")]
            SYS_link => link(path(0), path(1)),
            #[cfg(target_arch = "x86_64")]
            SYS_rename => rename(path(0), path(1), 0),
            #[cfg(target_arch = "x86_64")]
            SYS_chmod => self.set_mode(&path(0)?, number(1)),
            _ => self.refuse(call),
        }
    }

    fn refuse(&self, call: &Call) -> Result<Reply> {
        let (action, error) = match call.number {
            number if syscalls::is_pretended(number) => return Ok(Reply::Done),
            number if syscalls::OPTIONAL.contains(&number) => return Err(Errno::NOSYS),
            number if syscalls::ATTRIBUTES.contains(&number) => return Err(Errno::OPNOTSUPP),
            SYS_ioctl => return Err(Errno::NOTTY),
            SYS_prctl => return Err(Errno::INVAL),
            SYS_fallocate => return Err(Errno::OPNOTSUPP),
            SYS_socket if call.integer(0) != AF_UNIX => {
                ("opening a network socket".into(), Errno::ACCESS)
            }
            number if syscalls::starts_process(number) => {
                ("starting a process".into(), Errno::NOSYS)
            }
            number => match ::syscalls::Sysno::new(number as usize) {
                Some(known) => (format!("the system call {}", known.name()), Errno::NOSYS),
                None => (format!("system call {number}"), Errno::NOSYS),
            },
        };
        self.shared.denials().note(action);
        Err(error)
    }
}
