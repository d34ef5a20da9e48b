//! The `on_verdict` command.

use std::{
    io::{
        Write, {self},
    },
    path::{Path, PathBuf},
    process::Stdio,
    thread::{
        JoinHandle, {self},
    },
    time::{Duration, Instant},
};

use crossbeam_channel::{Sender, unbounded};
use hotbout_os::commands::{kill_group, shell};

use crate::Event;

/// How long the command may take over one verdict.
const PATIENCE: Duration = Duration::from_secs(30);

/// A thread that runs the command for one verdict after another, so that play never waits for it.
/// Dropping it waits for those that are left.
pub struct Hook {
    calls: Option<Sender<(String, String)>>,
    thread: Option<JoinHandle<()>>,
}

impl Hook {
    pub fn start(arena: PathBuf) -> Hook {
        let (calls, inbox) = unbounded::<(String, String)>();
        let thread = thread::spawn(move || {
            for (command, input) in inbox {
                if let Err(error) = run(&command, &input, &arena) {
                    tracing::warn!("on_verdict failed: {error}");
                }
            }
        });
        Hook { calls: Some(calls), thread: Some(thread) }
    }

    pub fn call(&self, command: &str, verdict: &Event) {
        let input = serde_json::to_string(verdict).expect("an event is plain data") + "\n";
        let _ = self.calls.as_ref().map(|calls| calls.send((command.into(), input)));
    }
}

impl Drop for Hook {
    fn drop(&mut self) {
        self.calls = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// The verdict goes by stdin alone, so no agent's name is ever part of a command.
fn run(command: &str, input: &str, arena: &Path) -> io::Result<()> {
    let mut child =
        shell(command).current_dir(arena).stdin(Stdio::piped()).stdout(io::stderr()).spawn()?;
    // It fits the pipe, and a command need not read it.
    let _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(()),
            Some(status) => return Err(io::Error::other(status.to_string())),
            None => thread::sleep(Duration::from_millis(10)),
        }
    }
    kill_group(&child)?;
    child.wait()?;
    Err(io::Error::other(format!("it was killed after {} s", PATIENCE.as_secs())))
}
