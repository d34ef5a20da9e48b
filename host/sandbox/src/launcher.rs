//! The settings that all agents' processes share.

use std::{
    path::{Path, PathBuf},
    sync::Once,
    time::{Duration, Instant},
};

use hotbout_os::{CAN_CONFINE, Caps, confinement, files::FileId, grants, machine::this_program};
use hotbout_referee::HostError;
use serde::Deserialize;

use crate::{runtimes, stop::Stop};

/// How agents' processes are started.
#[derive(Clone, Debug)]
pub struct Launcher {
    /// The program that hosts a plugin: this one, or any other whose `main` starts with
    /// `serve_if_asked()`.
    pub worker: PathBuf,
    /// The folder in which each process gets a scratch folder.
    pub scratch: PathBuf,
    /// The CPU time that an agent may take to start, and to get ready for a game.
    pub startup_time: Duration,
    /// Whether agents are confined.
    pub sandbox: Sandbox,
    /// More files and folders that every agent may read and run.
    pub readable: Vec<PathBuf>,
    /// The folder of the Python packages that the owner has installed for agents, if there is one.
    pub packages: Option<PathBuf>,
    /// The most that one agent may hold.
    pub caps: Caps,
    /// The cores that one agent runs on. It is charged its CPU time divided by these.
    pub cores: usize,
    /// Ends all games that use this launcher or a clone of it.
    pub stop: Stop,
    /// From this moment its processes, and the threads that wait for them, give way to other work.
    pub gives_way_from: Option<Instant>,
}

impl Default for Launcher {
    fn default() -> Launcher {
        Launcher {
            worker: this_program(),
            scratch: std::env::temp_dir(),
            startup_time: Duration::from_secs(10),
            sandbox: Sandbox::default(),
            readable: Vec::new(),
            packages: None,
            caps: Caps::default(),
            cores: 1,
            stop: Stop::default(),
            gives_way_from: None,
        }
    }
}

impl Launcher {
    /// Fails if the sandbox is on and this machine cannot enforce all of it. Says once if it is off.
    pub fn check_sandbox(&self) -> Result<(), HostError> {
        static TOLD: Once = Once::new();
        if confinement::is_confined() {
            return Ok(());
        }
        if self.sandbox == Sandbox::Off {
            TOLD.call_once(|| tracing::warn!("the sandbox is off: agents can do all that you can"));
            return Ok(());
        }
        if !CAN_CONFINE {
            return Err(HostError::Order(
                "only Linux has hotbout's sandbox, so here an agent or a game could read, change \
                 and send all that you can. To run code that you trust, such as your own, put \
                 `sandbox = \"off\"` in hotbout.toml in this folder"
                    .into(),
            ));
        }
        let lacking: Vec<String> = confinement::guards()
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

    /// Whether every program may read what lies at an absolute path, going by its name alone.
    pub fn shows(&self, path: &Path) -> bool {
        let given = self.readable.iter().filter_map(|folder| std::path::absolute(folder).ok());
        let real = self.readable.iter().filter_map(|folder| folder.canonicalize().ok());
        let mut folders = given.chain(real).chain(grants::system_paths());
        self.sandbox == Sandbox::Off || folders.any(|folder| path.starts_with(folder))
    }

    /// Fails where there can be no sandbox, whatever the settings. `what` needs one, as in "a course".
    pub fn require_confinement(what: &str) -> Result<(), HostError> {
        if CAN_CONFINE {
            return Ok(());
        }
        Err(HostError::Order(format!(
            "{what} needs Linux: on this system nothing keeps one team's agent from another's files"
        )))
    }

    /// Fails if confined agents could read `path`, which need not exist yet. `what` names it in
    /// the message, as in "the arena".
    pub fn check_hidden(&self, what: &str, path: &Path) -> Result<(), HostError> {
        if self.sandbox == Sandbox::Off || confinement::is_confined() {
            return Ok(());
        }
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let Some(real) = path.ancestors().find_map(|part| part.canonicalize().ok()) else {
            return Ok(());
        };
        // Landlock knows a folder by its inode, under whichever name or mount it is reached.
        let enclosing: Vec<_> = real.ancestors().filter_map(FileId::of).collect();
        let encloses =
            |folder: &PathBuf| FileId::of(folder).is_some_and(|it| enclosing.contains(&it));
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
        let mut public = grants::system_paths().chain(runtimes::installations_around(&real));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_agents_can_read_is_refused_even_through_a_link() {
        let top = tempfile::tempdir().unwrap();
        let public = top.path().join("public");
        std::fs::create_dir(&public).unwrap();
        hotbout_os::files::link(&public, &top.path().join("link")).unwrap();
        let launcher = Launcher { readable: vec![public], ..Launcher::default() };
        let check = |path: &str| launcher.check_hidden("the arena", &top.path().join(path));

        for path in ["public", "public/not/made/yet", "link/arena", "/usr/share/arena"] {
            let message = check(path).unwrap_err().to_string();
            assert!(message.contains("which agents can read"), "{message}");
        }
        assert_eq!(check("public-not/arena"), Ok(()));
    }
}
