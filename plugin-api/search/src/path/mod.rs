//! Single-agent search: a path from a start to a goal.
//!
//! Describe a [`Problem`], then [`search`] it with any [`Algorithm`] and a heuristic. Every
//! algorithm detects repeated states, stops at its [`Limits`], and reports its [`Work`].

mod annealing;
mod deepening;
mod frontier;
mod hashing;
mod space;
mod tree;

use std::{
    fmt,
    hash::Hash,
    time::{Duration, Instant},
};

use frontier::Priority;
pub use hashing::StateMap;
pub use space::Space;
use tree::Tree;

/// The estimate for a state from which no goal can be reached. No search expands such a state.
pub const DEAD_END: u32 = u32::MAX;

/// A space of states to search.
pub trait Problem {
    /// What a search stores for each node, so it should be small.
    type State: Clone + Eq + Hash;
    /// A step from one state to another.
    type Action: Copy;

    /// Where every path starts.
    fn start(&self) -> Self::State;

    /// Whether a path may end here.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` with each action, the state that it leads to, and its cost.
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::Action, Self::State, u32));

    /// The bytes that one state holds on the heap, which count towards the memory limit.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// An order in which to expand nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The shallowest node first. It finds the fewest steps.
    BreadthFirst,
    /// The newest node first. It finds some path.
    DepthFirst,
    /// Depth first under a rising bound on cost. It finds a cheapest path.
    IterativeDeepening,
    /// The cheapest node first. It finds a cheapest path.
    UniformCost,
    /// The lowest estimate first. It finds some path.
    Greedy,
    /// The lowest cost plus estimate first. With an admissible heuristic, a cheapest path.
    AStar,
    /// Depth first under a rising bound on cost plus estimate. It finds what A* would.
    IdaStar,
    /// A random walk that grows ever less willing to raise the estimate. It finds some path.
    Annealing,
}

impl Algorithm {
    /// Every algorithm, in the order of declaration.
    pub const ALL: &[Algorithm] = &[
        Self::BreadthFirst,
        Self::DepthFirst,
        Self::IterativeDeepening,
        Self::UniformCost,
        Self::Greedy,
        Self::AStar,
        Self::IdaStar,
        Self::Annealing,
    ];

    /// A short name for command lines and tables.
    pub fn name(self) -> &'static str {
        ["bfs", "dfs", "iddfs", "ucs", "greedy", "astar", "idastar", "annealing"][self as usize]
    }

    /// Whether it consults the heuristic.
    pub fn is_informed(self) -> bool {
        matches!(self, Self::Greedy | Self::AStar | Self::IdaStar | Self::Annealing)
    }
}

/// Where a search gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most nodes to expand.
    pub nodes: u64,
    /// The most bytes for the search's own tables.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { nodes: 10_000_000, memory: 1 << 30 }
    }
}

/// The limit that ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exceeded {
    /// [`Limits::nodes`].
    Nodes,
    /// [`Limits::memory`].
    Memory,
}

impl Exceeded {
    /// `nodes` or `memory`.
    pub fn name(self) -> &'static str {
        ["nodes", "memory"][self as usize]
    }
}

impl fmt::Display for Exceeded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["node limit", "memory limit"][*self as usize])
    }
}

/// What a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// The times that a node's successors were listed.
    pub expanded: u64,
    /// The successors listed, repeats included.
    pub generated: u64,
    /// The most nodes that waited to be expanded at one time.
    pub peak_frontier: usize,
    /// The times that a depth-first search went back to a shallower node.
    pub backtracks: u64,
    /// Time on the wall clock.
    pub time: Duration,
}

/// The end of a search.
#[derive(Clone, Debug)]
pub struct Searched<A> {
    /// The actions that reach a goal, or `None` if it is proven that none do.
    pub path: Result<Option<Vec<A>>, Exceeded>,
    /// What it took.
    pub work: Work,
}

impl<A> Searched<A> {
    /// The path, if one was found.
    pub fn found(&self) -> Option<&[A]> {
        self.path.as_ref().ok()?.as_deref()
    }

    /// The [`branching_factor`] of the nodes expanded, if a path was found.
    pub fn branching_factor(&self) -> Option<f64> {
        branching_factor(self.work.expanded, self.found()?.len())
    }
}

/// Searches for a path. `heuristic` estimates the cost from a state to the nearest goal, and is
/// asked once for each state. Only annealing uses `seed`.
///
/// ```
/// use hotbout_search::path::{Algorithm, Limits, Problem, search};
///
/// /// From 1 to 10, by adding one or doubling.
/// struct Count;
///
/// impl Problem for Count {
///     type State = u32;
///     type Action = &'static str;
///
///     fn start(&self) -> u32 {
///         1
///     }
///
///     fn is_goal(&self, &number: &u32) -> bool {
///         number == 10
///     }
///
///     fn successors(&self, &number: &u32, mut visit: impl FnMut(&'static str, u32, u32)) {
///         visit("add one", number + 1, 1);
///         visit("double", number * 2, 1);
///     }
/// }
///
/// let searched = search(&Count, Algorithm::AStar, |_| 0, Limits::default(), 0);
/// assert_eq!(searched.found().map(<[_]>::len), Some(4));
/// ```
pub fn search<P: Problem>(
    problem: &P,
    algorithm: Algorithm,
    mut heuristic: impl FnMut(&P::State) -> u32,
    limits: Limits,
    seed: u64,
) -> Searched<P::Action> {
    let started = Instant::now();
    let mut estimate =
        |state: &P::State| if algorithm.is_informed() { heuristic(state) } else { 0 };
    let mut tree = Tree::new(problem, &mut estimate, limits);
    let goal = match algorithm {
        Algorithm::BreadthFirst => frontier::breadth_first(&mut tree),
        Algorithm::DepthFirst => frontier::depth_first(&mut tree),
        Algorithm::UniformCost | Algorithm::AStar => {
            frontier::best_first(&mut tree, Priority::CostPlusEstimate)
        }
        Algorithm::Greedy => frontier::best_first(&mut tree, Priority::Estimate),
        Algorithm::IterativeDeepening | Algorithm::IdaStar => deepening::deepen(&mut tree),
        Algorithm::Annealing => annealing::anneal(&mut tree, seed),
    };
    let path = goal.map(|goal| goal.map(|goal| tree.path_to(goal)));
    Searched { path, work: Work { time: started.elapsed(), ..tree.work } }
}

/// The effective branching factor: the `b` for which `nodes + 1 = 1 + b + … + b^depth`.
pub fn branching_factor(nodes: u64, depth: usize) -> Option<f64> {
    let tree_size = |b: f64| (0..depth).fold(0.0, |size, _| (size + 1.0) * b);
    let mut low = 0.0;
    let mut high = nodes as f64;
    for _ in 0..100 {
        let middle = f64::midpoint(low, high);
        *(if tree_size(middle) < nodes as f64 { &mut low } else { &mut high }) = middle;
    }
    (depth > 0).then_some(high)
}
