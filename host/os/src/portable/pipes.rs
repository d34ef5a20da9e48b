//! Our ends of a child's standard streams, and waiting on them until a deadline. A thread serves
//! each, since the standard library can only block on a pipe.

use std::{
    io::{self, Read, Write},
    process,
    sync::{Arc, Condvar, Mutex, MutexGuard},
    thread,
    time::Duration,
};

pub use crate::types::{Awaited, Readable, Stream};

/// A buffer takes no more once it has this many bytes, so that its writer waits as at a full pipe.
const CAPACITY: usize = 16 << 10;

/// The bytes on their way through one stream.
#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    /// Whether either side has closed the stream.
    has_ended: bool,
}

impl Buffer {
    fn is_readable(&self) -> bool {
        self.has_ended || !self.bytes.is_empty()
    }

    fn is_writable(&self) -> bool {
        self.has_ended || self.bytes.len() < CAPACITY
    }
}

#[derive(Default)]
struct Buffers {
    each: Mutex<[Buffer; 3]>,
    changed: Condvar,
}

impl Buffers {
    fn lock(&self) -> MutexGuard<'_, [Buffer; 3]> {
        self.each.lock().expect("no holder panics")
    }

    /// Waits until a stream's buffer is ready, and then changes it.
    fn change<T>(
        &self,
        stream: Stream,
        is_ready: fn(&Buffer) -> bool,
        change: impl FnOnce(&mut Buffer) -> T,
    ) -> T {
        let waited = self.changed.wait_while(self.lock(), |each| !is_ready(&each[stream as usize]));
        let result = change(&mut waited.expect("no holder panics")[stream as usize]);
        self.changed.notify_all();
        result
    }

    fn end(&self, stream: Stream) {
        self.change(stream, |_| true, |buffer| buffer.has_ended = true);
    }

    /// Waits for bytes, and takes them all. There are none at the end of the stream.
    fn take(&self, stream: Stream) -> Vec<u8> {
        self.change(stream, Buffer::is_readable, |buffer| std::mem::take(&mut buffer.bytes))
    }

    fn fill_from(&self, stream: Stream, mut pipe: impl Read) {
        let mut chunk = vec![0; CAPACITY];
        while let Ok(count @ 1..) = pipe.read(&mut chunk) {
            let add = |buffer: &mut Buffer| {
                buffer.bytes.extend(&chunk[..count]);
                buffer.has_ended
            };
            if self.change(stream, Buffer::is_writable, add) {
                break;
            }
        }
        self.end(stream);
    }

    fn drain_into(&self, mut pipe: impl Write) {
        loop {
            let bytes = self.take(Stream::Input);
            if bytes.is_empty() || pipe.write_all(&bytes).is_err() {
                return self.end(Stream::Input);
            }
        }
    }
}

/// A stream that ends or fails is closed. Only a read of stdout can block.
pub struct Pipes {
    buffers: Arc<Buffers>,
    open: [bool; 3],
}

impl Pipes {
    pub(super) fn take_from(child: &mut process::Child) -> Pipes {
        let buffers = Arc::<Buffers>::default();
        let input = child.stdin.take().expect("it is a pipe");
        let output = child.stdout.take().expect("it is a pipe");
        let errors = child.stderr.take().expect("it is a pipe");
        let [first, second, third] = [(); 3].map(|()| buffers.clone());
        thread::spawn(move || first.drain_into(input));
        thread::spawn(move || second.fill_from(Stream::Output, output));
        thread::spawn(move || third.fill_from(Stream::Errors, errors));
        Pipes { buffers, open: [true; 3] }
    }

    /// Whether neither side has closed a stream, as far as is known.
    pub fn is_open(&self, stream: Stream) -> bool {
        self.open[stream as usize]
    }

    /// Closes our end of a stream.
    pub fn close(&mut self, stream: Stream) {
        self.open[stream as usize] = false;
        self.buffers.end(stream);
    }

    /// Writes what fits into stdin, and gives how many bytes that was.
    pub fn write(&mut self, bytes: &[u8]) -> usize {
        let add = |buffer: &mut Buffer| {
            let count = bytes.len().min(CAPACITY - buffer.bytes.len());
            buffer.bytes.extend(&bytes[..count]);
            (!buffer.has_ended).then_some(count)
        };
        let written = self.buffers.change(Stream::Input, |_| true, add);
        self.open[Stream::Input as usize] = written.is_some();
        written.unwrap_or(0)
    }

    /// How many bytes are known to wait in stdin: none, since its pipe does not tell.
    pub fn unread_input(&self) -> usize {
        0
    }

    /// Waits for at most `time`.
    pub fn wait(&self, awaited: Awaited, time: Duration) -> io::Result<Readable> {
        let readable = |[_, output, errors]: &[Buffer; 3]| Readable {
            output: self.is_open(Stream::Output) && output.is_readable(),
            errors: self.is_open(Stream::Errors) && errors.is_readable(),
        };
        let goes_on = |each: &mut [Buffer; 3]| {
            let Readable { output, errors } = readable(each);
            let has_room = awaited == Awaited::OutputOrRoom && each[0].is_writable();
            !(output || errors || has_room)
        };
        let waited = self.buffers.changed.wait_timeout_while(self.buffers.lock(), time, goes_on);
        Ok(readable(&waited.expect("no holder panics").0))
    }

    /// Appends bytes from stdout, and gives how many. It blocks until there are some.
    pub fn read_output(&mut self, bytes: &mut Vec<u8>) -> usize {
        let chunk = self.read(Stream::Output);
        bytes.extend(&chunk);
        chunk.len()
    }

    /// Hands what waits on stderr to `take`, and says whether there was anything.
    pub fn read_errors(&mut self, take: impl FnOnce(&[u8])) -> bool {
        // An agent's last words are still on their way when its stdout is seen to end.
        let patience = if self.is_open(Stream::Output) { Duration::ZERO } else { crate::TICK };
        let is_empty = |each: &mut [Buffer; 3]| !each[Stream::Errors as usize].is_readable();
        let buffers = &self.buffers;
        let waited = buffers.changed.wait_timeout_while(buffers.lock(), patience, is_empty);
        if waited.map(|(_, wait)| wait.timed_out()).expect("no holder panics") {
            return false;
        }
        let chunk = self.read(Stream::Errors);
        take(&chunk);
        !chunk.is_empty()
    }

    fn read(&mut self, stream: Stream) -> Vec<u8> {
        let chunk = if self.is_open(stream) { self.buffers.take(stream) } else { Vec::new() };
        self.open[stream as usize] = !chunk.is_empty();
        chunk
    }
}

impl Drop for Pipes {
    fn drop(&mut self) {
        for stream in [Stream::Input, Stream::Output, Stream::Errors] {
            self.close(stream);
        }
    }
}
