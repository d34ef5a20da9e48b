//! A request for one game.

use std::time::Duration;

use hotbout_rules::{GameSpec, Limit, NotationError, Position, Rng};
use serde::{Deserialize, Serialize};

use crate::BuildId;

/// A run of games among the same entrants for one purpose.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Series {
    /// The issuer's number for the game and its limit.
    pub contest: u32,
    /// Why the games are played, such as `league`.
    pub purpose: String,
    /// The issuer's number for each member. There are as many members as seats.
    pub lineup: Vec<u32>,
}

impl Series {
    /// The issuer's number for whoever takes each seat, given each seat's index in the lineup.
    pub fn entrants(&self, members: &[u8]) -> Vec<u32> {
        members.iter().map(|&member| self.lineup[usize::from(member)]).collect()
    }
}

/// What makes a game one game, however often it is played or delivered.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Identity {
    /// The series.
    pub series: Series,
    /// The game's index in the series, from 0.
    pub round: u32,
}

/// The conditions of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// The limit that each seat is told.
    pub limit: Limit,
    /// How far a seat may overrun: on each move of a time per move, or once in all on a clock.
    pub margin: Duration,
    /// If false, each move gets a fresh process.
    pub memory_between_moves: bool,
}

impl Terms {
    /// The usual terms for a limit.
    pub fn new(limit: Limit) -> Terms {
        Terms { limit, margin: Duration::from_millis(25), memory_between_moves: true }
    }
}

/// All that a runner needs to play one game, on this machine or another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    /// Which game this is.
    pub identity: Identity,
    /// The game and its options.
    pub game: GameSpec,
    /// The first position, if not the game's own.
    pub start: Option<String>,
    /// The source of the layout, the dice and each seat's seed.
    pub seed: u64,
    /// The conditions of play.
    pub terms: Terms,
    /// For each seat, the index of its member in the series' lineup.
    pub members: Vec<u8>,
    /// For each seat, the build that plays.
    pub builds: Vec<BuildId>,
}

impl Order {
    /// A game that belongs to no series, with the builds seated as given.
    pub fn single(game: GameSpec, builds: Vec<BuildId>, terms: Terms, seed: u64) -> Order {
        let members = (0..builds.len() as u8).collect();
        Order { identity: Identity::default(), game, start: None, seed, terms, members, builds }
    }

    /// The first position.
    pub fn first_position(&self) -> Result<Box<dyn Position>, NotationError> {
        match &self.start {
            Some(text) => self.game.position(text),
            None => Ok(self.game.start(&mut Rng::new(crate::seed::derive(self.seed, "layout", 0)))),
        }
    }

    /// The source of chance's moves.
    pub fn dice(&self) -> Rng {
        Rng::new(self.seed)
    }
}
