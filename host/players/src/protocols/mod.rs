//! The ways to speak to an agent: a file for each, and a line in [`Protocol`].

pub mod plugin;

use std::fmt;

use hotbout_referee::{Allowance, Seating, Trouble, View};
use hotbout_rules::{GameSpec, MoveCode};
use serde::{Deserialize, Serialize};

use crate::{Recipe, process::Process};

/// A way to speak to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Protocol {
    /// A library that is loaded in a worker.
    Plugin,
}

impl Protocol {
    /// Whether the protocol can carry a game, or why not.
    pub fn suits(self, _game: &GameSpec) -> Result<(), String> {
        Ok(())
    }

    pub(crate) fn dialect(self, recipe: &Recipe) -> Box<dyn Dialect> {
        match self {
            Protocol::Plugin => Box::new(plugin::Plugin::new(recipe)),
        }
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// The host's side of one protocol.
pub(crate) trait Dialect {
    /// Brings a new process to the point where it can start a game.
    fn greet(&mut self, process: &mut Process) -> Result<(), Trouble>;

    /// Starts a game.
    fn begin(&mut self, process: &mut Process, seating: &Seating) -> Result<(), Trouble>;

    /// Asks for a move.
    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, Trouble>;
}

/// All that a dialect may tell an agent when it must move.
pub(crate) struct Question<'a> {
    pub view: &'a View<'a>,
    pub allowance: &'a Allowance,
}
