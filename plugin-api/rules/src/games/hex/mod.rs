//! Hex. Seat 0 is Black, moves first, and joins the top to the bottom.

mod cells;
mod draw;
mod guide;
mod notation;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::cells::CellSet;
pub use super::grid::Cell;
use crate::{
    Game, Guide, Limit, MoveCode, NotationError, Options, Outcome, Properties, Rng, Seat,
    SpecError, Status,
    drawing::{Drawing, Point},
};

/// The largest board.
pub const MAX_SIZE: u8 = 19;

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A new stone.
    Place(Cell),
    /// The second player takes over the first stone, reflected in the long diagonal.
    Swap,
}

/// A game of Hex.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hex {
    size: u8,
    swap: bool,
    stones: [CellSet; 2],
    turn: Seat,
    winner: Option<Seat>,
    #[serde(skip)]
    forfeited: Option<Seat>,
}

impl Hex {
    /// The side of the board.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// Whose stone is on a cell of the board.
    pub fn owner(&self, cell: Cell) -> Option<Seat> {
        Seat::all(2).find(|seat| self.stones[seat.index()].contains(cell))
    }

    /// The fewest stones that a seat must add to join its sides; none if it is cut off.
    pub fn distance(&self, seat: Seat) -> Option<i32> {
        let [near, far] = CellSet::sides(self.size, seat);
        let ours = self.stones[seat.index()];
        let empty = self.empty();
        let mut reached = near.and(ours).spread_through(ours);
        for distance in 0.. {
            if !reached.and(far).is_empty() {
                return Some(distance);
            }
            let next = reached.or(reached.with_neighbours().or(near).and(empty));
            if next == reached {
                break;
            }
            reached = next.spread_through(ours);
        }
        None
    }

    fn empty(&self) -> CellSet {
        CellSet::board(self.size).without(self.stones[0].or(self.stones[1]))
    }

    /// Whether some of a seat's stones, with all that they touch, join its sides.
    fn joins_sides(&self, seat: Seat, stones: CellSet) -> bool {
        let group = stones.spread_through(self.stones[seat.index()]);
        CellSet::sides(self.size, seat).into_iter().all(|side| !group.and(side).is_empty())
    }

    /// The first stone, while it may be swapped.
    fn swappable(&self) -> Option<Cell> {
        let is_second_move = self.turn == Seat(1) && self.stones[1].is_empty();
        let may_swap = self.swap && is_second_move && self.stones[0].len() == 1;
        may_swap.then(|| self.stones[0].cells().next()).flatten()
    }

    fn is_decided(&self) -> bool {
        self.winner.is_some() || self.forfeited.is_some()
    }
}

impl Game for Hex {
    const NAME: &'static str = "hex";
    const REVISION: u32 = 1;
    const DEFAULT_LIMIT: Limit = Limit::MoveTime(Duration::from_secs(1));
    const EXAMPLES: &'static [&'static str] = &["", "size=2", "size=5,swap=false"];
    const GUIDE: Guide = guide::GUIDE;

    /// The options amount to the empty board.
    type Config = Hex;
    type Move = Move;
    type View = Hex;

    fn configure(options: &mut Options) -> Result<Hex, SpecError> {
        let size = options.number("size", 11, 2..=MAX_SIZE.into())? as u8;
        let swap = options.choice("swap", &[("true", true), ("false", false)])?;
        let stones = [CellSet::NONE; 2];
        Ok(Hex { size, swap, stones, turn: Seat(0), winner: None, forfeited: None })
    }

    fn properties(_empty: &Hex) -> Properties {
        Properties::ALL
    }

    fn start(empty: &Hex, _dice: &mut Rng) -> Hex {
        empty.clone()
    }

    fn parse(empty: &Hex, text: &str) -> Result<Hex, NotationError> {
        notation::parse(empty, text.trim())
            .map_err(|cause| NotationError::new(text, "hex position", cause))
    }

    fn status(&self) -> Status {
        match (self.forfeited, self.winner) {
            (Some(loser), _) => Status::Over(Outcome::won_by(loser.other(), "forfeit")),
            (None, Some(winner)) => Status::Over(Outcome::won_by(winner, "connection")),
            (None, None) => Status::ToMove(self.turn),
        }
    }

    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        if !self.is_decided() {
            self.empty().cells().for_each(|cell| moves.push(Move::Place(cell)));
            moves.extend(self.swappable().map(|_| Move::Swap));
        }
    }

    fn list_candidates(&self, moves: &mut Vec<Move>) {
        self.list_moves(moves);
        let from_middle = |line: u8| (2 * line + 1).abs_diff(self.size);
        moves.sort_by_key(|step| match step {
            Move::Place(cell) => from_middle(cell.column).max(from_middle(cell.row)),
            Move::Swap => 0,
        });
    }

    fn is_legal(&self, step: Move) -> bool {
        match step {
            _ if self.is_decided() => false,
            Move::Place(cell) => {
                cell.column.max(cell.row) < self.size && self.owner(cell).is_none()
            }
            Move::Swap => self.swappable().is_some(),
        }
    }

    fn play(&mut self, step: Move) {
        let cell = match step {
            Move::Place(cell) => cell,
            Move::Swap => {
                let first = self.swappable().expect("the swap is legal");
                self.stones[0] = CellSet::NONE;
                Cell { column: first.row, row: first.column }
            }
        };
        self.stones[self.turn.index()].insert(cell);
        self.winner = self.joins_sides(self.turn, CellSet::of(cell)).then_some(self.turn);
        self.turn = self.turn.other();
    }

    fn forfeit(&mut self, seat: Seat) {
        self.forfeited = Some(seat);
    }

    fn lead(&self, seat: Seat) -> i32 {
        let distance = |seat| self.distance(seat).unwrap_or(i32::from(self.size).pow(2));
        distance(seat.other()) - distance(seat)
    }

    fn encode_move(step: Move) -> MoveCode {
        MoveCode(match step {
            Move::Place(cell) => cell.code(),
            Move::Swap => Cell::CODES,
        })
    }

    fn decode_move(MoveCode(code): MoveCode) -> Option<Move> {
        Cell::from_code(code).map(Move::Place).or((code == Cell::CODES).then_some(Move::Swap))
    }

    fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        notation::parse_move(text.trim())
            .ok_or_else(|| NotationError::new(text, "hex move", "write it like c5 or swap"))
    }

    fn seats(&self) -> usize {
        2
    }

    fn view(&self, _seat: Seat) -> Hex {
        self.clone()
    }

    fn details(view: &Hex) -> impl Serialize {
        notation::details(view)
    }

    fn sample(view: &Hex, _rng: &mut Rng) -> Hex {
        view.clone()
    }

    fn draw(&self, _viewer: Option<Seat>) -> Drawing {
        draw::draw(self)
    }

    /// A swap is a click on the first stone.
    fn clicks(&self, step: Move) -> Vec<Vec<Point>> {
        let cell = match step {
            Move::Place(cell) => Some(cell),
            Move::Swap => self.swappable(),
        };
        cell.map(|cell| vec![draw::centre(cell)]).into_iter().collect()
    }
}
