//! The 32 dark squares, the pieces on them, and their moves.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Seat;

/// The columns and rows of a step in each direction. Black's men take the first two.
const DIRECTIONS: [[i8; 2]; 4] = [[-1, 1], [1, 1], [-1, -1], [1, -1]];
/// A piece can reach only nine of the squares that can be jumped.
const MAX_JUMPS: u8 = 9;

/// A dark square, counted from 0 at the top left, on Black's side. Its notation counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(u8);

impl Square {
    /// Every square, in order.
    pub fn all() -> impl Iterator<Item = Square> {
        (0..32).map(Square)
    }

    /// The square with a number from 1 to 32.
    pub fn numbered(number: u8) -> Option<Square> {
        (1..=32).contains(&number).then(|| Square(number - 1))
    }

    /// Its number, from 1 to 32.
    pub fn number(self) -> u8 {
        self.0 + 1
    }

    /// Its row, from 0 on Black's side.
    pub fn row(self) -> u8 {
        self.0 / 4
    }

    /// Its column, from 0 at White's left.
    pub fn column(self) -> u8 {
        2 * (self.0 % 4) + 1 - self.row() % 2
    }

    fn bit(self) -> u32 {
        1 << self.0
    }

    /// The square some steps away in one of the [`DIRECTIONS`].
    fn towards(self, direction: u8, steps: i8) -> Option<Square> {
        let [right, down] = DIRECTIONS[usize::from(direction)];
        let column = self.column().wrapping_add_signed(right * steps);
        let row = self.row().wrapping_add_signed(down * steps);
        (column < 8 && row < 8).then(|| Square(4 * row + column / 2))
    }
}

/// A step, or a whole capture. It never leaves the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    from: Square,
    /// 0 for a step.
    jumps: u8,
    /// Two bits for the direction of each leg, the first lowest.
    directions: u32,
}

impl Move {
    /// The move along some squares, if each is a step or else each a jump from the one before.
    pub fn along(path: &[Square]) -> Option<Move> {
        let direction = |leg: &[Square], steps| {
            (0..4).find(|&direction| leg[0].towards(direction, steps) == Some(leg[1]))
        };
        let from = *path.first().filter(|_| (1..=MAX_JUMPS.into()).contains(&(path.len() - 1)))?;
        if let Some(direction) = direction(path, 1).filter(|_| path.len() == 2) {
            return Some(Move { from, jumps: 0, directions: direction.into() });
        }
        let start = Move { from, jumps: 0, directions: 0 };
        path.windows(2).try_fold(start, |step, leg| Some(step.then_jump(direction(leg, 2)?)))
    }

    /// The square that the piece leaves.
    pub fn from(self) -> Square {
        self.from
    }

    /// Whether it takes any piece.
    pub fn is_capture(self) -> bool {
        self.jumps > 0
    }

    /// The square that the piece leaves, and each that it lands on.
    pub fn path(self) -> impl Iterator<Item = Square> {
        let steps = if self.is_capture() { 2 } else { 1 };
        let landings = self.legs().scan(self.from, move |square, direction| {
            *square = square.towards(direction, steps)?;
            Some(*square)
        });
        std::iter::once(self.from).chain(landings)
    }

    /// The direction of each leg.
    fn legs(self) -> impl ExactSizeIterator<Item = u8> {
        (0..self.jumps.max(1)).map(move |leg| ((self.directions >> (2 * leg)) & 3) as u8)
    }

    fn then_jump(self, direction: u8) -> Move {
        let directions = self.directions | (u32::from(direction) << (2 * self.jumps));
        Move { jumps: self.jumps + 1, directions, ..self }
    }

    pub(super) fn code(self) -> u32 {
        u32::from(self.from.0) | (u32::from(self.jumps) << 5) | (self.directions << 9)
    }

    pub(super) fn from_code(code: u32) -> Option<Move> {
        let from = Square((code & 31) as u8);
        let step = Move { from, jumps: ((code >> 5) & 15) as u8, directions: code >> 9 };
        let legs = step.legs().len();
        let has_spare_bits = step.directions >> (2 * legs) != 0;
        let stays_on_board = step.path().count() == legs + 1;
        (step.jumps <= MAX_JUMPS && !has_spare_bits && stays_on_board).then_some(step)
    }
}

/// The pieces and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board {
    pieces: [u32; 2],
    kings: u32,
    turn: Seat,
}

