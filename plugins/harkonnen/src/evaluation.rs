//! What a position is worth to the side that moves, in hundredths of a piece.

use hotbout_api::games::ataxx::{Board, Squares};

/// The worth of one piece.
pub const PIECE: i16 = 100;
/// A finished game is worth this on top of the piece difference, so any win beats any lead.
pub const WIN: i16 = 100 * PIECE;

/// Files b to f, on ranks 2 to 6.
const INSIDE: Squares =
    Squares::from_bits(0b011_1110 * (1 << 7 | 1 << 14 | 1 << 21 | 1 << 28 | 1 << 35));

/// What a piece gains from where it stands. With both at 0, only the piece difference counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weights {
    /// For standing on the edge of the board.
    pub edge: i16,
    /// For having no empty square beside it, so that no move can take it now.
    pub shelter: i16,
}

impl Weights {
    /// The worth of an unfinished game.
    pub(crate) fn evaluate(self, board: &Board) -> i16 {
        let lead_on = |squares: Squares| {
            (board.ours() & squares).len() as i16 - (board.theirs() & squares).len() as i16
        };
        let lead = lead_on(Squares::ALL);
        if self == Weights::default() {
            return PIECE * lead;
        }
        let on_edge = lead - lead_on(INSIDE);
        let sheltered = lead - lead_on(board.empty().grown());
        (PIECE * lead + self.edge * on_edge + self.shelter * sheltered).clamp(-WIN, WIN)
    }
}
