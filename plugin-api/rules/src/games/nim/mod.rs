//! Nim with one pile: take a few matches, and whoever takes the last one wins.

mod draw;
mod guide;
mod notation;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    Game, Guide, Limit, MoveCode, MoveWords, NotationError, Options, Outcome, Properties, Rng,
    Seat, SpecError, Status, drawing::Drawing,
};

/// The largest pile.
pub const MAX_PILE: u32 = 1_000_000;

/// A move: the number of matches taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(pub u32);

/// A game of nim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nim {
    pile: u32,
    take: u32,
    turn: Seat,
}

impl Nim {
    /// The matches left.
    pub fn pile(&self) -> u32 {
        self.pile
    }

    /// The most matches that one move may take.
    pub fn take(&self) -> u32 {
        self.take
    }
}

impl Game for Nim {
    const NAME: &'static str = "nim";
    const REVISION: u32 = 1;
    const DEFAULT_LIMIT: Limit = Limit::MoveTime(Duration::from_secs(1));
    const EXAMPLES: &'static [&'static str] = &["", "pile=1", "pile=130,take=7"];
    const GUIDE: Guide = guide::GUIDE;

    /// The options amount to the first state.
    type Config = Nim;
    type Move = Move;
    type View = Nim;

    fn configure(options: &mut Options) -> Result<Nim, SpecError> {
        let pile = options.number("pile", 21, 1..=MAX_PILE)?;
        Ok(Nim { pile, take: options.number("take", 3, 1..=100)?, turn: Seat(0) })
    }

    fn properties(_first: &Nim) -> Properties {
        Properties::ALL
    }

    fn start(first: &Nim, _dice: &mut Rng) -> Nim {
        *first
    }

    fn parse(first: &Nim, text: &str) -> Result<Nim, NotationError> {
        notation::parse(first.take, text)
    }

    fn seats(&self) -> usize {
        2
    }

    fn status(&self) -> Status {
        match self.pile {
            0 => Status::Over(Outcome::won_by(self.turn.other(), "last-match")),
            _ => Status::ToMove(self.turn),
        }
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        moves.extend((1..=self.take.min(self.pile)).map(Move));
    }

    fn play(&mut self, step: Move) {
        self.pile -= step.0;
        self.turn = self.turn.other();
    }

    fn forfeit(&mut self, seat: Seat) {
        self.pile = 0;
        self.turn = seat;
    }

    /// Whatever is taken from a multiple of `take + 1`, the other seat can leave the next one.
    fn lead(&self, seat: Seat) -> i32 {
        let mover_loses = self.pile.is_multiple_of(self.take + 1);
        if mover_loses == (seat == self.turn) { -1 } else { 1 }
    }

    fn solved(&self, seat: Seat) -> Option<i32> {
        Some(self.lead(seat))
    }

    fn view(&self, _seat: Seat) -> Nim {
        *self
    }

    fn details(view: &Nim) -> impl Serialize {
        view
    }

    fn sample(view: &Nim, _rng: &mut Rng) -> Nim {
        *view
    }

    fn encode_move(step: Move) -> MoveCode {
        MoveCode(step.0)
    }

    fn decode_move(code: MoveCode) -> Option<Move> {
        Some(Move(code.0))
    }

    fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        let refusal = |_| NotationError::new(text, "nim move", "write the number of matches taken");
        text.trim().parse().map(Move).map_err(refusal)
    }

    fn draw(&self, _viewer: Option<Seat>) -> Drawing {
        draw::draw(self)
    }

    fn describe(&self, step: Move) -> Option<MoveWords> {
        Some(MoveWords { seat: self.turn, text: format!("takes {step}") })
    }
}