impl Board {
    /// The usual first position.
    pub const START: Board = Board { pieces: [0xfff, 0xfff << 20], kings: 0, turn: Seat(0) };

    pub(super) fn empty(turn: Seat) -> Board {
        Board { pieces: [0; 2], kings: 0, turn }
    }

    /// Puts a man on a square. On the far row it is a king.
    pub(super) fn put(&mut self, square: Square, seat: Seat) {
        self.pieces[seat.index()] |= square.bit();
        if square.row() == [7, 0][seat.index()] {
            self.crown(square);
        }
    }

    pub(super) fn crown(&mut self, square: Square) {
        self.kings |= square.bit();
    }

    /// The side to move.
    pub fn turn(&self) -> Seat {
        self.turn
    }

    /// Whose piece is on a square.
    pub fn owner(&self, square: Square) -> Option<Seat> {
        Seat::all(2).find(|seat| self.pieces[seat.index()] & square.bit() != 0)
    }

    /// Whether a king is on a square.
    pub fn is_king(&self, square: Square) -> bool {
        self.kings & square.bit() != 0
    }

    /// The squares of a seat's pieces.
    pub fn squares(&self, seat: Seat) -> impl Iterator<Item = Square> + use<> {
        let mut left = self.pieces[seat.index()];
        std::iter::from_fn(move || {
            let square = (left != 0).then(|| Square(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(square)
        })
    }

    /// The board after a legal move.
    #[must_use]
    pub fn after(&self, step: Move) -> Board {
        let mut next = *self;
        next.lift(step.from);
        if step.is_capture() {
            let taken = step.path().zip(step.legs()).filter_map(|(at, way)| at.towards(way, 1));
            taken.for_each(|square| next.lift(square));
        }
        let to = step.path().last().unwrap_or(step.from);
        next.put(to, self.turn);
        if self.is_king(step.from) {
            next.crown(to);
        }
        next.turn = self.turn.other();
        next
    }

    fn lift(&mut self, square: Square) {
        self.pieces = self.pieces.map(|pieces| pieces & !square.bit());
        self.kings &= !square.bit();
    }

    /// The directions in which the mover's piece on a square may go.
    fn directions(&self, square: Square) -> Range<u8> {
        if self.is_king(square) { 0..4 } else { 2 * self.turn.0..2 * self.turn.0 + 2 }
    }

    fn is_free(&self, square: Square) -> bool {
        (self.pieces[0] | self.pieces[1]) & square.bit() == 0
    }

    fn steps(&self, from: Square) -> impl Iterator<Item = Move> {
        let is_open = move |&way: &u8| from.towards(way, 1).is_some_and(|to| self.is_free(to));
        let ways = self.directions(from).filter(is_open);
        ways.map(move |way| Move { from, jumps: 0, directions: way.into() })
    }

    /// The square that a jump takes and the one that it lands on, if it can be made.
    fn jump(&self, from: Square, direction: u8) -> Option<(Square, Square)> {
        let to = from.towards(direction, 2).filter(|&to| self.is_free(to))?;
        let over = from.towards(direction, 1)?;
        (self.owner(over) == Some(self.turn.other())).then_some((over, to))
    }

    /// Adds each whole capture that goes on from `so_far`, which has brought a piece to `at`.
    /// That piece and those that it has taken are off this board.
    fn add_captures(&self, so_far: Move, at: Square, ways: Range<u8>, moves: &mut Vec<Move>) {
        let mut is_finished = so_far.is_capture();
        for direction in ways.clone() {
            let Some((over, to)) = self.jump(at, direction) else { continue };
            let mut next = *self;
            next.lift(over);
            next.add_captures(so_far.then_jump(direction), to, ways.clone(), moves);
            is_finished = false;
        }
        if is_finished {
            moves.push(so_far);
        }
    }

    /// Replaces `moves` with the captures, or with the steps if there are none.
    pub fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        for from in self.squares(self.turn) {
            let mut lifted = *self;
            lifted.lift(from);
            let start = Move { from, jumps: 0, directions: 0 };
            lifted.add_captures(start, from, self.directions(from), moves);
        }
        if moves.is_empty() {
            self.squares(self.turn).for_each(|from| moves.extend(self.steps(from)));
        }
    }

    /// Whether the side to move has a move.
    pub fn has_move(&self) -> bool {
        let can_jump = |from| self.directions(from).any(|way| self.jump(from, way).is_some());
        self.squares(self.turn).any(|from| self.steps(from).next().is_some() || can_jump(from))
    }
}
