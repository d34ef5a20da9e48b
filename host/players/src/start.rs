//! From a build to a confined process.

use std::{path::PathBuf, sync::Arc};

use hotbout_referee::HostError;
use hotbout_sandbox::{Launch, Launcher, Process, Role, Scratch};

use crate::{build::Build, protocols::Protocol, worker};

impl Build {
    /// A bundled agent has no files.
    fn own_files(&self) -> Option<PathBuf> {
        self.recipe.bundled.is_none().then(|| self.files())
    }

    /// A new working folder for the build's processes.
    pub fn new_scratch(&self, launcher: &Launcher) -> Result<Arc<Scratch>, HostError> {
        Scratch::new(self.own_files().as_deref(), launcher)
    }

    /// Starts the agent, as its recipe says.
    pub fn start(&self, scratch: &Arc<Scratch>, launcher: &Launcher) -> Result<Process, HostError> {
        let recipe = &self.recipe;
        let files = self.own_files();
        let mut launcher = launcher.clone();
        launcher.readable.extend_from_slice(&self.readable);
        let launcher = &launcher;
        let launch = Launch { files: files.as_deref(), scratch, launcher };
        let started = if recipe.protocol == Protocol::Plugin {
            let mut arguments = vec![worker::FLAG.to_owned()];
            arguments.extend(recipe.bundled.iter().chain(&recipe.command).cloned());
            launch.worker(&arguments)
        } else {
            let command = recipe.protocol.command(&recipe.command, scratch, launcher)?;
            launch.program(&command, Role::Program)
        };
        started.map_err(|error| self.own_failure(error))
    }
}
