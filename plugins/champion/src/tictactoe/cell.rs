//! Cells, and sets of them as bits.

use hotbout_api::games::tictactoe::{MAX_SIZE, Move, TicTacToe};

/// A cell is 32 × row + column, whatever the board's size.
pub type Cell = usize;

/// The move that marks `cell`.
pub fn move_to(game: &TicTacToe, cell: Cell) -> Move {
    game.cell(cell / MAX_SIZE, cell % MAX_SIZE)
}

/// The places of the set bits, lowest first.
#[inline]
pub fn bits(word: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
