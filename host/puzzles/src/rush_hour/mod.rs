//! Rush Hour as a search problem, with its files, its bundled heuristics, and their judge.

mod generate;
mod heuristics;
pub mod judge;
mod read;

pub use generate::generate;
pub use heuristics::{BundledHeuristic, Heuristic};
pub use hotbout_rules::puzzles::rush_hour::{Board, Car, Move, Placement};
use hotbout_search::path::{Algorithm, Limits, Problem, Searched, search};
pub use read::read;

/// Searches for a way out, with a heuristic that sees whole boards.
pub fn solve(
    start: &Board,
    algorithm: Algorithm,
    heuristic: &mut dyn FnMut(&Board) -> u32,
    limits: Limits,
    seed: u64,
) -> Searched<Move> {
    search(&Jam(start), algorithm, |&at| heuristic(&start.placed(at)), limits, seed)
}

/// The problem of getting a board's red car out.
pub struct Jam<'a>(pub &'a Board);

impl Problem for Jam<'_> {
    type State = Placement;
    type Action = Move;

    fn start(&self) -> Placement {
        self.0.placement()
    }

    fn is_goal(&self, placement: &Placement) -> bool {
        placement.offset(0) + self.0.red().length == self.0.size()
    }

    fn successors(&self, &placement: &Placement, mut visit: impl FnMut(Move, Placement, u32)) {
        self.0.placed(placement).for_each_move(|step| visit(step, placement.after(step), 1));
    }
}
