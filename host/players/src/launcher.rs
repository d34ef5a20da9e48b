//! The settings that all agents' processes share.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Once,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use hotbout_referee::HostError;
use serde::Deserialize;

use crate::{os, runtimes};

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
    /// From this moment its processes, and the threads that wait for them, give way to other work.
    pub gives_way_from: Option<Instant>,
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
            gives_way_from: None,
        }
    }
}

impl Launcher {
    /// Fails if the sandbox is on and this machine cannot enforce all of it. Says once if it is off.
    pub fn check_sandbox(&self) -> Result<(), HostError> {
        static TOLD: Once = Once::new();
        if os::sandbox::is_confined() {
            return Ok(());
        }
        if self.sandbox == Sandbox::Off {
            TOLD.call_once(|| tracing::warn!("the sandbox is off: agents can do all that you can"));
            return Ok(());
        }
        let lacking: Vec<String> = os::sandbox::guards()
            .into_iter()
            .filter(|guard| !guard.enforced)
            .map(|guard| format!("{} (needs {})", guard.promise, guard.needs))
            .collect();
        if lacking.is_empty() {
            return Ok(());
        }
        Err(HostError::Order(format!(
            "the sandbox is required, and this machine does not enforce: {}. To run agents that \
             you trust with no sandbox, put `sandbox = \"off\"` in hotbout.toml",
            lacking.join("; ")
        )))
    }

    /// Fails if confined agents could read `path`, which need not exist yet. `what` names it in
    /// the message, as in "the arena".
    pub fn check_hidden(&self, what: &str, path: &Path) -> Result<(), HostError> {
        if self.sandbox == Sandbox::Off || os::sandbox::is_confined() {
            return Ok(());
        }
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let Some(real) = path.ancestors().find_map(|part| part.canonicalize().ok()) else {
            return Ok(());
        };
        // Landlock knows a folder by its inode, under whichever name or mount it is reached.
        let inode = |path: &Path| path.metadata().ok().map(|found| os::usage::inode(&found));
        let enclosing: Vec<_> = real.ancestors().filter_map(inode).collect();
        let encloses = |folder: &PathBuf| inode(folder).is_some_and(|it| enclosing.contains(&it));
        let refuse = |folder: &Path, advice: &str| {
            Err(HostError::Order(format!(
                "{what} at {} lies within {}, which agents can read; {advice}",
                path.display(),
                folder.display()
            )))
        };
        if let Some(folder) = self.readable.iter().find(|folder| encloses(folder)) {
            return refuse(folder, "move it, or name a narrower folder in `sandbox_read`");
        }
        let mut public = os::sandbox::system_paths().chain(runtimes::installations_around(&real));
        match public.find(encloses) {
            Some(folder) => refuse(&folder, "move it elsewhere, such as your home folder or /srv"),
            None => Ok(()),
        }
    }
}

/// Whether agents are confined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sandbox {
    /// Wholly, or else nothing runs.
    #[default]
    On,
    /// The same, and in a cluster no worker whose own sandbox is off gets a game.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_agents_can_read_is_refused_even_through_a_link() {
        let top = tempfile::tempdir().unwrap();
        let public = top.path().join("public");
        std::fs::create_dir(&public).unwrap();
        std::os::unix::fs::symlink(&public, top.path().join("link")).unwrap();
        let launcher = Launcher { readable: vec![public], ..Launcher::default() };
        let check = |path: &str| launcher.check_hidden("the arena", &top.path().join(path));

        for path in ["public", "public/not/made/yet", "link/arena", "/usr/share/arena"] {
            let message = check(path).unwrap_err().to_string();
            assert!(message.contains("which agents can read"), "{message}");
        }
        assert_eq!(check("public-not/arena"), Ok(()));
    }
}
