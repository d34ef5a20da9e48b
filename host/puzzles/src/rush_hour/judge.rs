//! Judging a heuristic on the bundled puzzles.
//!
//! The heuristic is asked once about every reachable state. Its answers decide admissibility and
//! consistency exactly, and A* then runs here on those same answers, so no count comes from it.

use std::{convert::Infallible, sync::LazyLock};

use hotbout_files::TextFile;
use hotbout_rules::puzzles::Puzzle;
use hotbout_search::path::{Algorithm, Limits, Space, search};

use super::{Board, BundledHeuristic, Jam, Placement, read};
use crate::{
    Listed,
    assessment::{Assessment, Attempt, Cliff, HeuristicJudge, Overestimate, Spread},
};

/// The bundled puzzles, each with all of its states.
static EXAM: LazyLock<Vec<(Listed<Board>, Space<Placement>)>> = LazyLock::new(|| {
    let explored = |listed: Listed<Board>| {
        let space = Space::explore(&Jam(&listed.puzzle), usize::MAX).expect("there is no limit");
        (listed, space)
    };
    puzzles().into_iter().map(explored).collect()
});

/// The bundled puzzles, easiest first.
pub fn puzzles() -> Vec<Listed<Board>> {
    let file = TextFile { name: "puzzles.txt".into(), text: include_str!("puzzles.txt").into() };
    read(&file, None).expect("the bundled puzzles are sound")
}

/// The judge, for a host that knows no puzzle.
pub const JUDGE: HeuristicJudge = HeuristicJudge {
    puzzle: Board::NAME,
    revision: 1,
    assess: |estimate| {
        let ask = |boards: &[Board]| {
            let states: Vec<String> = boards.iter().map(Board::to_string).collect();
            estimate(&states).ok_or(())
        };
        judge(ask).ok()
    },
    bundled: || &BUNDLED,
    draw: |state| state.parse::<Board>().map(|board| board.grid()).unwrap_or_default(),
};

static BUNDLED: LazyLock<Vec<(&str, Assessment)>> = LazyLock::new(|| {
    let assessed = |bundled: &BundledHeuristic| {
        let Ok(assessment) = judge(|boards| {
            Ok::<_, Infallible>(boards.iter().map(bundled.prepare(&boards[0])).collect())
        });
        (bundled.name(), assessment)
    };
    BundledHeuristic::ALL.iter().map(assessed).collect()
});

/// Judges a heuristic. `ask` gets all states of one puzzle, its start first, and must give an
/// estimate for each.
pub fn judge<E>(mut ask: impl FnMut(&[Board]) -> Result<Vec<u32>, E>) -> Result<Assessment, E> {
    let mut estimated = Vec::new();
    for (listed, space) in EXAM.iter() {
        let boards: Vec<_> = space.states().iter().map(|&at| listed.puzzle.placed(at)).collect();
        estimated.push(EstimatedPuzzle { listed, space, estimates: ask(&boards)? });
    }
    let puzzles: Vec<Attempt> = estimated.iter().map(EstimatedPuzzle::attempt).collect();
    let overestimate = smallest(&estimated, EstimatedPuzzle::overestimate);
    let cliff = smallest(&estimated, EstimatedPuzzle::cliff);
    Ok(Assessment {
        states: estimated.iter().map(|puzzle| puzzle.estimates.len()).sum(),
        admissible: overestimate.is_none(),
        // With no cliff, an overestimate means that some goal is not given 0.
        consistent: cliff.is_none() && overestimate.is_none(),
        expanded: puzzles.iter().map(|attempt| attempt.expanded).sum(),
        ebf: Spread::of(&puzzles.iter().map(|attempt| attempt.ebf).collect::<Vec<_>>()),
        overestimate,
        cliff,
        puzzles,
    })
}

/// The counterexample that is nearest to a goal, and among those has the fewest cars.
fn smallest<T>(
    estimated: &[EstimatedPuzzle],
    find: impl Fn(&EstimatedPuzzle, usize) -> Option<T>,
) -> Option<T> {
    let mut states = Vec::new();
    for (index, EstimatedPuzzle { listed, space, .. }) in estimated.iter().enumerate() {
        let cars = listed.puzzle.cars().len();
        let distances = space.distances().iter();
        states.extend(distances.enumerate().map(|(state, &left)| (left, cars, index, state)));
    }
    states.sort_unstable();
    states.into_iter().find_map(|(_, _, puzzle, state)| find(&estimated[puzzle], state))
}

/// A heuristic's answers for one puzzle, by the number of the state.
struct EstimatedPuzzle {
    listed: &'static Listed<Board>,
    space: &'static Space<Placement>,
    estimates: Vec<u32>,
}

impl EstimatedPuzzle {
    fn board(&self, state: usize) -> Board {
        self.listed.puzzle.placed(self.space.states()[state])
    }

    fn attempt(&self) -> Attempt {
        let start = &self.listed.puzzle;
        // Every state can reach a goal, so a claim of a dead end is only a very high estimate.
        let estimate = |at: &Placement| self.estimates[self.space.number(at)].min(u32::MAX - 1);
        let searched = search(&Jam(start), Algorithm::AStar, estimate, Limits::default(), 0);
        let moves = searched.found().unwrap_or_default().iter();
        Attempt {
            name: self.listed.name.clone(),
            board: start.to_string(),
            shortest: self.space.distances()[0],
            moves: moves.map(|&step| start.move_text(step)).collect(),
            expanded: searched.work.expanded,
            generated: searched.work.generated,
            ebf: searched.branching_factor().unwrap_or_default(),
        }
    }

    fn overestimate(&self, state: usize) -> Option<Overestimate> {
        let estimate = self.estimates[state];
        (estimate > self.space.distances()[state]).then(|| {
            let board = self.board(state);
            let exact = |at: &Placement| self.space.distances()[self.space.number(at)];
            let searched = search(&Jam(&board), Algorithm::AStar, exact, Limits::default(), 0);
            let moves = searched.found().unwrap_or_default().iter();
            let moves = moves.map(|&step| board.move_text(step)).collect();
            Overestimate { board: board.to_string(), estimate, moves }
        })
    }

    fn cliff(&self, state: usize) -> Option<Cliff> {
        let board = self.board(state);
        let before = self.estimates[state];
        board.moves().into_iter().find_map(|step| {
            let after = self.estimates[self.space.number(&self.space.states()[state].after(step))];
            (before > after.saturating_add(1)).then(|| Cliff {
                board: board.to_string(),
                step: board.move_text(step),
                after: board.after(step).to_string(),
                estimates: [before, after],
            })
        })
    }
}

impl Spread {
    fn of(values: &[f64]) -> Spread {
        let count = values.len() as f64;
        let values = values.iter().copied();
        let mean = values.clone().sum::<f64>() / count;
        let squares: f64 = values.clone().map(|value| (value - mean).powi(2)).sum();
        Spread {
            mean,
            deviation: (squares / (count - 1.0)).sqrt(),
            min: values.clone().fold(f64::INFINITY, f64::min),
            max: values.fold(0.0, f64::max),
        }
    }
}
