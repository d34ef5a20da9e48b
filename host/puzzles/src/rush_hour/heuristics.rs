//! The bundled heuristics. Each is admissible and consistent, and so is the maximum of any of them.

use hotbout_search::path::Space;

use super::{Board, Car, Jam, Placement};

/// A heuristic that is ready for the states of one puzzle.
pub type Heuristic = Box<dyn Fn(&Board) -> u32>;

/// The cars that a pattern keeps. With at most 7 places for each, its table is always small.
const PATTERN_CARS: usize = 6;

/// A heuristic that comes with hotbout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BundledHeuristic {
    /// Always 0.
    Zero,
    /// The red car, and each car in its way.
    Blocking,
    /// Those, and the fewest other cars that must move to let the blockers out of the way.
    Clearance,
    /// The exact answer once all but the six most obstructive cars are lifted off the board.
    Pattern,
}

impl BundledHeuristic {
    /// Every one, in the order of declaration.
    pub const ALL: &[BundledHeuristic] =
        &[Self::Zero, Self::Blocking, Self::Clearance, Self::Pattern];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["zero", "blocking", "clearance", "pattern"][self as usize]
    }

    /// The one with a name.
    pub fn named(name: &str) -> Option<BundledHeuristic> {
        BundledHeuristic::ALL.iter().copied().find(|bundled| bundled.name() == name)
    }

    /// The heuristic for the states that `start` can reach.
    pub fn prepare(self, start: &Board) -> Heuristic {
        match self {
            BundledHeuristic::Zero => Box::new(|_| 0),
            BundledHeuristic::Blocking => Box::new(blocking),
            BundledHeuristic::Clearance => Box::new(clearance),
            BundledHeuristic::Pattern => pattern(start),
        }
    }
}

fn blocking(board: &Board) -> u32 {
    if board.is_solved() { 0 } else { 1 + board.blockers().count() as u32 }
}

fn clearance(board: &Board) -> u32 {
    let mut ways = [[None; 2]; 8];
    let mut count = 0;
    for blocker in board.blockers() {
        ways[count] = ways_out(board, blocker);
        count += 1;
    }
    u32::from(!board.is_solved()) + count as u32 + fewest_cars(&ways[..count], 0)
}

/// For each side on which a blocker can leave the red car's lane, the set of cars that it would
/// have to drive through.
fn ways_out(board: &Board, blocker: usize) -> [Option<u32>; 2] {
    let car = board.cars()[blocker];
    let red = board.red();
    let lane = if red.horizontal { red.row } else { red.column };
    let beyond = lane + 1 + car.length;
    let back = lane.checked_sub(car.length).map(|start| car.stretch(start, car.offset()));
    let forth = (beyond <= board.size()).then(|| car.stretch(car.offset() + car.length, beyond));
    [back, forth].map(|cells| {
        let cells = cells.filter(|cells| cells & board.walls() == 0)?;
        let crosses = car.horizontal != red.horizontal;
        crosses.then(|| board.cars_on(cells).map(|other| 1 << other).sum())
    })
}

/// The size of the smallest union of one way out for each blocker. A car that is in the way of
/// two blockers may free both in one move, so it counts once.
fn fewest_cars(ways: &[[Option<u32>; 2]], moved: u32) -> u32 {
    let Some((first, rest)) = ways.split_first() else { return moved.count_ones() };
    let best = first.iter().flatten().map(|cars| fewest_cars(rest, moved | cars)).min();
    best.unwrap_or_else(|| fewest_cars(rest, moved))
}

/// A pattern database. Lifting cars off only adds moves, so the answer without them is a bound.
fn pattern(start: &Board) -> Heuristic {
    let kept = most_obstructive(start);
    let cars: Vec<Car> = kept.iter().map(|&car| start.cars()[car]).collect();
    let thinned = Board::new(start.size(), start.walls(), &cars).expect("fewer cars still fit");
    let space = Space::explore(&Jam(&thinned), usize::MAX).expect("there is no limit");
    Box::new(move |board| {
        let placement: Placement = kept.iter().map(|&car| board.cars()[car].offset()).collect();
        space.distances()[space.number(&placement)]
    })
}

/// The red car, the cars in its lane, the cars in theirs, and so on.
fn most_obstructive(board: &Board) -> Vec<usize> {
    let mut kept = vec![0];
    for next in 0..PATTERN_CARS {
        let Some(&car) = kept.get(next) else { break };
        let lane = board.cars()[car].stretch(0, board.size());
        let others: Vec<usize> = board.cars_on(lane).filter(|car| !kept.contains(car)).collect();
        kept.extend(others);
    }
    kept.truncate(PATTERN_CARS);
    kept
}
