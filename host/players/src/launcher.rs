//! The settings that all agents' processes share.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use hotbout_referee::HostError;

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
    /// Ends all games that use this launcher or a clone of it.
    pub stop: Stop,
}

impl Default for Launcher {
    fn default() -> Launcher {
        Launcher {
            worker: os::THIS_PROGRAM.into(),
            scratch: std::env::temp_dir(),
            startup_time: Duration::from_secs(10),
            stop: Stop::default(),
        }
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
