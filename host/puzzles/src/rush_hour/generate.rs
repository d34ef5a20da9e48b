//! New puzzles, by hill climbing on the length of the shortest solution.

use hotbout_rules::Rng;
use hotbout_search::path::{DEAD_END, Space};

use super::{Board, Car, Jam};

/// Boards with more states are passed over, which keeps each step of the climb quick.
const MOST_STATES: usize = 2500;
const STEPS: usize = 4000;
/// A climb that has gained nothing for this many steps starts again.
const PATIENCE: usize = 500;

/// A puzzle of `size` (4 to 8) whose shortest solution has `moves` moves, or else the longest one
/// found. Gives it with that length.
pub fn generate(size: u8, moves: u32, rng: &mut Rng) -> (Board, u32) {
    let red = Car { row: (size - 1) / 2, column: 0, length: 2, horizontal: true };
    let empty = (Board::new(size, 0, &[red]).expect("the red car fits"), 1);
    let mut best = empty.clone();
    let mut current = empty.clone();
    let mut stalled = 0;
    for _ in 0..STEPS {
        if best.1 >= moves {
            break;
        }
        if stalled == PATIENCE {
            current = empty.clone();
            stalled = 0;
        }
        stalled += 1;
        // A sparse board has too many states, so a climb starts from a crowded one.
        let added = if current == empty { 2 * usize::from(size).pow(2) } else { 1 + rng.below(30) };
        let changed = hardest_up_to(&mutated(&current.0, added, rng), moves);
        let Some(changed) = changed.filter(|changed| changed.1 >= current.1) else { continue };
        stalled *= usize::from(changed.1 == current.1);
        current = changed;
        if current.1 > best.1 {
            best = current.clone();
        }
    }
    best
}

/// The board less up to two cars, after some tries at parking new ones.
fn mutated(board: &Board, tries: usize, rng: &mut Rng) -> Board {
    let mut cars = board.cars().to_vec();
    let size = board.size();
    for _ in 0..rng.below(3).min(cars.len() - 1) {
        cars.swap_remove(1 + rng.below(cars.len() - 1));
    }
    for _ in 0..tries {
        let [row, column] = [(); 2].map(|()| rng.below(size.into()) as u8);
        let horizontal = rng.below(2) == 0 && row != board.red().row;
        cars.push(Car { row, column, length: 2 + u8::from(rng.below(4) == 0), horizontal });
        if Board::new(size, 0, &cars).is_err() {
            cars.pop();
        }
    }
    Board::new(size, 0, &cars).expect("each car was checked")
}

/// The state that is furthest from a solution, but no further than `moves`.
fn hardest_up_to(board: &Board, moves: u32) -> Option<(Board, u32)> {
    let space = Space::explore(&Jam(board), MOST_STATES).ok()?;
    let states = space.states().iter().zip(space.distances());
    let near = states.filter(|&(_, &distance)| distance <= moves && distance != DEAD_END);
    let (&placement, &distance) = near.max_by_key(|&(_, distance)| distance)?;
    Some((board.placed(placement), distance))
}
