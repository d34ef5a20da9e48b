//! Judging a heuristic on the bundled puzzles.
//!
//! The heuristic is asked once about every reachable state. Its answers decide admissibility and
//! consistency exactly, and A* then runs here on those same answers, so no count comes from it.

use std::sync::LazyLock;

use hotbout_files::TextFile;
use hotbout_search::path::{Algorithm, Limits, Space, search};
use serde::{Deserialize, Serialize};

use super::{Board, Jam, Placement, read};
use crate::Listed;

/// Names the set of puzzles and the way of counting. Verdicts of two revisions do not compare.
pub const REVISION: u32 = 1;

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

/// All that was found out about a heuristic. It is stored, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The states that it was asked about.
    pub states: usize,
    /// Whether it never estimates more than the moves that are left.
    pub admissible: bool,
    /// Whether it gives 0 at each goal, and never falls by more than 1 in a move.
    pub consistent: bool,
    /// The nodes that A* expanded over all puzzles.
    pub expanded: u64,
    /// The effective branching factor over the puzzles.
    pub ebf: Spread,
    /// The overestimated state that is nearest to a goal.
    pub overestimate: Option<Overestimate>,
    /// The move nearest to a goal over which the estimate falls too far.
    pub cliff: Option<Cliff>,
    /// A* on each puzzle.
    pub puzzles: Vec<Attempt>,
}

/// How a figure varies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The sample standard deviation.
    pub deviation: f64,
    /// The least.
    pub min: f64,
    /// The greatest.
    pub max: f64,
}

/// A counterexample to admissibility. Boards and moves are in the puzzle's notation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overestimate {
    /// The state.
    pub board: String,
    /// What the heuristic gave.
    pub estimate: u32,
    /// A solution with fewer moves than that.
    pub moves: Vec<String>,
}

/// A counterexample to consistency.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cliff {
    /// The state before the move.
    pub board: String,
    /// The move.
    #[serde(rename = "move")]
    pub step: String,
    /// The state after it.
    pub after: String,
    /// What the heuristic gave for the two.
    pub estimates: [u32; 2],
}

/// A* on one puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attempt {
    /// The puzzle's name.
    pub name: String,
    /// Its cells by rows.
    pub board: String,
    /// The fewest moves that solve it.
    pub shortest: u32,
    /// The solution that A* found.
    pub moves: Vec<String>,
    /// The nodes expanded.
    pub expanded: u64,
    /// The nodes generated.
    pub generated: u64,
    /// The effective branching factor of the nodes expanded.
    pub ebf: f64,
}

/// Judges a heuristic. `ask` gets all states of one puzzle, its start first, and must give an
/// estimate for each.
pub fn judge<E>(mut ask: impl FnMut(&[Board]) -> Result<Vec<u32>, E>) -> Result<Verdict, E> {
    let mut sheets = Vec::new();
    for (listed, space) in EXAM.iter() {
        let boards: Vec<_> = space.states().iter().map(|&at| listed.puzzle.placed(at)).collect();
        sheets.push(Sheet { listed, space, estimates: ask(&boards)? });
    }
    let puzzles: Vec<Attempt> = sheets.iter().map(Sheet::attempt).collect();
    let overestimate = smallest(&sheets, Sheet::overestimate);
    let cliff = smallest(&sheets, Sheet::cliff);
    Ok(Verdict {
        states: sheets.iter().map(|sheet| sheet.estimates.len()).sum(),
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
fn smallest<T>(sheets: &[Sheet], find: impl Fn(&Sheet, usize) -> Option<T>) -> Option<T> {
    let mut states = Vec::new();
    for (index, Sheet { listed, space, .. }) in sheets.iter().enumerate() {
        let (cars, distances) = (listed.puzzle.cars().len(), space.distances().iter());
        states.extend(distances.enumerate().map(|(state, &left)| (left, cars, index, state)));
    }
    states.sort_unstable();
    states.into_iter().find_map(|(_, _, sheet, state)| find(&sheets[sheet], state))
}

/// A heuristic's answers for one puzzle, by the number of the state.
struct Sheet {
    listed: &'static Listed<Board>,
    space: &'static Space<Placement>,
    estimates: Vec<u32>,
}

impl Sheet {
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
        let (board, before) = (self.board(state), self.estimates[state]);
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
        let (count, values) = (values.len() as f64, values.iter().copied());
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
