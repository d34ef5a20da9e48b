//! Othello. Seat 0 is Black and moves first; a score is a count of discs.

mod board;
mod draw;
mod guide;
mod notation;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::board::Geometry;
use super::grid;
pub use super::grid::Cell;
use crate::{
    Game, Guide, Limit, MoveCode, NotationError, Options, Outcome, Properties, Rng, Seat,
    SpecError, Status,
    drawing::{Drawing, Point},
};

/// What a corner, a cell that gives one away, and a move are worth, in discs.
const CORNER: i32 = 30;
const BESIDE_CORNER: i32 = -10;
const MOBILITY: i32 = 4;

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A new disc.
    Place(Cell),
    /// The only move of a side that has no other.
    Pass,
}

/// A game of Othello.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Othello {
    size: u8,
    /// Each seat's discs, as [`Geometry`] numbers the cells.
    discs: [u128; 2],
    turn: Seat,
    #[serde(skip)]
    forfeited: Option<Seat>,
}

impl Othello {
    /// The side of the board.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// Whose disc is on a cell of the board.
    pub fn owner(&self, cell: Cell) -> Option<Seat> {
        Seat::all(2).find(|seat| self.discs[seat.index()] & board::bit(cell) != 0)
    }

    /// How many discs a seat has.
    pub fn count(&self, seat: Seat) -> i32 {
        self.discs[seat.index()].count_ones() as i32
    }

    /// On how many cells a seat could play.
    pub fn mobility(&self, seat: Seat) -> i32 {
        self.targets(seat).count_ones() as i32
    }

    fn targets(&self, seat: Seat) -> u128 {
        Geometry::of(self.size).targets(self.discs[seat.index()], self.discs[seat.other().index()])
    }

    /// Corners and freedom to move matter until the board fills, and the discs only then.
    fn strength(&self, seat: Seat) -> i32 {
        let geometry = Geometry::of(self.size);
        let ours = self.discs[seat.index()];
        let empty = geometry.cells & !(self.discs[0] | self.discs[1]);
        let corners = (ours & geometry.corners).count_ones() as i32;
        let risks = (ours & board::neighbours(empty & geometry.corners)).count_ones() as i32;
        let is_late = empty.count_ones() <= self.size.into();
        let discs = if is_late { self.count(seat) } else { 0 };
        CORNER * corners + BESIDE_CORNER * risks + MOBILITY * self.mobility(seat) + discs
    }
}

impl Game for Othello {
    const NAME: &'static str = "othello";
    const REVISION: u32 = 1;
    const DEFAULT_LIMIT: Limit = Limit::MoveTime(Duration::from_secs(1));
    const EXAMPLES: &'static [&'static str] = &["", "size=4", "size=10"];
    const GUIDE: Guide = guide::GUIDE;

    /// The side of the board.
    type Config = u8;
    type Move = Move;
    type View = Othello;

    fn configure(options: &mut Options) -> Result<u8, SpecError> {
        options.choice("size", &[("8", 8), ("4", 4), ("6", 6), ("10", 10)])
    }

    fn properties(_size: &u8) -> Properties {
        Properties::ALL
    }

    fn start(&size: &u8, _dice: &mut Rng) -> Othello {
        let bit = |column, row| board::bit(Cell { column, row });
        let (low, high) = (size / 2 - 1, size / 2);
        let discs = [bit(high, low) | bit(low, high), bit(low, low) | bit(high, high)];
        Othello { size, discs, turn: Seat(0), forfeited: None }
    }

    fn parse(size: &u8, text: &str) -> Result<Othello, NotationError> {
        if text.trim().eq_ignore_ascii_case("startpos") {
            return Ok(Othello::start(size, &mut Rng::new(0)));
        }
        notation::parse(*size, text)
            .map_err(|cause| NotationError::new(text, "othello position", cause))
    }

    fn status(&self) -> Status {
        if let Some(loser) = self.forfeited {
            let mut scores = [i32::from(self.size * self.size); 2];
            scores[loser.index()] = 0;
            return Status::Over(Outcome::by_score(&scores, "forfeit"));
        }
        if self.targets(self.turn) != 0 || self.targets(self.turn.other()) != 0 {
            return Status::ToMove(self.turn);
        }
        let counts = [Seat(0), Seat(1)].map(|seat| self.count(seat));
        let is_full = counts[0] + counts[1] == i32::from(self.size * self.size);
        Status::Over(Outcome::by_score(&counts, if is_full { "board-full" } else { "no-moves" }))
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        if self.forfeited.is_some() {
            return;
        }
        moves.extend(board::cells(self.targets(self.turn)).map(Move::Place));
        if moves.is_empty() && self.targets(self.turn.other()) != 0 {
            moves.push(Move::Pass);
        }
    }

    fn is_legal(&self, step: Move) -> bool {
        match step {
            _ if self.forfeited.is_some() => false,
            Move::Place(cell) if cell.column.max(cell.row) >= self.size => false,
            Move::Place(cell) => self.targets(self.turn) & board::bit(cell) != 0,
            Move::Pass => self.targets(self.turn) == 0 && self.targets(self.turn.other()) != 0,
        }
    }

    fn play(&mut self, step: Move) {
        let (us, them) = (self.turn.index(), self.turn.other().index());
        if let Move::Place(cell) = step {
            let turned = board::turned(board::bit(cell), self.discs[us], self.discs[them]);
            self.discs[us] |= turned | board::bit(cell);
            self.discs[them] &= !turned;
        }
        self.turn = self.turn.other();
    }

    fn forfeit(&mut self, seat: Seat) {
        self.forfeited = Some(seat);
    }

    fn lead(&self, seat: Seat) -> i32 {
        self.strength(seat) - self.strength(seat.other())
    }

    fn running_score(&self, seat: Seat) -> Option<i32> {
        Some(self.count(seat))
    }

    fn encode_move(step: Move) -> MoveCode {
        MoveCode(match step {
            Move::Place(cell) => cell.code(),
            Move::Pass => Cell::CODES,
        })
    }

    fn decode_move(MoveCode(code): MoveCode) -> Option<Move> {
        Cell::from_code(code).map(Move::Place).or((code == Cell::CODES).then_some(Move::Pass))
    }

    fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        notation::parse_move(text.trim())
            .ok_or_else(|| NotationError::new(text, "othello move", "write it like d3 or pass"))
    }

    fn seats(&self) -> usize {
        2
    }

    fn view(&self, _seat: Seat) -> Othello {
        self.clone()
    }

    fn details(view: &Othello) -> impl Serialize {
        notation::details(view)
    }

    fn sample(view: &Othello, _rng: &mut Rng) -> Othello {
        view.clone()
    }

    fn draw(&self, _viewer: Option<Seat>) -> Drawing {
        draw::draw(self)
    }

    fn clicks(&self, step: Move) -> Vec<Vec<Point>> {
        match step {
            Move::Place(cell) => vec![vec![grid::centre(cell.column, cell.row)]],
            Move::Pass => Vec::new(),
        }
    }
}
