//! The requests of fcntl(2) that no crate wraps: signals for events, and leases.

use std::{fs::File, io, os::fd::AsRawFd};

/// The request of fcntl(2) that picks the signal for a descriptor's events.
pub const F_SETSIG: i32 = 10;

pub fn fcntl(file: &impl AsRawFd, request: i32, value: i32) -> io::Result<()> {
    // SAFETY: the descriptor is open, and every request made here takes an integer.
    let done = unsafe { libc::fcntl(file.as_raw_fd(), request, value) } >= 0;
    if done { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Whether anyone else has this file open or mapped.
pub fn is_open_elsewhere(file: &File) -> bool {
    is_lease_refused(file, libc::F_WRLCK)
}

pub fn is_lease_refused(file: &File, kind: i32) -> bool {
    // An open that comes while the lease is held signals us, so the signal must be a harmless one.
    let leased =
        fcntl(file, F_SETSIG, libc::SIGURG).and_then(|()| fcntl(file, libc::F_SETLEASE, kind));
    let _ = fcntl(file, libc::F_SETLEASE, libc::F_UNLCK);
    leased.is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
}
