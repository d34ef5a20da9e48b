//! Running agents outside the daemon.

use std::{sync::mpsc, thread, time::Duration};

use anyhow::Result;
use hotbout_arena::Arena;
use hotbout_players::{Builds, Named};
use hotbout_rules::GameSpec;
use hotbout_runner::{CommandPipeline, LocalRunner, Priority};
use hotbout_sandbox::Launcher;

use super::lab::LabFlags;

/// What a command needs to find agents and to have them play.
pub struct AgentHost {
    pub launcher: Launcher,
    pub builds: Builds,
    pub arena: Arena,
    lab: LabFlags,
}

impl AgentHost {
    pub fn new(arena: Arena) -> Result<AgentHost> {
        let launcher = arena.launcher()?;
        let builds = arena.builds().with_temporary()?;
        Ok(AgentHost { launcher, builds, arena, lab: LabFlags::default() })
    }

    /// Has the pipeline's games played by a lab's workers, if the flags name a server.
    pub fn in_lab(self, lab: &LabFlags) -> AgentHost {
        AgentHost { lab: lab.clone(), ..self }
    }

    pub fn agent(&self, given: &str) -> Result<Named> {
        Ok(self.arena.find_agent(given, &self.builds, &self.launcher)?)
    }

    /// The agent of this name, to play a game.
    pub fn player(&self, given: &str, game: &GameSpec) -> Result<Named> {
        let builds = self.builds.for_games(std::slice::from_ref(game));
        Ok(self.arena.find_agent(given, &builds, &self.launcher)?)
    }

    /// The runner of every command that plays games of its own.
    pub fn pipeline(&self, jobs: usize) -> Result<CommandPipeline> {
        let runner = match self.lab.runner(&self.builds, &self.launcher)? {
            Some(lab) => lab,
            None => Box::new(LocalRunner::new(
                self.builds.clone(),
                &self.launcher,
                jobs,
                Priority::Usual,
            )),
        };
        Ok(CommandPipeline::new(runner))
    }

    /// Calls the games off after a time, unless the value returned has been dropped.
    pub fn stop_after(&self, time: Duration) -> impl Sized + use<> {
        let (keeper, kept) = mpsc::channel::<()>();
        let stop = self.launcher.stop.clone();
        thread::spawn(move || {
            if kept.recv_timeout(time) == Err(mpsc::RecvTimeoutError::Timeout) {
                stop.raise();
            }
        });
        keeper
    }
}
