//! The searches that differ only in which waiting node they take next.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use super::{
    Problem,
    tree::{Arrival, Ending, ROOT, Tree},
};

pub fn breadth_first<P: Problem>(tree: &mut Tree<P>) -> Ending {
    tree.counts_steps = true;
    let mut queue = VecDeque::from([ROOT]);
    while let Some(id) = queue.pop_front() {
        if tree.is_goal(id) {
            return Ok(Some(id));
        }
        tree.expand(id, queue.len(), |child, _, arrival| {
            queue.extend((arrival == Arrival::First).then_some(child));
        })?;
    }
    Ok(None)
}

pub fn depth_first<P: Problem>(tree: &mut Tree<P>) -> Ending {
    let mut stack = vec![ROOT];
    while let Some(id) = stack.pop() {
        if tree.is_goal(id) {
            return Ok(Some(id));
        }
        let waiting = stack.len();
        tree.expand(id, waiting, |child, _, arrival| {
            stack.extend((arrival == Arrival::First).then_some(child));
        })?;
        tree.work.backtracks += u64::from(stack.len() == waiting);
    }
    Ok(None)
}

/// What a best-first search sorts its frontier by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    Estimate,
    CostPlusEstimate,
}

/// Takes the lowest priority first. Ties go to the lower estimate, then to the older node.
///
/// A node that is reached more cheaply is expanded again, so that A* stays optimal under a
/// heuristic that is admissible but not consistent.
pub fn best_first<P: Problem>(tree: &mut Tree<P>, priority: Priority) -> Ending {
    let counts_cost = priority == Priority::CostPlusEstimate;
    let mut heap = BinaryHeap::from([Reverse((0, 0, ROOT, 0))]);
    while let Some(Reverse((_, _, id, cost))) = heap.pop() {
        let is_superseded = counts_cost && cost > tree.nodes[id].cost;
        if is_superseded {
            continue;
        }
        if tree.is_goal(id) {
            return Ok(Some(id));
        }
        tree.expand(id, heap.len(), |child, node, arrival| {
            if arrival == Arrival::First || (counts_cost && arrival == Arrival::Cheaper) {
                let priority = if counts_cost { node.total() } else { node.estimate.into() };
                heap.push(Reverse((priority, node.estimate, child, node.cost)));
            }
        })?;
    }
    Ok(None)
}
