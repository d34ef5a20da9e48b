//! A Rush Hour heuristic to start from. Build it, copy `libblockers.so` into `watch/`, read the
//! report, then raise the estimate without ever making it too high.

use hotbout_api::{export_heuristic, puzzles::rush_hour::Board};

/// Each car in the way must move at least once, and then the red car must.
fn estimate(board: &Board) -> u32 {
    if board.is_solved() { 0 } else { 1 + board.blockers().count() as u32 }
}

export_heuristic!(estimate);
