//! The tree of a position.

use hotbout_rules::{Position, Seat, Status};

use crate::{MAX_DEPTH, MAX_DRAWN, MAX_NODES, NodeKind, Tree, tree::Id};

/// Values are for this seat, and every other is taken to play against it.
const FIRST: Seat = Seat(0);
/// A position of more characters is not shown beside its node.
const SHORT: usize = 40;
/// The most moves in the names of all nodes together, which bounds the size of an answer.
const MAX_NAMING: usize = 40_000_000;

/// A tree beyond the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the tree is too large: the limits are {MAX_NODES} nodes and {MAX_DEPTH} plies")]
pub struct TooLarge;

/// The whole tree of a position, or its first `depth` plies.
pub fn grow(position: &dyn Position, depth: Option<usize>) -> Result<Tree, TooLarge> {
    grow_within(position, depth, MAX_NODES)
}

/// The greatest depth at which a position's tree can be drawn.
pub fn drawable_depth(position: &dyn Position) -> usize {
    (1..=MAX_DEPTH)
        .take_while(|&depth| grow_within(position, Some(depth), MAX_DRAWN).is_ok())
        .count()
}

fn grow_within(
    position: &dyn Position,
    depth: Option<usize>,
    most: usize,
) -> Result<Tree, TooLarge> {
    let tree = Tree { of_moves: true, ..Tree::default() };
    let mut growth = Growth { tree, depth, most, naming: 0 };
    growth.add(position, None, "start", 0)?;
    growth.tree.back_up();
    Ok(growth.tree)
}

struct Growth {
    tree: Tree,
    depth: Option<usize>,
    most: usize,
    naming: usize,
}

impl Growth {
    fn add(
        &mut self,
        position: &dyn Position,
        parent: Option<Id>,
        label: &str,
        ply: usize,
    ) -> Result<Id, TooLarge> {
        self.naming += ply;
        if self.tree.size() == self.most || ply > MAX_DEPTH || self.naming > MAX_NAMING {
            return Err(TooLarge);
        }
        let (kind, value) = match position.status() {
            Status::Over(outcome) => (NodeKind::Leaf, outcome.result(FIRST).into()),
            _ if self.depth == Some(ply) => estimate(position),
            Status::ToMove(FIRST) => (NodeKind::Max, 0.0),
            Status::ToMove(_) => (NodeKind::Min, 0.0),
            Status::Chance => (NodeKind::Chance, 0.0),
        };
        let id = self.tree.add(parent, label, kind, value);
        if id < MAX_DRAWN {
            let text = Some(position.to_string()).filter(|text| text.len() <= SHORT);
            self.tree.positions.extend(text.map(|text| (id, text)));
        }
        if matches!(kind, NodeKind::Leaf | NodeKind::Estimate) {
            return Ok(id);
        }
        for step in position.legal_moves() {
            let mut next = position.duplicate();
            assert!(next.try_play(step), "a listed move is legal");
            let child = self.add(&*next, Some(id), &position.move_text(step), ply + 1)?;
            if kind == NodeKind::Chance {
                self.tree.nodes[child].weight = position.weight(step);
            }
        }
        Ok(id)
    }
}

/// The evaluation is in thousandths, which keeps it between a loss and a win.
fn estimate(position: &dyn Position) -> (NodeKind, f64) {
    match position.solved(FIRST) {
        Some(result) => (NodeKind::Leaf, result.into()),
        None => (NodeKind::Estimate, f64::from(position.lead(FIRST).clamp(-999, 999)) / 1000.0),
    }
}
