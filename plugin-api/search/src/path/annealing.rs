//! Simulated annealing, with the heuristic as the energy.

use hotbout_rules::Rng;

use super::{
    Problem,
    tree::{Arrival, Ending, ROOT, Tree},
};

const HOT: f64 = 4.0;
/// Below this the walk is stuck in a basin, so it is heated again.
const FROZEN: f64 = 0.3;
const COOLING: f64 = 0.999;

/// The path is the cheapest one that the walk has seen to its goal, so it has no loops. Once every
/// state that was met has been expanded, there is proof that no goal exists.
pub fn anneal<P: Problem>(tree: &mut Tree<P>, seed: u64) -> Ending {
    let mut rng = Rng::new(seed);
    let mut temperature = HOT;
    let mut here = ROOT;
    let mut neighbours = Vec::new();
    let mut visited = Vec::new();
    let mut unvisited = 1;
    while !tree.is_goal(here) {
        visited.resize(tree.nodes.len(), false);
        unvisited -= usize::from(!std::mem::replace(&mut visited[here], true));
        neighbours.clear();
        tree.expand(here, unvisited, |child, _, arrival| {
            neighbours.push(child);
            unvisited += usize::from(arrival == Arrival::First);
        })?;
        if unvisited == 0 {
            return Ok(None);
        }
        let next = rng.pick(&neighbours).unwrap_or(ROOT);
        let rise = f64::from(tree.nodes[next].estimate) - f64::from(tree.nodes[here].estimate);
        if rng.fraction() < (-rise / temperature).exp() {
            here = next;
        }
        temperature = if temperature < FROZEN { HOT } else { temperature * COOLING };
    }
    Ok(Some(here))
}
