//! Facts about this machine and this process.

use std::{net::TcpListener, path::PathBuf, time::Duration};

use rustix::process::{Resource, getrlimit};

/// The running program, even after a rebuild has replaced its file.
pub fn this_program() -> PathBuf {
    "/proc/self/exe".into()
}

/// The version of this machine's glibc, if that is its C library.
pub fn glibc_version() -> Option<&'static str> {
    #[cfg(target_env = "gnu")]
    {
        // SAFETY: glibc returns a static string that ends in a zero byte.
        let version = unsafe { std::ffi::CStr::from_ptr(libc::gnu_get_libc_version()) };
        version.to_str().ok()
    }
    #[cfg(not(target_env = "gnu"))]
    None
}

/// The machine's own name.
pub fn host_name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}

/// The id of the user with this login.
pub fn user_id(login: &str) -> Option<u32> {
    uzers::get_user_by_name(login).map(|user| user.uid())
}

/// How many files and connections this process may have open.
pub fn descriptor_limit() -> u64 {
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

/// Ends each connection that a listener accepts once its peer has taken no data for this long.
pub fn drop_stalled_peers(listener: &TcpListener, patience: Duration) -> std::io::Result<()> {
    // tcp(7): the sockets that accept(2) returns inherit this option.
    Ok(rustix::net::sockopt::set_tcp_user_timeout(listener, patience.as_millis() as u32)?)
}
