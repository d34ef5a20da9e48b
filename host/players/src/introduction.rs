//! What an agent says of itself: its name, and the options that it has.

use hotbout_abi::DeclaredOption;
use hotbout_os::cores::Core;
use hotbout_referee::{HostError, PlayerError, Seating, Terms};
use hotbout_rules::{GameSpec, Seat};
use hotbout_sandbox::Launcher;
use serde::{Deserialize, Serialize};

use crate::{
    Build, Protocol, Refusal,
    agent_options::{self, AgentOptions},
    protocols::{CHESS960, plugin::Plugin},
};

/// What an agent says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Introduction {
    /// Its own name, such as an engine's `id name`.
    pub name: Option<String>,
    /// The options that it declares. An agent that declares none is sent any.
    pub options: Vec<DeclaredOption>,
}

impl Build {
    /// The options that the agent declares. A plugin's may differ from game to game.
    pub fn declared_options(
        &self,
        game: Option<&GameSpec>,
        launcher: &Launcher,
    ) -> Result<Vec<DeclaredOption>, HostError> {
        let introduction = match (&self.recipe.introduction, self.recipe.protocol) {
            (_, Protocol::Plugin) => {
                let Some(game) = game else { return Ok(Vec::new()) };
                return unless_faulty(Core::lend(|| self.ask_plugin(game, launcher)));
            }
            (Some(stored), _) => Some(stored.clone()),
            (None, _) => self.hear_introduction(launcher)?,
        };
        Ok(introduction.unwrap_or_default().options)
    }

    /// The given options as the agent spells them, or why it cannot take them.
    pub fn check_options(
        &self,
        given: &AgentOptions,
        game: Option<&GameSpec>,
        launcher: &Launcher,
    ) -> Result<AgentOptions, Refusal> {
        if given.is_empty() {
            return Ok(AgentOptions::new());
        }
        let declared = self.declared_options(game, launcher)?;
        let unfit = |cause| Refusal::Unfit(String::from(cause));
        let checked = agent_options::check(given, &declared).map_err(unfit)?;
        self.recipe.protocol.adapter(&checked).map_err(unfit)?;
        let protocol = self.recipe.protocol;
        if let (Some(game), Some(given), Protocol::Uci) = (game, checked.get(CHESS960), protocol)
            && *given != protocol.needs_chess960(game).to_string()
        {
            let cause = format!("{CHESS960} is set by the game: Chess960 is chess:variant=960");
            return Err(Refusal::Unfit(cause));
        }
        Ok(checked)
    }

    /// Starts an engine and greets it. None if its protocol has no introduction, or it fails.
    pub(crate) fn hear_introduction(
        &self,
        launcher: &Launcher,
    ) -> Result<Option<Introduction>, HostError> {
        let open = || self.recipe.protocol.adapter(&AgentOptions::new()).ok();
        if open().and_then(|adapter| adapter.introduction()).is_none() {
            return Ok(None);
        }
        unless_faulty(Core::lend(|| {
            let Some(mut adapter) = open() else { return Ok(None) };
            let mut process = self.start(&self.new_scratch(launcher)?, launcher)?;
            process.timed(launcher.startup_time, |process| adapter.greet(process))?;
            Ok(adapter.introduction())
        }))
    }

    fn ask_plugin(
        &self,
        game: &GameSpec,
        launcher: &Launcher,
    ) -> Result<Vec<DeclaredOption>, PlayerError> {
        let seating = Seating::new(game, Seat(0), 0, Terms::new(game.default_limit()));
        let mut process = self.start(&self.new_scratch(launcher)?, launcher)?;
        let ask = |process: &mut _| Plugin::declared_options(process, &seating);
        Ok(process.timed(launcher.startup_time, ask)?.0)
    }
}

/// An agent that fails here fails again as its game begins, where the fault is shown with its log.
fn unless_faulty<T: Default>(answer: Result<T, PlayerError>) -> Result<T, HostError> {
    match answer {
        Ok(answer) => Ok(answer),
        Err(PlayerError::Agent(_)) => Ok(T::default()),
        Err(PlayerError::Host(error)) => Err(error),
    }
}
