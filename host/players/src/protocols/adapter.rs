//! What the host needs of each protocol.

use std::time::Duration;

use hotbout_referee::{Allowance, FaultKind, HostError, PlayerError, SearchReport, Seating, View};
use hotbout_rules::{Game, GameSpec, MoveCode, text::quote};
use hotbout_sandbox::{Process, Scratch};

use crate::Introduction;
pub use crate::agent_options::AgentOptions;

/// The host's side of one protocol, for one game.
pub trait Adapter {
    /// Brings a new process to the point where it can start a game.
    fn greet(&mut self, _process: &mut Process) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Starts the game in a process, which may be a new one in mid-game.
    fn begin(&mut self, _process: &mut Process, _seating: &Seating) -> Result<(), PlayerError> {
        Ok(())
    }

    /// The move in a position that the protocol never puts to the agent.
    fn answer_unasked(&mut self, _question: &Question) -> Option<MoveCode> {
        None
    }

    /// Writes the files that a program of one run for each move finds when it starts.
    fn lay_out(&mut self, _scratch: &Scratch, _question: &Question) -> Result<(), HostError> {
        Ok(())
    }

    /// Waits, off the clock, for a new process that has no way to say that it is ready. Gives the
    /// CPU time that the process has spent on the question meanwhile.
    fn finish_starting(
        &mut self,
        _process: &mut Process,
        _question: &Question,
        _startup_time: Duration,
    ) -> Result<Duration, PlayerError> {
        Ok(Duration::ZERO)
    }

    /// Asks for a move.
    fn ask(&mut self, process: &mut Process, question: &Question) -> Result<MoveCode, PlayerError>;

    /// What the agent said of the search behind the move that it has just given.
    fn take_report(&mut self) -> Option<SearchReport> {
        None
    }

    /// What the agent said of itself when it was greeted, which is empty before that. None if the
    /// protocol's greeting has no place for it.
    fn introduction(&self) -> Option<Introduction> {
        None
    }
}

/// All that an adapter may tell an agent when it must move.
pub struct Question<'a> {
    pub game: &'a GameSpec,
    pub view: &'a View<'a>,
    pub allowance: &'a Allowance,
}

impl Question<'_> {
    /// The move that an agent meant by `reply`, if it is legal. The referee would refuse it too,
    /// but could quote only the game's own notation.
    pub fn accept(&self, step: MoveCode, reply: &str) -> Result<MoveCode, PlayerError> {
        if self.view.is_legal(step) {
            Ok(step)
        } else {
            Err(FaultKind::illegal_move(&quote(reply)))
        }
    }

    /// The move of a reply in the game's notation.
    pub fn read_move(&self, reply: &str) -> Result<MoveCode, PlayerError> {
        self.accept(self.view.parse_move(reply)?, reply)
    }

    /// The position, for a protocol that is made for one game with nothing hidden.
    pub fn position<G: Game>(&self) -> Result<G, HostError> {
        self.game.typed(&self.view.text()).map_err(|error| HostError::Order(error.0))
    }
}
