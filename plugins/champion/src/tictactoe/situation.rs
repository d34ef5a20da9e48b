//! What the threats on a board force.

use super::{cell::Cell, grid::Grid, shape::Threat};

/// What the threats on the board leave to the side to move.
#[derive(Clone, Copy)]
pub enum Situation {
    /// A mark here wins, this many plies from now.
    Wins(Cell, i32),
    /// The other side can complete a line here, and elsewhere too.
    Loses(Cell),
    /// The other side can complete a line here.
    Blocks(Cell),
    /// The other side can fork here.
    Defends(Cell),
    /// Nothing is urgent.
    Free,
}

impl Situation {
    #[inline]
    pub fn of(grid: &Grid) -> Situation {
        let us = grid.mover;
        let them = 1 - grid.mover;
        if let Some(cell) = grid.find(us, Threat::Win) {
            Situation::Wins(cell, 1)
        } else if let Some(cell) = grid.find(them, Threat::Win) {
            if grid.threats(them, Threat::Win) > 1 {
                Situation::Loses(cell)
            } else {
                Situation::Blocks(cell)
            }
        } else if let Some(cell) = grid.find(us, Threat::Fork) {
            Situation::Wins(cell, 3)
        } else {
            grid.find(them, Threat::Fork).map_or(Situation::Free, Situation::Defends)
        }
    }
}

/// Every move that might stop a fork on `fork`: a mark in one of its windows, or a four of ours.
pub fn defences(grid: &Grid, fork: Cell) -> impl Iterator<Item = Cell> {
    let us = grid.mover;
    let them = 1 - grid.mover;
    let blocks = grid.at_least(them, Threat::Four);
    let blocks = blocks.filter(move |&cell| {
        grid.are_aligned(cell, fork) && grid.sum(us, cell).threat() < Threat::Four
    });
    blocks.chain(grid.at_least(us, Threat::Four))
}
