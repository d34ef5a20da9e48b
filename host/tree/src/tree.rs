//! A game tree, held whole.

use std::collections::HashMap;

use hotbout_rules::text::join;

/// The most nodes in a tree.
pub const MAX_NODES: usize = 2_000_000;
/// The most plies from the root to a leaf.
pub const MAX_DEPTH: usize = 200;
/// The most nodes in a picture.
pub const MAX_DRAWN: usize = 2_000;

/// A node's number. The root is 0, and a node's descendants come right after it.
pub(crate) type Id = usize;

/// Where a node's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// The highest of its children's.
    Max,
    /// The lowest of its children's.
    Min,
    /// The weighted mean of its children's.
    Chance,
    /// The end of the game, or a typed number.
    Leaf,
    /// The game's evaluation, where the depth cut the tree short.
    Estimate,
}

impl NodeKind {
    pub(crate) fn word(self) -> &'static str {
        match self {
            NodeKind::Max => "max",
            NodeKind::Min => "min",
            NodeKind::Chance => "chance",
            NodeKind::Leaf => "leaf",
            NodeKind::Estimate => "estimate",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// A typed name, or the move that leads here.
    pub label: Box<str>,
    pub kind: NodeKind,
    pub value: f64,
    /// How often chance picks this node among its siblings.
    pub weight: u32,
    pub parent: Option<Id>,
    /// From left to right.
    pub children: Vec<Id>,
}

/// A tree, with every value backed up for the first player.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub(crate) nodes: Vec<Node>,
    /// Whether labels are moves, so that it takes a path to name a node.
    pub(crate) of_moves: bool,
    /// The positions that are short enough to show.
    pub(crate) positions: HashMap<Id, String>,
}

impl Tree {
    /// The number of nodes.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// The root's value.
    pub fn value(&self) -> f64 {
        self.nodes[0].value
    }

    /// The greatest depth to which the tree can be drawn.
    pub fn drawable_depth(&self) -> usize {
        let mut level = vec![0];
        let mut drawn = 1;
        let fits = |_: &usize| {
            level = level.iter().flat_map(|&id| self.nodes[id].children.clone()).collect();
            drawn += level.len();
            drawn <= MAX_DRAWN && !level.is_empty()
        };
        (0..).take_while(fits).count()
    }

    /// The top of the tree, with the nodes at `depth` as leaves that keep their values.
    pub fn cut(&self, depth: usize) -> Tree {
        let mut top = Tree { of_moves: self.of_moves, ..Tree::default() };
        self.copy_into(&mut top, 0, None, depth);
        top
    }

    fn copy_into(&self, top: &mut Tree, id: Id, parent: Option<Id>, depth: usize) {
        let node = &self.nodes[id];
        let kind = if depth == 0 { NodeKind::Leaf } else { node.kind };
        let copy = top.add(parent, &node.label, kind, node.value);
        top.nodes[copy].weight = node.weight;
        for &child in node.children.iter().filter(|_| depth > 0) {
            self.copy_into(top, child, Some(copy), depth - 1);
        }
    }

    /// Adds a node as the last child of `parent`.
    pub(crate) fn add(
        &mut self,
        parent: Option<Id>,
        label: &str,
        kind: NodeKind,
        value: f64,
    ) -> Id {
        let id = self.nodes.len();
        self.nodes.push(Node {
            label: label.into(),
            kind,
            value,
            weight: 1,
            parent,
            children: Vec::new(),
        });
        parent.inspect(|&parent| self.nodes[parent].children.push(id));
        id
    }

    /// Minimax. Children come after their parents, so one pass from the end does it.
    pub(crate) fn back_up(&mut self) {
        for id in (0..self.size()).rev() {
            let children = self.nodes[id].children.iter().map(|&child| &self.nodes[child]);
            let values = children.clone().map(|child| child.value);
            self.nodes[id].value = match self.nodes[id].kind {
                NodeKind::Max => values.fold(f64::MIN, f64::max),
                NodeKind::Min => values.fold(f64::MAX, f64::min),
                NodeKind::Chance => {
                    let weights = children.map(|child| f64::from(child.weight));
                    let sum: f64 = values.zip(weights.clone()).map(|(v, w)| v * w).sum();
                    // Rounding keeps equal means equal, whatever the order of adding.
                    (sum / weights.sum::<f64>() * 1e9).round() / 1e9
                }
                NodeKind::Leaf | NodeKind::Estimate => continue,
            };
        }
    }

    /// A typed name, or the moves from the root.
    pub(crate) fn name(&self, id: Id) -> String {
        if !self.of_moves || id == 0 {
            return self.nodes[id].label.to_string();
        }
        let upwards = std::iter::successors(Some(id), |&id| self.nodes[id].parent);
        let path: Vec<Id> = upwards.take_while(|&id| id != 0).collect();
        join(path.iter().rev().map(|&id| &self.nodes[id].label), " ")
    }

    /// A node and its descendants as they are read: each before its children, from left to right.
    pub(crate) fn walk(&self, from: Id) -> impl Iterator<Item = Id> {
        let mut stack = vec![from];
        std::iter::from_fn(move || {
            stack.pop().inspect(|&id| stack.extend(self.nodes[id].children.iter().rev()))
        })
    }
}
