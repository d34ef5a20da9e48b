//! The answers to an exercise: best moves, rational play, and what alpha-beta prunes.

use crate::{NodeKind, Tree, tree::Id};

/// A tree, with alpha-beta run on it from left to right.
pub struct Worked<'a> {
    pub(crate) tree: &'a Tree,
    /// For each node, whether alpha-beta looks at it.
    pub(crate) visited: Vec<bool>,
    /// The nodes of rational play, after the root.
    pub(crate) line: Vec<Id>,
}

impl<'a> Worked<'a> {
    /// Works the tree.
    pub fn new(tree: &'a Tree) -> Worked<'a> {
        let first_best = |&id: &Id| best_children(tree, id).next();
        let line = std::iter::successors(first_best(&0), first_best).collect();
        let mut worked = Worked { tree, visited: vec![false; tree.size()], line };
        worked.visit(0, f64::NEG_INFINITY, f64::INFINITY);
        worked
    }

    /// Every move that keeps the root's value.
    pub fn best(&self) -> Vec<&'a str> {
        best_children(self.tree, 0).map(|id| &*self.tree.nodes[id].label).collect()
    }

    /// The leftmost best move at each turn, up to a leaf or a move of chance.
    pub fn line(&self) -> Vec<&'a str> {
        self.line.iter().map(|&id| &*self.tree.nodes[id].label).collect()
    }

    /// The names of the nodes that alpha-beta never looks at, descendants included.
    pub fn pruned(&self) -> impl Iterator<Item = String> {
        self.tree.walk(0).filter(|&id| !self.visited[id]).map(|id| self.tree.name(id))
    }

    /// How many nodes alpha-beta looks at.
    pub fn visits(&self) -> usize {
        self.visited.iter().filter(|&&visited| visited).count()
    }

    /// Whether a node is the top of a pruned branch.
    pub(crate) fn is_cut(&self, id: Id) -> bool {
        !self.visited[id] && self.tree.nodes[id].parent.is_some_and(|parent| self.visited[parent])
    }

    /// What a child's search returns moves the window just as its true value does, so the values
    /// that are already backed up will serve.
    fn visit(&mut self, id: Id, mut alpha: f64, mut beta: f64) {
        self.visited[id] = true;
        let node = &self.tree.nodes[id];
        if node.kind == NodeKind::Chance {
            alpha = f64::NEG_INFINITY;
            beta = f64::INFINITY;
        }
        for &child in &node.children {
            self.visit(child, alpha, beta);
            match node.kind {
                NodeKind::Max => alpha = alpha.max(self.tree.nodes[child].value),
                NodeKind::Min => beta = beta.min(self.tree.nodes[child].value),
                _ => {}
            }
            if alpha >= beta {
                break;
            }
        }
    }
}

fn best_children(tree: &Tree, id: Id) -> impl Iterator<Item = Id> {
    let node = &tree.nodes[id];
    let keeps_value =
        |&child: &Id| node.kind != NodeKind::Chance && tree.nodes[child].value == node.value;
    node.children.iter().copied().filter(keeps_value)
}
