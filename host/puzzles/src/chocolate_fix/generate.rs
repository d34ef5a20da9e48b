//! New puzzles with exactly one solution.

use hotbout_rules::Rng;
use hotbout_search::{
    csp::{Solved, Solver},
    path::Limits,
};

use super::{ChocolateFix, Clue, Requirement};

/// A puzzle that is not proven unique within this many nodes gets more clues.
const PROOF_NODES: u64 = 300;

/// A puzzle of `size` (2 to 5) that has one solution.
///
/// Clues are cut from a random tray until only that tray fits. Then each clue is dropped if the
/// rest still prove it.
pub fn generate(size: usize, rng: &mut Rng) -> ChocolateFix {
    let mut tray: Vec<usize> = (0..size * size).collect();
    rng.shuffle(&mut tray);
    let [colours, shapes] = ["pbwgy", "csthd"].map(|letters| letters.chars().take(size).collect());
    let mut puzzle = ChocolateFix { colours, shapes, clues: Vec::new() };
    while !is_proven_unique(&puzzle) {
        puzzle.clues.push(cut_clue(&tray, size, rng));
    }
    for index in (0..puzzle.clues.len()).rev() {
        let clue = puzzle.clues.remove(index);
        if !is_proven_unique(&puzzle) {
            puzzle.clues.insert(index, clue);
        }
    }
    puzzle
}

fn is_proven_unique(puzzle: &ChocolateFix) -> bool {
    let limits = Limits { nodes: PROOF_NODES, ..Limits::default() };
    let Solved { solutions, exceeded, .. } =
        Solver { limits, ..Solver::default() }.solve(&puzzle.model());
    solutions.len() == 1 && exceeded.is_none()
}

/// A rectangle of the tray, with most of what is in it left out.
fn cut_clue(tray: &[usize], size: usize, rng: &mut Rng) -> Clue {
    let [height, width] = [(); 2].map(|()| size - rng.below(size.div_ceil(2).max(2)));
    let top = rng.below(size - height + 1);
    let left = rng.below(size - width + 1);
    let mut requirement = |piece: usize| Requirement {
        colour: (rng.below(3) == 0).then_some(piece / size),
        shape: (rng.below(3) == 0).then_some(piece % size),
    };
    let rows = tray.chunks(size).skip(top).take(height);
    rows.map(|row| row[left..left + width].iter().map(|&piece| requirement(piece)).collect())
        .collect()
}
