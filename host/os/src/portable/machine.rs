//! Facts about this machine and this process.

use std::{io, net::TcpListener, path::PathBuf, time::Duration};

/// The running program.
pub fn this_program() -> PathBuf {
    std::env::current_exe().unwrap_or_else(|_| "hotbout".into())
}

/// The version of this machine's glibc, which is not known.
pub fn glibc_version() -> Option<&'static str> {
    None
}

/// The machine's own name.
pub fn host_name() -> String {
    sysinfo::System::host_name().unwrap_or_else(|| "localhost".into())
}

/// The id of the user with this login, which is not known.
pub fn user_id(_login: &str) -> Option<u32> {
    None
}

/// How many files and connections this process may have open: the least that is usual, on macOS.
pub fn descriptor_limit() -> u64 {
    256
}

/// Does nothing: the system's own time limit ends a stalled connection.
pub fn drop_stalled_peers(_listener: &TcpListener, _patience: Duration) -> io::Result<()> {
    Ok(())
}
