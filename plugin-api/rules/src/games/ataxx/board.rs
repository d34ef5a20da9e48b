//! The pieces and their moves, which both rule sets share.

use serde::{Deserialize, Serialize};

use super::{Square, Squares};
use crate::Seat;

/// A move. Clones to one square are one move, whichever piece they come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A new piece appears beside one of the mover's.
    Clone(Square),
    /// A piece moves to a square two steps away.
    Jump {
        /// The square that the piece leaves.
        from: Square,
        /// The square that it lands on.
        to: Square,
    },
    /// The only move of a side that has no other.
    Pass,
}

/// What a FEN holds. It is `Copy` and knows no history, so fast searches work on it directly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board {
    #[serde(rename = "p")]
    pub(super) pieces: [Squares; 2],
    #[serde(rename = "g")]
    pub(super) gaps: Squares,
    #[serde(rename = "t")]
    pub(super) turn: Seat,
    #[serde(rename = "h")]
    pub(super) halfmove: u16,
    #[serde(rename = "f")]
    pub(super) fullmove: u16,
}

impl Board {
    /// The standard start: x on a7 and g1, o on a1 and g7, x to move.
    pub const START: Board = Board {
        pieces: [Squares(1 << 42 | 1 << 6), Squares(1 << 48 | 1)],
        gaps: Squares::NONE,
        turn: Seat(0),
        halfmove: 0,
        fullmove: 1,
    };

    /// The side to move: seat 0 is x, and seat 1 is o.
    #[inline]
    pub fn turn(&self) -> Seat {
        self.turn
    }

    /// A seat's pieces.
    #[inline]
    pub fn pieces(&self, seat: Seat) -> Squares {
        self.pieces[seat.index() % 2]
    }

    /// The pieces of the side to move.
    #[inline]
    pub fn ours(&self) -> Squares {
        self.pieces(self.turn)
    }

    /// The pieces of the side that waits.
    #[inline]
    pub fn theirs(&self) -> Squares {
        self.pieces(self.turn.other())
    }

    /// The squares that no piece may take.
    #[inline]
    pub fn gaps(&self) -> Squares {
        self.gaps
    }

    /// The free squares.
    #[inline]
    pub fn empty(&self) -> Squares {
        !(self.pieces[0] | self.pieces[1] | self.gaps)
    }

    /// Half-moves since the last clone.
    #[inline]
    pub fn halfmove(&self) -> u16 {
        self.halfmove
    }

    /// The number of the move, from 1; it rises after each move by o.
    pub fn fullmove(&self) -> u16 {
        self.fullmove
    }

    /// The free squares that a seat can clone or jump to.
    #[inline]
    pub fn reach(&self, seat: Seat) -> Squares {
        self.pieces(seat).grown().grown() & self.empty()
    }

    /// Whether the pieces alone end the game: a side has none, or neither can move.
    #[inline]
    pub fn is_settled(&self) -> bool {
        let [x, o] = self.pieces;
        x.is_empty() || o.is_empty() || ((x | o).grown().grown() & self.empty()).is_empty()
    }

    /// Calls `visit` with each move, clones first. The caller checks that the game is not over.
    #[inline]
    pub fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        let ours = self.ours();
        let empty = self.empty();
        if self.reach(self.turn).is_empty() {
            return visit(Move::Pass);
        }
        for to in ours.grown() & empty {
            visit(Move::Clone(to));
        }
        for from in ours {
            for to in from.jumps() & empty {
                visit(Move::Jump { from, to });
            }
        }
    }

    /// Whether [`Board::for_each_move`] gives this move.
    #[inline]
    pub fn allows(&self, step: Move) -> bool {
        match step {
            Move::Clone(to) => (self.ours().grown() & self.empty()).contains(to),
            Move::Jump { from, to } => {
                self.ours().contains(from) && (from.jumps() & self.empty()).contains(to)
            }
            Move::Pass => self.reach(self.turn).is_empty(),
        }
    }

    /// How much a move adds to the mover's piece difference. It is odd for clones alone.
    #[inline]
    pub fn gain(&self, step: Move) -> i32 {
        let flips = |to: Square| 2 * (to.neighbours() & self.theirs()).len() as i32;
        match step {
            Move::Clone(to) => flips(to) + 1,
            Move::Jump { to, .. } => flips(to),
            Move::Pass => 0,
        }
    }

    /// The board after a legal move.
    #[inline]
    #[must_use]
    pub fn after(&self, step: Move) -> Board {
        let quiet = self.halfmove.saturating_add(1);
        let (changed, around, halfmove) = match step {
            Move::Clone(to) => (to.alone(), to.neighbours(), 0),
            Move::Jump { from, to } => (from.alone() | to.alone(), to.neighbours(), quiet),
            Move::Pass => (Squares::NONE, Squares::NONE, quiet),
        };
        let flipped = around & self.theirs();
        let ours = self.ours() ^ changed ^ flipped;
        let theirs = self.theirs() ^ flipped;
        Board {
            pieces: if self.turn == Seat(0) { [ours, theirs] } else { [theirs, ours] },
            gaps: self.gaps,
            turn: self.turn.other(),
            halfmove,
            fullmove: self.fullmove.saturating_add(self.turn.0.into()),
        }
    }
}
