//! The states that a search has met, each with the best way to it. Work is counted here alone, so
//! that all algorithms count alike.

use std::collections::hash_map::Entry;

use super::{DEAD_END, Exceeded, Limits, Problem, StateMap, Work};

/// The index of a node.
pub type Id = usize;
/// The start's node.
pub const ROOT: Id = 0;
/// How an algorithm ends: at a goal, with none to be found, or at a limit.
pub type Ending = Result<Option<Id>, Exceeded>;

pub struct Node<P: Problem> {
    pub state: P::State,
    pub parent: Option<(Id, P::Action)>,
    /// Of the cheapest known path from the start.
    pub cost: u32,
    pub estimate: u32,
}

impl<P: Problem> Node<P> {
    /// Cost plus estimate: the `f` of the textbooks.
    pub fn total(&self) -> u64 {
        u64::from(self.cost) + u64::from(self.estimate)
    }
}

/// How a new path to a node compares with the best that was known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    First,
    Cheaper,
    Equal,
    Dearer,
}

pub struct Tree<'a, P: Problem> {
    problem: &'a P,
    heuristic: &'a mut dyn FnMut(&P::State) -> u32,
    limits: Limits,
    ids: StateMap<P::State, Id>,
    pub nodes: Vec<Node<P>>,
    pub work: Work,
    /// Whether every action is taken to cost 1.
    pub counts_steps: bool,
}

impl<'a, P: Problem> Tree<'a, P> {
    pub fn new(
        problem: &'a P,
        heuristic: &'a mut dyn FnMut(&P::State) -> u32,
        limits: Limits,
    ) -> Tree<'a, P> {
        let state = problem.start();
        let ids = StateMap::from_iter([(state.clone(), ROOT)]);
        let nodes = vec![Node { estimate: heuristic(&state), state, parent: None, cost: 0 }];
        Tree { problem, heuristic, limits, ids, nodes, work: Work::default(), counts_steps: false }
    }

    pub fn is_goal(&self, id: Id) -> bool {
        self.problem.is_goal(&self.nodes[id].state)
    }

    /// Lists a node's successors, dead ends aside. `waiting` is the size of the frontier.
    pub fn expand(
        &mut self,
        id: Id,
        waiting: usize,
        mut visit: impl FnMut(Id, &Node<P>, Arrival),
    ) -> Result<(), Exceeded> {
        self.charge(waiting)?;
        let state = self.nodes[id].state.clone();
        let so_far = self.nodes[id].cost;
        self.problem.successors(&state, |action, state, price| {
            self.work.generated += 1;
            let price = if self.counts_steps { 1 } else { price };
            let cost = so_far.saturating_add(price);
            let parent = Some((id, action));
            let (child, arrival) = match self.ids.entry(state) {
                Entry::Vacant(entry) => {
                    let state = entry.key().clone();
                    let estimate = (self.heuristic)(&state);
                    self.nodes.push(Node { state, parent, cost, estimate });
                    (*entry.insert(self.nodes.len() - 1), Arrival::First)
                }
                Entry::Occupied(entry) => {
                    (*entry.get(), self.nodes[*entry.get()].offer(cost, parent))
                }
            };
            if self.nodes[child].estimate != DEAD_END {
                visit(child, &self.nodes[child], arrival);
            }
        });
        Ok(())
    }

    fn charge(&mut self, waiting: usize) -> Result<(), Exceeded> {
        self.work.peak_frontier = self.work.peak_frontier.max(waiting + 1);
        // A hash table that doubles holds its old and new slots at once: up to 3.5 for each entry.
        let table = 7 * (size_of::<(P::State, Id)>() + 1) / 2;
        let node = size_of::<Node<P>>() + table + self.problem.heap_bytes();
        if self.nodes.len() * node + waiting * 24 > self.limits.memory {
            return Err(Exceeded::Memory);
        }
        if self.work.expanded >= self.limits.nodes {
            return Err(Exceeded::Nodes);
        }
        self.work.expanded += 1;
        Ok(())
    }

    pub fn path_to(&self, goal: Id) -> Vec<P::Action> {
        let steps =
            std::iter::successors(self.nodes[goal].parent, |&(id, _)| self.nodes[id].parent);
        let mut path: Vec<_> = steps.map(|(_, action)| action).collect();
        path.reverse();
        path
    }
}

impl<P: Problem> Node<P> {
    /// Takes another path to this node, if it is cheaper.
    fn offer(&mut self, cost: u32, parent: Option<(Id, P::Action)>) -> Arrival {
        if cost < self.cost {
            self.cost = cost;
            self.parent = parent;
            return Arrival::Cheaper;
        }
        if cost == self.cost { Arrival::Equal } else { Arrival::Dearer }
    }
}
