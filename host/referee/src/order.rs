//! A request for one game.

use std::{collections::BTreeMap, num::NonZeroU8, time::Duration};

use hotbout_rules::{GameName, GameSpec, Limit, NotationError, Position, Rng, Seat};
use serde::{Deserialize, Serialize};

use crate::{Adjudication, BuildId};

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
    /// When the game may be ended early.
    #[serde(default, skip_serializing_if = "Adjudication::is_off")]
    pub adjudication: Adjudication,
    /// The most cores for a seat. An engine gets one for each of its `Threads`.
    #[serde(default = "one_core", skip_serializing_if = "is_one_core")]
    pub cores: u8,
    /// Whether a seat is charged the time that passes, in place of its CPU time.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wall_clock: bool,
}

fn one_core() -> u8 {
    1
}

fn is_one_core(cores: &u8) -> bool {
    *cores == 1
}

impl Terms {
    /// The usual terms for a limit.
    pub fn new(limit: Limit) -> Terms {
        Terms {
            limit,
            margin: Duration::from_millis(25),
            memory_between_moves: true,
            adjudication: Adjudication::default(),
            cores: 1,
            wall_clock: false,
        }
    }
}

/// What sets one seat apart from the others. By default, nothing does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SeatTerms {
    /// Options for its agent, over those of the build.
    pub options: BTreeMap<String, String>,
    /// Its limit, in place of the game's.
    pub limit: Option<Limit>,
    /// The cores that it runs on, in place of one.
    pub cores: Option<NonZeroU8>,
}

/// One seat of an [`Order`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OrderedSeat {
    /// The build that plays.
    pub build: BuildId,
    /// What sets the seat apart.
    pub terms: SeatTerms,
}

impl From<BuildId> for OrderedSeat {
    fn from(build: BuildId) -> OrderedSeat {
        OrderedSeat { build, terms: SeatTerms::default() }
    }
}

/// All that a runner needs to play one game, on this machine or another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    /// Which game this is.
    pub identity: Identity,
    /// The game and its options.
    pub game: GameName,
    /// The first position, if not the game's own.
    pub start: Option<String>,
    /// The source of the layout, the dice and each seat's seed.
    pub seed: u64,
    /// The conditions of play.
    pub terms: Terms,
    /// For each seat, the index of its member in the series' lineup.
    pub members: Vec<u8>,
    /// Who plays in each seat, and how.
    pub seats: Vec<OrderedSeat>,
}

impl Order {
    /// A game that belongs to no series, with the builds seated as given.
    pub fn single(game: &GameSpec, builds: &[BuildId], terms: Terms, seed: u64) -> Order {
        Order {
            identity: Identity::default(),
            game: game.full_name().clone(),
            start: None,
            seed,
            terms,
            members: (0..builds.len() as u8).collect(),
            seats: builds.iter().copied().map(OrderedSeat::from).collect(),
        }
    }

    /// The build in each seat.
    pub fn builds(&self) -> impl ExactSizeIterator<Item = BuildId> + Clone {
        self.seats.iter().map(|seat| seat.build)
    }

    /// The conditions of play for one seat, which may have a limit of its own.
    pub fn terms_of(&self, seat: Seat) -> Terms {
        let limit = self.seats[seat.index()].terms.limit.unwrap_or(self.terms.limit);
        Terms { limit, ..self.terms }
    }

    /// The first position. `game` has the rules that the order names.
    pub fn first_position(&self, game: &GameSpec) -> Result<Box<dyn Position>, NotationError> {
        match &self.start {
            Some(text) => game.position(text),
            None => Ok(game.start(&mut Rng::new(crate::seed::derive(self.seed, "layout", 0)))),
        }
    }

    /// The source of chance's moves.
    pub fn dice(&self) -> Rng {
        Rng::new(self.seed)
    }
}
