//! The process that hosts one plugin. The daemon never loads one; it starts itself again as this.

use std::{
    ffi::{OsStr, OsString},
    io::{
        BufReader, Read, Write, {self},
    },
    path::Path,
};

use hotbout_abi::{Handle, Plugin};
use hotbout_os::stdio::take_stdio;

use crate::{bundled::Bundled, frame};

/// The host's side, for whoever speaks to a plugin that is no agent.
pub mod client {
    pub use crate::protocols::plugin::{call, decode, open, receive};
}

/// The first argument of a worker. The second is a bundled name or the path of a library.
pub(crate) const FLAG: &str = "--hotbout-plugin-worker";

/// If this process was started as a worker, serves as one and exits. Call it first in `main`.
pub fn serve_if_asked(bundled: &Bundled) {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next().is_some_and(|first| first == FLAG) {
        let result = serve(&arguments.next().unwrap_or_default(), bundled);
        // The host has gone, or has closed the pipe; either way nobody is left to tell.
        std::process::exit(result.is_err().into());
    }
}

fn serve(agent: &OsString, bundled: &Bundled) -> io::Result<()> {
    let (requests, mut replies) = take_stdio()?;
    let mut requests = BufReader::new(requests);
    let mut request = Vec::new();
    let mut reply = Vec::new();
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
    let plugin = load(agent, bundled);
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

fn load(agent: &OsStr, bundled: &Bundled) -> Result<Plugin, String> {
    match agent.to_str().and_then(|name| bundled.find(name)) {
        Some(agent) => Ok((agent.table)().into()),
        None => Plugin::load(Path::new(agent)).map_err(|error| {
            // The snapshot's path means nothing to the plugin's author.
            error.to_string().replace(&format!("{}: ", agent.display()), "")
        }),
    }
}
