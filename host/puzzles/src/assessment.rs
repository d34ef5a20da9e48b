//! What a judge finds out about a heuristic, for any puzzle.

use serde::{Deserialize, Serialize};

/// Gives an estimate for each of some states in a puzzle's notation; none if the heuristic fails.
pub type Estimator<'a> = dyn FnMut(&[String]) -> Option<Vec<u32>> + 'a;

/// The judge of one puzzle's heuristics.
#[derive(Clone, Copy, Debug)]
pub struct HeuristicJudge {
    /// The puzzle.
    pub puzzle: &'static str,
    /// Names the set of puzzles and the way of counting. Two revisions do not compare.
    pub revision: u32,
    /// Assesses a heuristic; none if it fails.
    pub assess: fn(&mut Estimator) -> Option<Assessment>,
    /// The bundled heuristics, by name.
    pub bundled: fn() -> &'static [(&'static str, Assessment)],
    /// A state, as lines of text.
    pub draw: fn(&str) -> Vec<String>,
}

impl PartialEq for HeuristicJudge {
    fn eq(&self, other: &HeuristicJudge) -> bool {
        self.puzzle == other.puzzle && self.revision == other.revision
    }
}

/// All that was found out about a heuristic. It is stored, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assessment {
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
