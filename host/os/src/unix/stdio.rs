//! This process's own standard streams.

use std::{
    fs::File,
    io,
    os::fd::{AsFd, OwnedFd},
    time::Duration,
};

use rustix::{
    buffer::spare_capacity,
    event::{PollFd, PollFlags, poll},
};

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

/// Appends what comes on stdin within `wait`, and gives how many bytes that was. It gives 0 at the
/// end of the input, and none if nothing came in time.
pub fn read_input_within(wait: Duration, bytes: &mut Vec<u8>) -> Option<usize> {
    let stdin = io::stdin();
    let timeout = wait.try_into().expect("the wait is short");
    if poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&timeout)) != Ok(1) {
        return None;
    }
    bytes.reserve(4096);
    Some(rustix::io::read(&stdin, spare_capacity(bytes)).unwrap_or(0))
}
