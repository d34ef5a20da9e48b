//! Answers to calls on sockets. An agent's processes may reach each other through a Unix socket in
//! their own folder, as Python's `multiprocessing` does, and nothing else.

use std::{
    ffi::OsStr,
    os::{fd::OwnedFd, unix::ffi::OsStrExt},
};

use rustix::{
    fs::OFlags,
    io::{Errno, Result},
    net::{
        SocketAddrUnix, {self},
    },
    process::{PidfdFlags, PidfdGetfdFlags, pidfd_getfd, pidfd_open},
};

use super::{
    Agent,
    listener::{Call, Reply},
    paths::{GivenPath, path_of},
};
use crate::linux::usage::process_of;

impl Agent {
    /// Landlock bounds where a socket gets a path. One with no path can neither listen nor connect.
    pub(super) fn bind(&self, call: &Call) -> Result<Reply> {
        self.change("making", &self.socket_path(call)?)
    }

    pub(super) fn listen(&self, call: &Call) -> Result<Reply> {
        let socket = socket_of(call)?;
        let address = SocketAddrUnix::try_from(net::getsockname(&socket)?)?;
        address.path().ok_or(Errno::ACCESS)?;
        net::listen(&socket, call.integer(1)).map(|()| Reply::Done)
    }

    pub(super) fn connect(&self, call: &Call) -> Result<Reply> {
        let path = self.socket_path(call)?;
        let peer = path.open(OFlags::empty())?;
        if !self.bounds.is_own_file(&peer.real) {
            self.shared.denials().note_path("connecting to", &path.text);
            return Err(Errno::ACCESS);
        }
        let address = SocketAddrUnix::new(path_of(&peer.descriptor))?;
        net::connect(socket_of(call)?, &address).map(|()| Reply::Done)
    }

    /// The path in the `sockaddr_un` that is a call's second argument.
    fn socket_path(&self, call: &Call) -> Result<GivenPath> {
        let length = (call.integer(2) as usize).min(size_of::<libc::sockaddr_un>());
        let address = call.read(call.arguments[1], length)?;
        let after_family = address.get(size_of::<libc::sa_family_t>()..).unwrap_or_default();
        let path = after_family.split(|&byte| byte == 0).next().unwrap_or_default();
        if path.is_empty() {
            self.shared.denials().note("using an abstract socket".into());
            return Err(Errno::ACCESS);
        }
        Ok(GivenPath::new(call, libc::AT_FDCWD, OsStr::from_bytes(path).into()))
    }
}

/// The socket that is a call's first argument.
fn socket_of(call: &Call) -> Result<OwnedFd> {
    let process = pidfd_open(process_of(call.thread).ok_or(Errno::SRCH)?, PidfdFlags::empty())?;
    call.check_waiting()?;
    pidfd_getfd(process, call.integer(0), PidfdGetfdFlags::empty())
}
