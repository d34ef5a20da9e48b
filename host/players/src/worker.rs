//! The process that hosts one plugin. The daemon never loads one; it starts itself again as this.

use std::{
    ffi::{OsStr, OsString},
    io::{self, BufReader, Read, Write},
    path::Path,
};

use hotbout_abi::{Handle, Plugin};

use crate::{bundled, os};

/// The first argument of a worker. The second is a bundled name or the path of a library.
pub(crate) const FLAG: &str = "--hotbout-plugin-worker";

/// If this process was started as a worker, serves as one and exits. Call it first in `main`.
pub fn serve_if_asked() {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next().is_some_and(|first| first == FLAG) {
        let result = serve(&arguments.next().unwrap_or_default());
        // The host has gone, or has closed the pipe; either way nobody is left to tell.
        std::process::exit(result.is_err().into());
    }
}

fn serve(agent: &OsString) -> io::Result<()> {
    let (requests, mut replies) = os::take_stdio()?;
    let (mut requests, mut request, mut reply) = (BufReader::new(requests), Vec::new(), Vec::new());
    let mut answer = |work: &mut dyn FnMut(&mut Vec<u8>) -> Result<(), String>| {
        frame::start(&mut reply);
        let kind = work(&mut reply).map_or_else(
            |cause| {
                frame::start(&mut reply);
                reply.extend(cause.bytes().take(4096));
                frame::FAILED
            },
            |()| frame::DONE,
        );
        replies.write_all(frame::finish(&mut reply, kind))
    };
    let plugin = load(agent);
    answer(&mut |reply| plugin.clone().map(|plugin| reply.extend(plugin.describe())))?;
    let plugin = plugin.map_err(io::Error::other)?;
    let mut session: Option<Handle> = None;
    loop {
        let mut head = [0; frame::HEAD];
        requests.read_exact(&mut head)?;
        let (kind, length) = frame::parse_head(&head).ok_or(io::ErrorKind::InvalidData)?;
        request.resize(length, 0);
        requests.read_exact(&mut request)?;
        answer(&mut |reply| match (kind, &session) {
            (frame::CALL, Some(handle)) => plugin.call(handle, &request, reply),
            _ => {
                session.take().into_iter().for_each(|handle| plugin.close(handle));
                plugin.open(&request).map(|handle| session = Some(handle))
            }
        })?;
    }
}

fn load(agent: &OsStr) -> Result<Plugin, String> {
    match agent.to_str().and_then(bundled::find) {
        Some(bundled) => Ok((bundled.table)().into()),
        None => Plugin::load(Path::new(agent)).map_err(|error| {
            // The snapshot's path means nothing to the plugin's author.
            error.to_string().replace(&format!("{}: ", agent.display()), "")
        }),
    }
}

/// A message between host and worker: a kind, a length in four bytes, and that many more.
pub(crate) mod frame {
    use hotbout_abi::messages::MAX_MESSAGE;

    pub const HEAD: usize = 5;
    /// Ends the session, if there is one, and starts another.
    pub const OPEN: u8 = b'o';
    pub const CALL: u8 = b'c';
    /// A good answer. The first, unasked, is the plugin's description.
    pub const DONE: u8 = b'+';
    /// An error, as text.
    pub const FAILED: u8 = b'-';

    pub fn start(bytes: &mut Vec<u8>) {
        bytes.resize(HEAD, 0);
    }

    pub fn finish(bytes: &mut [u8], kind: u8) -> &[u8] {
        let length = (bytes.len() - HEAD) as u32;
        bytes[0] = kind;
        bytes[1..HEAD].copy_from_slice(&length.to_le_bytes());
        bytes
    }

    pub fn parse_head(head: &[u8]) -> Option<(u8, usize)> {
        let (&kind, length) = head.split_first()?;
        let length = u32::from_le_bytes(length.try_into().ok()?) as usize;
        ([OPEN, CALL, DONE, FAILED].contains(&kind) && length <= MAX_MESSAGE)
            .then_some((kind, length))
    }
}
