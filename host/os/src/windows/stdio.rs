//! This process's own standard streams.

use std::{
    fs::File,
    io::{self, Read},
    os::windows::io::{AsHandle, AsRawHandle, IntoRawHandle},
    sync::{
        LazyLock, Mutex,
        mpsc::{Receiver, RecvTimeoutError, sync_channel},
    },
    thread,
    time::Duration,
};

use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle};

/// What a thread has read from stdin, since no call waits on every kind of it with a deadline.
static INPUT: LazyLock<Mutex<Receiver<Vec<u8>>>> = LazyLock::new(|| {
    let (sender, chunks) = sync_channel(0);
    thread::spawn(move || {
        let mut chunk = [0; 4096];
        while let Ok(count @ 1..) = io::stdin().read(&mut chunk) {
            let _ = sender.send(chunk[..count].to_vec());
        }
    });
    Mutex::new(chunks)
});

/// Moves stdin and stdout to handles of their own. From then on stdin is empty, and stdout joins
/// stderr, so nothing that a plugin reads or prints can disturb the messages.
#[allow(unsafe_code)]
pub fn take_stdio() -> io::Result<(File, File)> {
    let input = io::stdin().as_handle().try_clone_to_owned()?;
    let output = io::stdout().as_handle().try_clone_to_owned()?;
    let nothing = File::open("NUL")?.into_raw_handle();
    let errors = io::stderr().as_raw_handle();
    for (stream, handle) in [(STD_INPUT_HANDLE, nothing), (STD_OUTPUT_HANDLE, errors)] {
        // SAFETY: both handles stay open for as long as the process lives.
        if unsafe { SetStdHandle(stream, handle) } == 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok((input.into(), output.into()))
}

/// Appends what comes on stdin within `wait`, and gives how many bytes that was. It gives 0 at the
/// end of the input, and none if nothing came in time.
pub fn read_input_within(wait: Duration, bytes: &mut Vec<u8>) -> Option<usize> {
    match INPUT.lock().expect("no holder panics").recv_timeout(wait) {
        Ok(chunk) => {
            bytes.extend(&chunk);
            Some(chunk.len())
        }
        Err(RecvTimeoutError::Disconnected) => Some(0),
        Err(RecvTimeoutError::Timeout) => None,
    }
}
