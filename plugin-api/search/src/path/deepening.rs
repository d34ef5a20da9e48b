//! IDA*, which under the zero heuristic is plain iterative deepening.
//!
//! It keeps each state's best cost from one round to the next. Without that table, a puzzle whose
//! moves commute has exponentially many paths, and one with no solution is searched for ever.

use super::{
    DEAD_END, Problem,
    tree::{Arrival, Ending, ROOT, Tree},
};

pub fn deepen<P: Problem>(tree: &mut Tree<P>) -> Ending {
    let mut bound = tree.nodes[ROOT].total();
    loop {
        if let Some(goal) = search_within(tree, bound)? {
            return Ok(Some(goal));
        }
        let alive = tree.nodes.iter().filter(|node| node.estimate != DEAD_END);
        match alive.map(|node| node.total()).filter(|&total| total > bound).min() {
            Some(next) => bound = next,
            None => return Ok(None),
        }
    }
}

fn search_within<P: Problem>(tree: &mut Tree<P>, bound: u64) -> Ending {
    let mut stack = vec![ROOT];
    let mut entered = vec![false; tree.nodes.len()];
    entered[ROOT] = true;
    while let Some(id) = stack.pop() {
        if tree.is_goal(id) {
            return Ok(Some(id));
        }
        let waiting = stack.len();
        tree.expand(id, waiting, |child, node, arrival| {
            entered.resize(entered.len().max(child + 1), false);
            let is_news = match arrival {
                Arrival::First | Arrival::Cheaper => true,
                Arrival::Equal => !entered[child],
                Arrival::Dearer => false,
            };
            if is_news && node.total() <= bound {
                entered[child] = true;
                stack.push(child);
            }
        })?;
        tree.work.backtracks += u64::from(stack.len() == waiting);
    }
    Ok(None)
}
