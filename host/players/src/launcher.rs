//! The settings that all agents' processes share.

use std::{
    path::PathBuf,
    sync::{
        Arc, Once,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use hotbout_referee::HostError;
use serde::Deserialize;

use crate::os;

/// How agents' processes are started.
#[derive(Clone, Debug)]
pub struct Launcher {
    /// The program that hosts a plugin: this one, or any other whose `main` starts with
    /// [`serve_if_asked`](crate::worker::serve_if_asked).
    pub worker: PathBuf,
    /// The folder in which each process gets a scratch folder.
    pub scratch: PathBuf,
    /// The CPU time that an agent may take to start, and to get ready for a game.
    pub startup_time: Duration,
    /// Whether agents are confined.
    pub sandbox: Sandbox,
    /// More files and folders that every agent may read and run.
    pub readable: Vec<PathBuf>,
    /// The most that one agent may hold.
    pub caps: Caps,
    /// Ends all games that use this launcher or a clone of it.
    pub stop: Stop,
}

impl Default for Launcher {
    fn default() -> Launcher {
        Launcher {
            worker: os::THIS_PROGRAM.into(),
            scratch: std::env::temp_dir(),
            startup_time: Duration::from_secs(10),
            sandbox: Sandbox::default(),
            readable: Vec::new(),
            caps: Caps::default(),
            stop: Stop::default(),
        }
    }
}

impl Launcher {
    /// Says once what this machine cannot enforce, and fails if the sandbox is required.
    pub fn check_sandbox(&self) -> Result<(), HostError> {
        static TOLD: Once = Once::new();
        let lacking: Vec<_> =
            os::sandbox::guards().into_iter().filter(|guard| !guard.enforced).collect();
        let lacking =
            lacking.iter().map(|guard| format!("{} (needs {})", guard.promise, guard.needs));
        let lacking = lacking.collect::<Vec<_>>().join("; ");
        match self.sandbox {
            Sandbox::Required if !lacking.is_empty() => {
                return Err(HostError::Order(format!(
                    "the sandbox is required, and this machine does not enforce: {lacking}"
                )));
            }
            _ if os::sandbox::is_confined() => {}
            Sandbox::Off => TOLD
                .call_once(|| tracing::warn!("the sandbox is off: agents can do all that you can")),
            _ if lacking.is_empty() => {}
            _ => TOLD.call_once(|| tracing::warn!("this machine does not enforce: {lacking}")),
        }
        Ok(())
    }
}

/// Whether agents are confined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sandbox {
    /// As far as this machine can.
    #[default]
    On,
    /// Wholly, or else nothing runs.
    Required,
    /// Not at all, for debugging. Clocks and caps still hold.
    Off,
}

/// The most that one agent may hold, over all of its processes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caps {
    /// Bytes of memory.
    pub memory: u64,
    /// Bytes in its scratch folder.
    pub scratch: u64,
    /// Threads.
    pub threads: usize,
    /// Processes.
    pub processes: usize,
}

impl Default for Caps {
    fn default() -> Caps {
        Caps { memory: 1 << 30, scratch: 64 << 20, threads: 64, processes: 16 }
    }
}

/// A flag that calls games off. Its clones are the same flag.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    raised: Arc<AtomicBool>,
    parent: Option<Arc<Stop>>,
}

impl Stop {
    /// A flag that can be raised alone, and that also counts as raised when this one is.
    pub fn child(&self) -> Stop {
        Stop { raised: Arc::default(), parent: Some(Arc::new(self.clone())) }
    }

    /// Calls the games off. They end within a few hundredths of a second.
    pub fn raise(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }

    /// Whether the games are called off.
    pub fn is_raised(&self) -> bool {
        self.raised.load(Ordering::Relaxed) || self.parent.as_ref().is_some_and(|up| up.is_raised())
    }

    /// Fails with [`HostError::Stopped`] once the flag is raised.
    pub fn check(&self) -> Result<(), HostError> {
        if self.is_raised() { Err(HostError::Stopped) } else { Ok(()) }
    }
}
