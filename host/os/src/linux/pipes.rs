//! Our ends of a child's standard streams, and waiting on them until a deadline.

use std::{
    io,
    mem::MaybeUninit,
    os::fd::{AsFd, OwnedFd},
    process,
    time::Duration,
};

use rustix::{
    buffer::spare_capacity,
    event::{PollFd, PollFlags, poll},
    fs::{OFlags, fcntl_setfl},
    io::{Errno, ioctl_fionread, read, write},
};

pub use crate::types::{Awaited, Readable, Stream};

/// Room for one read.
const CHUNK: usize = 16 << 10;

/// A stream that ends or fails is closed. Only a read of stdout can block.
pub struct Pipes([Option<OwnedFd>; 3]);

impl Pipes {
    pub(super) fn take_from(child: &mut process::Child) -> Pipes {
        let input = child.stdin.take().map(Into::into);
        let output = child.stdout.take().map(Into::into);
        let errors = child.stderr.take().map(Into::into);
        Pipes([input, output, errors])
    }

    pub(super) fn unblock(&self) -> io::Result<()> {
        for pipe in [self.get(Stream::Input), self.get(Stream::Errors)].into_iter().flatten() {
            fcntl_setfl(pipe, OFlags::NONBLOCK)?;
        }
        Ok(())
    }

    fn get(&self, stream: Stream) -> Option<&OwnedFd> {
        self.0[stream as usize].as_ref()
    }

    /// Whether neither side has closed a stream, as far as is known.
    #[inline]
    pub fn is_open(&self, stream: Stream) -> bool {
        self.get(stream).is_some()
    }

    /// Closes our end of a stream.
    pub fn close(&mut self, stream: Stream) {
        self.0[stream as usize] = None;
    }

    /// Writes what fits into stdin, and gives how many bytes that was.
    pub fn write(&mut self, bytes: &[u8]) -> usize {
        let Some(input) = self.get(Stream::Input) else { return 0 };
        match write(input, bytes) {
            Ok(count) => return count,
            Err(Errno::AGAIN | Errno::INTR) => {}
            Err(_) => self.close(Stream::Input),
        }
        0
    }

    /// How many bytes wait in stdin.
    pub fn unread_input(&self) -> usize {
        let count = self.get(Stream::Input).and_then(|pipe| ioctl_fionread(pipe).ok());
        count.unwrap_or(0) as usize
    }

    /// Waits for at most `time`.
    pub fn wait(&self, awaited: Awaited, time: Duration) -> io::Result<Readable> {
        let input = self.get(Stream::Input).filter(|_| awaited == Awaited::OutputOrRoom);
        let streams = [
            (self.get(Stream::Output), PollFlags::IN),
            (self.get(Stream::Errors), PollFlags::IN),
            (input, PollFlags::OUT),
        ];
        // poll(2) passes over a negative descriptor, such as this one.
        let mut polled = streams.map(|(pipe, flags)| {
            PollFd::from_borrowed_fd(pipe.map_or(rustix::fs::CWD, OwnedFd::as_fd), flags)
        });
        match poll(&mut polled, Some(&time.try_into().expect("a wait is short"))) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let [output, errors, _] = polled.map(|stream| !stream.revents().is_empty());
        Ok(Readable { output, errors })
    }

    /// Appends bytes from stdout, and gives how many. It blocks until there are some, or until the
    /// thread's [tick](super::ticker).
    pub fn read_output(&mut self, bytes: &mut Vec<u8>) -> usize {
        let Some(output) = self.get(Stream::Output) else { return 0 };
        bytes.reserve(CHUNK);
        match read(output, spare_capacity(bytes)) {
            Ok(count @ 1..) => return count,
            Err(Errno::AGAIN | Errno::INTR) => {}
            Ok(0) | Err(_) => self.close(Stream::Output),
        }
        0
    }

    /// Hands some of what waits on stderr to `take`, and says whether there was anything.
    pub fn read_errors(&mut self, take: impl FnOnce(&[u8])) -> bool {
        let Some(errors) = self.get(Stream::Errors) else { return false };
        let mut chunk = [MaybeUninit::uninit(); CHUNK];
        match read(errors, &mut chunk) {
            Ok((bytes @ [_, ..], _)) => {
                take(bytes);
                return true;
            }
            Err(Errno::AGAIN | Errno::INTR) => {}
            Ok(_) | Err(_) => self.close(Stream::Errors),
        }
        false
    }
}
