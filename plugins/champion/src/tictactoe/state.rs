//! What the main search and the threat-space search share.

use hotbout_api::search::Budget;

use super::{cell::Cell, grid::Grid, judge::Judge};
use crate::table::TranspositionTable;

/// One search from one root.
pub struct Search<'a> {
    pub grid: Grid,
    pub judge: Option<&'a Judge>,
    pub table: &'a mut TranspositionTable,
    pub budget: Budget,
    /// The moves of each node on the current line with their worth, one list after another.
    pub moves: Vec<(i32, Cell)>,
    /// The root's best move so far, which stands even if the budget ends within an iteration.
    pub best: Option<Cell>,
}

impl Search<'_> {
    /// Runs `work` with one more mark on the board.
    pub fn with_mark<T>(&mut self, cell: Cell, work: impl FnOnce(&mut Self) -> T) -> T {
        self.grid.play(cell);
        let result = work(self);
        self.grid.undo();
        result
    }

    /// Takes the worthiest move from those at `first` and above on the stack.
    pub fn pop_best(&mut self, first: usize) -> Option<Cell> {
        let best = (first..self.moves.len()).max_by_key(|&index| self.moves[index].0)?;
        Some(self.moves.swap_remove(best).1)
    }
}
