//! A running `hotbout --json serve`, and its events.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, channel},
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::NamedTempFile;

/// It is killed when dropped.
pub struct Daemon {
    child: Child,
    events: Receiver<Value>,
    log: NamedTempFile,
}

impl Daemon {
    /// Starts a command that prints events as lines of JSON.
    pub fn start(mut command: Command) -> Daemon {
        let log = NamedTempFile::new().expect("a temporary file");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log.reopen().expect("it opens"));
        let mut child = command.spawn().expect("the daemon starts");
        let lines = BufReader::new(child.stdout.take().expect("a pipe")).lines();
        let (sender, events) = channel();
        std::thread::spawn(move || {
            lines
                .map_while(|line| serde_json::from_str(&line.ok()?).ok())
                .try_for_each(|event| sender.send(event))
        });
        Daemon { child, events, log }
    }

    /// The next event that `wanted` picks.
    #[track_caller]
    pub fn wait(&self, what: &str, mut wanted: impl FnMut(&Value) -> bool) -> Value {
        let deadline = Instant::now() + Duration::from_secs(300);
        loop {
            match self.events.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(event) if wanted(&event) => return event,
                Ok(_) => {}
                Err(error) => panic!("no {what} ({error}); the daemon said:\n{}", self.log()),
            }
        }
    }

    /// The next event of a kind.
    #[track_caller]
    pub fn event(&self, kind: &str) -> Value {
        self.wait(kind, |event| event["event"] == kind)
    }

    /// The next event about an agent's file, which must be of this kind.
    #[track_caller]
    pub fn news(&self, agent: &str, kind: &str) -> Value {
        let about_file = |event: &Value| {
            ["accepted", "rejected", "retired"].iter().any(|kind| event["event"] == *kind)
        };
        let event = self.wait(kind, |event| event["agent"] == agent && about_file(event));
        assert_eq!(event["event"], kind, "{event}\n{}", self.log());
        event
    }

    /// The reason for the agent's next rejection.
    #[track_caller]
    pub fn rejection(&self, agent: &str) -> String {
        self.news(agent, "rejected")["reason"].as_str().expect("a reason is text").into()
    }

    /// The events that have come and have not been looked at.
    pub fn backlog(&self) -> Vec<Value> {
        self.events.try_iter().collect()
    }

    /// What it has printed on stderr.
    pub fn log(&self) -> String {
        fs::read_to_string(self.log.path()).expect("the log is text")
    }

    /// Its process id.
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// A figure from `/proc/PID/status`, such as `VmRSS` in KiB.
    pub fn figure(&self, name: &str) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid())).expect("it runs");
        let value = status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'));
        value.and_then(|value| value.split_whitespace().next()?.parse().ok()).expect("a figure")
    }

    /// Sends a signal, and gives the exit status once it has ended; -1 if the signal ended it.
    pub fn end(&mut self, signal: Signal) -> i32 {
        kill_process(Pid::from_child(&self.child), signal).expect("it runs");
        let status =
            crate::wait_for("the daemon to end", || self.child.try_wait().expect("it is ours"));
        status.code().unwrap_or(-1)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
