//! A whole state space, with exact distances.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{DEAD_END, Exceeded, Problem, StateMap};

/// Every state that the start can reach, through goals too, numbered in breadth-first order.
#[derive(Clone, Debug)]
pub struct Space<S> {
    states: Vec<S>,
    numbers: StateMap<S, u32>,
    distances: Vec<u32>,
}

impl<S: Clone + Eq + std::hash::Hash> Space<S> {
    /// Explores a problem that has at most `most` states.
    pub fn explore<P: Problem<State = S>>(problem: &P, most: usize) -> Result<Space<S>, Exceeded> {
        let mut states = vec![problem.start()];
        let mut numbers = StateMap::from_iter([(problem.start(), 0)]);
        let mut edges = Vec::new();
        for from in 0.. {
            let Some(state) = states.get(from as usize).cloned() else { break };
            problem.successors(&state, |_, next, cost| {
                let to = *numbers.entry(next).or_insert_with_key(|next| {
                    states.push(next.clone());
                    states.len() as u32 - 1
                });
                edges.push(Edge { to, from, cost });
            });
            if states.len() > most {
                return Err(Exceeded::Nodes);
            }
        }
        let goals = states.iter().map(|state| problem.is_goal(state));
        Ok(Space { distances: distances_to(goals, edges), states, numbers })
    }

    /// The states; the start is first.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// For each state, the cost of the cheapest path to a goal, or [`DEAD_END`].
    pub fn distances(&self) -> &[u32] {
        &self.distances
    }

    /// The number of a state, which must be in the space.
    pub fn number(&self, state: &S) -> usize {
        self.numbers[state] as usize
    }
}

struct Edge {
    to: u32,
    from: u32,
    cost: u32,
}

/// Dijkstra's algorithm, backwards from all goals at once.
fn distances_to(goals: impl Iterator<Item = bool>, mut edges: Vec<Edge>) -> Vec<u32> {
    edges.sort_unstable_by_key(|edge| edge.to);
    let mut distances: Vec<u32> = goals.map(|goal| if goal { 0 } else { DEAD_END }).collect();
    let goals = (0..).zip(&distances).filter(|&(_, &distance)| distance == 0);
    let mut heap: BinaryHeap<_> = goals.map(|(state, _)| Reverse((0u32, state))).collect();
    while let Some(Reverse((distance, state))) = heap.pop() {
        let incoming = &edges[edges.partition_point(|edge| edge.to < state)..];
        for edge in incoming.iter().take_while(|edge| edge.to == state) {
            let through = distance.saturating_add(edge.cost);
            if through < distances[edge.from as usize] {
                distances[edge.from as usize] = through;
                heap.push(Reverse((through, edge.from)));
            }
        }
    }
    distances
}
