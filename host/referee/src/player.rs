//! What the referee asks of a player, and all that it shows one.

use std::time::Duration;

use hotbout_rules::{GameSpec, MoveCode, Position, Seat};

use crate::{Allowance, FaultKind, Terms, Trouble};

/// Whatever answers for one seat.
pub trait Player {
    /// Gets ready for a new game. The time that this takes is not on the clock.
    fn begin(&mut self, seating: &Seating) -> Result<(), Trouble>;

    /// Chooses a move. The referee checks that it is legal and in time.
    fn act(&mut self, view: &View, allowance: &Allowance) -> Result<Answer, Trouble>;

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
    /// The conditions of play.
    pub terms: Terms,
}

/// A move, and the CPU time that it took.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    /// The move.
    pub step: MoveCode,
    /// The time to charge.
    pub cpu: Duration,
}

/// A position as the seat to move may know it. Nothing hidden can be reached through it.
pub struct View<'a> {
    position: &'a dyn Position,
    seat: Seat,
}

impl<'a> View<'a> {
    /// The view of `seat`, which is to move.
    pub fn new(position: &'a dyn Position, seat: Seat) -> View<'a> {
        View { position, seat }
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
        self.position.duplicate().try_play(step)
    }

    /// A move in the game's notation.
    pub fn move_text(&self, step: MoveCode) -> String {
        self.position.move_text(step)
    }

    /// Reads an agent's move, legal or not.
    pub fn parse_move(&self, text: &str) -> Result<MoveCode, Trouble> {
        (self.position.parse_move(text))
            .map_err(|error| FaultKind::Protocol.because(format!("its reply {error}")))
    }
}
