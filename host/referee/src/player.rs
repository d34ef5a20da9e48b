//! What the referee asks of a player, and all that it shows one.

use std::{collections::BTreeMap, time::Duration};

use hotbout_rules::{GameSpec, MoveCode, Position, Rng, Seat};

use crate::{Allowance, FaultKind, PlayerError, SearchReport, Terms};

/// Whatever answers for one seat.
pub trait Player {
    /// Gets ready for a new game. The time that this takes is not on the clock.
    fn begin(&mut self, seating: &Seating) -> Result<(), PlayerError>;

    /// Chooses a move. The referee checks that it is legal and in time.
    fn act(&mut self, view: &View, allowance: &Allowance) -> Result<Answer, PlayerError>;

    /// Hears that it is not needed for now, and so should use no CPU.
    fn rest(&mut self) {}

    /// Hears that it has forfeited, and so must not carry its state into another game.
    fn forfeit(&mut self) {}

    /// The end of what the agent has printed since the last call.
    fn take_log(&mut self) -> String {
        String::new()
    }
}

/// What a player learns before a game.
#[derive(Clone, Debug)]
pub struct Seating {
    /// The game and its options.
    pub game: GameSpec,
    /// The player's seat.
    pub seat: Seat,
    /// The seed for the player's own random choices.
    pub seed: u64,
    /// The conditions of play for this seat.
    pub terms: Terms,
    /// Options for the agent, over those of its build.
    pub options: BTreeMap<String, String>,
    /// How many cores it runs on.
    pub cores: usize,
}

impl Seating {
    /// A seat with one core and no options of its own.
    pub fn new(game: &GameSpec, seat: Seat, seed: u64, terms: Terms) -> Seating {
        Seating { game: game.clone(), seat, seed, terms, options: BTreeMap::new(), cores: 1 }
    }
}

/// A move, and the CPU time that it took.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The move.
    pub step: MoveCode,
    /// The time to charge.
    pub cpu: Duration,
    /// What the agent said of its search, if anything.
    pub report: Option<Box<SearchReport>>,
}

impl Answer {
    /// A move with no report.
    pub fn new(step: MoveCode, cpu: Duration) -> Answer {
        Answer { step, cpu, report: None }
    }
}

/// How a position came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct History<'a> {
    /// The first position, in the game's notation.
    pub start: &'a str,
    /// The moves since, parted by spaces.
    pub moves: &'a str,
}

/// A position as the seat to move may know it. Nothing hidden can be reached through it.
pub struct View<'a> {
    position: &'a dyn Position,
    seat: Seat,
    history: Option<History<'a>>,
}

impl<'a> View<'a> {
    /// The view of `seat`, which is to move.
    pub(crate) fn new(
        position: &'a dyn Position,
        seat: Seat,
        history: Option<History<'a>>,
    ) -> View<'a> {
        View { position, seat, history }
    }

    /// The game so far; none if it has secrets, or the position was given alone.
    pub fn history(&self) -> Option<History<'a>> {
        self.history
    }

    /// The seat to move.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Appends the view as a plugin reads it.
    pub fn encode(&self, bytes: &mut Vec<u8>) {
        self.position.encode_view(self.seat, bytes);
    }

    /// The view as plain data, in MessagePack.
    pub fn details(&self) -> Vec<u8> {
        self.position.encode_details(self.seat)
    }

    /// The view in the game's notation.
    pub fn text(&self) -> String {
        self.position.view_text(self.seat)
    }

    /// The legal moves.
    pub fn legal_moves(&self) -> Vec<MoveCode> {
        self.position.legal_moves()
    }

    /// Whether the rules allow a move.
    pub fn is_legal(&self, step: MoveCode) -> bool {
        self.position.is_legal(step)
    }

    /// A full state that fits the view, with the rest dealt from `rng`; none if the game's secrets
    /// cannot be dealt.
    pub fn imagine(&self, rng: &mut Rng) -> Option<Box<dyn Position>> {
        self.position.imagine(self.seat, rng)
    }

    /// See [`Position::imagining_time`].
    pub fn imagining_time(&self) -> Duration {
        self.position.imagining_time()
    }

    /// A move in the game's notation.
    pub fn move_text(&self, step: MoveCode) -> String {
        self.position.move_text(step)
    }

    /// Appends a move in the game's notation.
    pub fn write_move(&self, step: MoveCode, text: &mut String) {
        self.position.write_move(step, text);
    }

    /// Reads an agent's move, legal or not.
    pub fn parse_move(&self, text: &str) -> Result<MoveCode, PlayerError> {
        (self.position.parse_move(text))
            .map_err(|error| FaultKind::Protocol.because(format!("its reply {error}")))
    }
}
