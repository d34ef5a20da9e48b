//! For scripts.

use serde_json::{Value, json};

use crate::{MAX_DRAWN, Worked};

/// The answers and, if it is small enough to draw, the tree as a list of nodes.
pub fn json(worked: &Worked) -> Value {
    let tree = worked.tree;
    let node = |id: usize| {
        let node = &tree.nodes[id];
        json!({
            "name": tree.name(id),
            "parent": node.parent.map(|parent| tree.name(parent)),
            "kind": node.kind.word(),
            "value": number(node.value),
            "position": tree.positions.get(&id),
            "pruned": !worked.visited[id],
        })
    };
    let mut answers = json!({
        "value": number(tree.value()),
        "best": worked.best(),
        "line": worked.line(),
        "nodes": tree.size(),
        "visited": worked.visits(),
    });
    answers["pruned"] = worked.pruned().collect();
    answers["tree"] =
        if tree.size() <= MAX_DRAWN { tree.walk(0).map(node).collect() } else { Value::Null };
    answers
}

/// A whole value has no decimal point.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}
