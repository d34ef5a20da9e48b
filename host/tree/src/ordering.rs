//! The order of moves under which alpha-beta prunes most.
//!
//! "Best move first" is the textbook answer, and on a tree of uneven branches it can be beaten: a
//! small, second-best branch may narrow the window for a large one. So this finds the true least
//! cost. At a node, some children in rising order of merit narrow the window, and the last of them
//! is the best or causes a cut-off. The others follow under the narrowest window, or are pruned.
//! Which children to put in that chain is a shortest-path problem.

use std::collections::HashMap;

use crate::{NodeKind, Tree, tree::Id};

/// The most costs that are asked for, which bounds time and memory.
const MAX_STEPS: u64 = 10_000_000;

/// A tree with too many different values to try every order that could be best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the tree has too many different values to find its best order")]
pub struct TooTangled;

/// Reorders each node's children so that alpha-beta visits the fewest nodes that it can.
pub fn order_for_pruning(tree: &mut Tree) -> Result<(), TooTangled> {
    let mut planner = Planner { tree, costs: HashMap::new(), steps: 0 };
    let mut orders = Vec::new();
    planner.arrange(0, OPEN, &mut orders)?;
    for (id, children) in orders {
        tree.nodes[id].children = children;
    }
    Ok(())
}

/// Alpha and beta.
type Window = [f64; 2];
const OPEN: Window = [f64::NEG_INFINITY, f64::INFINITY];

/// The children of a node in their best order, each with its window unless it is pruned.
type Plan = Vec<(Id, Option<Window>)>;

struct Planner<'a> {
    tree: &'a Tree,
    costs: HashMap<(Id, [u64; 2]), usize>,
    steps: u64,
}

impl Planner<'_> {
    fn arrange(
        &mut self,
        id: Id,
        window: Window,
        orders: &mut Vec<(Id, Vec<Id>)>,
    ) -> Result<(), TooTangled> {
        let plan = self.plan(id, window)?;
        orders.push((id, plan.iter().map(|&(child, _)| child).collect()));
        let mut searched = plan.into_iter().filter_map(|(child, window)| Some((child, window?)));
        searched.try_for_each(|(child, window)| self.arrange(child, window, orders))
    }

    /// The fewest nodes that a search of `id` visits; none if it has no window.
    fn cost(&mut self, id: Id, window: Option<Window>) -> Result<usize, TooTangled> {
        self.steps += 1;
        let Some(window) = window else { return Ok(0) };
        let key = (id, window.map(f64::to_bits));
        if self.steps > MAX_STEPS {
            return Err(TooTangled);
        } else if self.tree.nodes[id].children.is_empty() {
            return Ok(1);
        } else if let Some(&cost) = self.costs.get(&key) {
            return Ok(cost);
        }
        let mut cost = 1;
        for (child, window) in self.plan(id, window)? {
            cost += self.cost(child, window)?;
        }
        self.costs.insert(key, cost);
        Ok(cost)
    }

    fn plan(&mut self, id: Id, [alpha, beta]: Window) -> Result<Plan, TooTangled> {
        let nodes = &self.tree.nodes;
        let node = &self.tree.nodes[id];
        // Merit is value as the mover sees it, so that one routine serves both sides.
        let (sign, floor, ceiling) = match node.kind {
            NodeKind::Max => (1.0, alpha, beta),
            NodeKind::Min => (-1.0, -beta, -alpha),
            _ => return Ok(node.children.iter().map(|&child| (child, Some(OPEN))).collect()),
        };
        let merit = |child: Id| sign * nodes[child].value;
        let window_above = |merit: f64| {
            let floor = floor.max(merit);
            (floor < ceiling).then_some(if sign > 0.0 { [floor, beta] } else { [alpha, -floor] })
        };
        let mut best_first = node.children.clone();
        best_first.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        let narrowest = window_above(merit(id));

        // For each child, the cheapest chain that ends with it: its cost over that of searching
        // the same children last, and its members with their windows.
        let mut chains: Vec<(f64, isize, Plan)> = vec![(floor, 0, Vec::new())];
        for &child in best_first.iter().rev().filter(|&&child| merit(child) > floor) {
            let mut cheapest = (isize::MAX, 0);
            for (index, &(reached, extra, _)) in chains.iter().enumerate() {
                if reached < merit(child).min(ceiling) {
                    let cost = self.cost(child, window_above(reached))? as isize;
                    cheapest = cheapest.min((extra + cost, index));
                }
            }
            let (reached, _, chain) = &chains[cheapest.1];
            let chain = [&chain[..], &[(child, window_above(*reached))]].concat();
            chains.push((merit(child), cheapest.0 - self.cost(child, narrowest)? as isize, chain));
        }

        let complete = chains.into_iter().rev().filter(|chain| chain.0 >= merit(id).min(ceiling));
        let (_, _, mut plan) = complete.min_by_key(|chain| chain.1).expect("a child is the best");
        best_first.retain(|child| plan.iter().all(|(chained, _)| chained != child));
        plan.extend(best_first.into_iter().map(|child| (child, narrowest)));
        Ok(plan)
    }
}
