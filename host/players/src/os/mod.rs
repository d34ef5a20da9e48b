//! All that is particular to Linux, and all of this crate's `unsafe`.
#![allow(unsafe_code)]

pub mod child;
pub mod cores;
mod family;
pub mod sandbox;
pub mod supervisor;
mod syscalls;
pub mod ticker;
pub mod tree;
pub mod usage;

use std::{
    fs::File,
    io,
    os::fd::{AsFd, AsRawFd, OwnedFd},
};

/// The running program, even after a rebuild has replaced its file.
pub const THIS_PROGRAM: &str = "/proc/self/exe";

/// The version of this machine's glibc, if that is its C library.
pub fn glibc_version() -> Option<(u32, u32)> {
    #[cfg(target_env = "gnu")]
    {
        // SAFETY: glibc returns a static string that ends in a zero byte.
        let version = unsafe { std::ffi::CStr::from_ptr(libc::gnu_get_libc_version()) };
        parse_version(version.to_str().ok()?)
    }
    #[cfg(not(target_env = "gnu"))]
    None
}

/// The first two numbers of a version such as `2.36`.
pub fn parse_version(text: &str) -> Option<(u32, u32)> {
    let mut numbers = text.split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

/// Moves stdin and stdout to descriptors of their own. From then on stdin is empty, and stdout
/// joins stderr, so nothing that a plugin reads or prints can disturb the messages.
pub fn take_stdio() -> io::Result<(File, File)> {
    let take = |stream: &dyn AsFd| -> io::Result<OwnedFd> {
        Ok(rustix::io::fcntl_dupfd_cloexec(stream.as_fd(), 100)?)
    };
    let taken = (take(&io::stdin())?.into(), take(&io::stdout())?.into());
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    Ok(taken)
}

/// The request of fcntl(2) that picks the signal for a descriptor's events.
const F_SETSIG: i32 = 10;

fn fcntl(file: &impl AsRawFd, request: i32, value: i32) -> io::Result<()> {
    // SAFETY: the descriptor is open, and every request made here takes an integer.
    let done = unsafe { libc::fcntl(file.as_raw_fd(), request, value) } >= 0;
    if done { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Whether some process has this file open for writing, as far as the kernel will tell: it refuses
/// a read lease on such a file.
pub fn is_being_written(path: &std::path::Path) -> bool {
    path.is_file() && File::open(path).is_ok_and(|file| is_lease_refused(&file, libc::F_RDLCK))
}

/// Whether anyone else has this file open or mapped.
fn is_open_elsewhere(file: &File) -> bool {
    is_lease_refused(file, libc::F_WRLCK)
}

fn is_lease_refused(file: &File, kind: i32) -> bool {
    // An open that comes while the lease is held signals us, so the signal must be a harmless one.
    let leased =
        fcntl(file, F_SETSIG, libc::SIGURG).and_then(|()| fcntl(file, libc::F_SETLEASE, kind));
    let _ = fcntl(file, libc::F_SETLEASE, libc::F_UNLCK);
    leased.is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
}
