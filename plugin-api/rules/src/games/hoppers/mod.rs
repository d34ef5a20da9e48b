//! Hoppers: two sides pass each other along a row with one empty cell. Seat 0 is White.

mod draw;
mod guide;
mod notation;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    Game, Guide, Limit, MoveCode, NotationError, Options, Outcome, Properties, Rng, Seat,
    SpecError, Status,
    drawing::{Drawing, Point},
};

/// The longest row.
pub const MAX_CELLS: u8 = 32;
/// The seat that moves right, and first.
pub const WHITE: Seat = Seat(0);
/// The seat that moves left.
pub const BLACK: Seat = Seat(1);

/// The code of [`Move::Pass`]. Other moves are 32 × from + to.
const PASS_CODE: u32 = 1024;

/// A move. Cells count from 0 at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A slide or a hop.
    Step {
        /// The checker's cell.
        from: u8,
        /// The empty cell.
        to: u8,
    },
    /// The only move of a side that has no other.
    Pass,
}

/// A game of hoppers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hoppers {
    cells: Vec<Option<Seat>>,
    hop: u8,
    turn: Seat,
    #[serde(skip)]
    forfeited: Option<Seat>,
}

impl Hoppers {
    /// Whose checker is on each cell, from the left.
    pub fn cells(&self) -> &[Option<Seat>] {
        &self.cells
    }

    /// The most checkers that a hop clears.
    pub fn hop(&self) -> usize {
        self.hop.into()
    }

    /// The slides and hops of a side, from the left.
    fn steps(&self, seat: Seat) -> impl Iterator<Item = Move> {
        let empty = self.cells.iter().position(Option::is_none).expect("one cell is empty");
        let reach = self.hop() + 1;
        let sources = match seat {
            WHITE => empty.saturating_sub(reach)..empty,
            _ => empty + 1..self.cells.len().min(empty + reach + 1),
        };
        (sources.filter(move |&from| self.cells[from] == Some(seat)))
            .map(move |from| Move::Step { from: from as u8, to: empty as u8 })
    }

    /// The cells that a side's checkers must still advance, in all, to fill the far end.
    fn distance(&self, seat: Seat) -> usize {
        let last = self.cells.len() - 1;
        let ours = (0..=last).filter(|&cell| self.cells[cell] == Some(seat));
        let from_end: usize =
            ours.clone().map(|cell| if seat == WHITE { last - cell } else { cell }).sum();
        from_end - (0..ours.count()).sum::<usize>()
    }
}

impl Game for Hoppers {
    const NAME: &'static str = "hoppers";
    const REVISION: u32 = 1;
    const DEFAULT_LIMIT: Limit = Limit::MoveTime(Duration::from_secs(1));
    const EXAMPLES: &'static [&'static str] = &["", "hop=1", "board=WWWWEBBBB,hop=3"];
    const GUIDE: Guide = guide::GUIDE;

    /// The options amount to the first state.
    type Config = Hoppers;
    type Move = Move;
    type View = Hoppers;

    fn configure(options: &mut Options) -> Result<Hoppers, SpecError> {
        let cells = options.value("board", "WWEBB", |text| {
            Ok((notation::read_row(text)?, text.to_ascii_uppercase()))
        })?;
        let hop = options.number("hop", 2, 0..=u32::from(MAX_CELLS) - 2)? as u8;
        let first = Hoppers { cells, hop, turn: WHITE, forfeited: None };
        match first.status() {
            Status::Over(_) => Err(SpecError(format!("the game is over at the start, {first}"))),
            _ => Ok(first),
        }
    }

    fn properties(_first: &Hoppers) -> Properties {
        Properties::ALL
    }

    fn start(first: &Hoppers, _dice: &mut Rng) -> Hoppers {
        first.clone()
    }

    fn parse(first: &Hoppers, text: &str) -> Result<Hoppers, NotationError> {
        notation::parse(first.hop, text)
    }

    fn seats(&self) -> usize {
        2
    }

    fn status(&self) -> Status {
        let sides = [self.turn.other(), self.turn];
        if let Some(loser) = self.forfeited {
            Status::Over(Outcome::won_by(loser.other(), "forfeit"))
        } else if let Some(&winner) = sides.iter().find(|&&seat| self.distance(seat) == 0) {
            Status::Over(Outcome::won_by(winner, "far-side"))
        } else if sides.iter().all(|&seat| self.steps(seat).next().is_none()) {
            Status::Over(Outcome::drawn(&[0, 0], "deadlock"))
        } else {
            Status::ToMove(self.turn)
        }
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        if let Status::ToMove(seat) = self.status() {
            moves.extend(self.steps(seat));
            if moves.is_empty() {
                moves.push(Move::Pass);
            }
        }
    }

    fn play(&mut self, step: Move) {
        if let Move::Step { from, to } = step {
            self.cells.swap(from.into(), to.into());
        }
        self.turn = self.turn.other();
    }

    fn forfeit(&mut self, seat: Seat) {
        self.forfeited = Some(seat);
    }

    fn lead(&self, seat: Seat) -> i32 {
        self.distance(seat.other()) as i32 - self.distance(seat) as i32
    }

    fn view(&self, _seat: Seat) -> Hoppers {
        self.clone()
    }

    fn details(view: &Hoppers) -> impl Serialize {
        notation::details(view)
    }

    fn sample(view: &Hoppers, _rng: &mut Rng) -> Hoppers {
        view.clone()
    }

    fn encode_move(step: Move) -> MoveCode {
        MoveCode(match step {
            Move::Step { from, to } => u32::from(MAX_CELLS) * u32::from(from) + u32::from(to),
            Move::Pass => PASS_CODE,
        })
    }

    fn decode_move(MoveCode(code): MoveCode) -> Option<Move> {
        let cells = u32::from(MAX_CELLS);
        match code {
            0..PASS_CODE => {
                Some(Move::Step { from: (code / cells) as u8, to: (code % cells) as u8 })
            }
            _ => (code == PASS_CODE).then_some(Move::Pass),
        }
    }

    fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        notation::parse_move(text)
    }

    fn draw(&self, _viewer: Option<Seat>) -> Drawing {
        draw::draw(self)
    }

    fn clicks(&self, step: Move) -> Vec<Vec<Point>> {
        draw::ends(step).map(|[from, _]| vec![from]).into_iter().collect()
    }

    fn routes(&self, step: Move) -> Vec<Vec<Point>> {
        draw::ends(step).map(Vec::from).into_iter().collect()
    }
}
