//! For Graphviz.

use crate::{NodeKind, Worked};

/// A graph that keeps the order of moves. Pruned branches are grey and dashed.
pub fn dot(worked: &Worked) -> String {
    let tree = worked.tree;
    let mut text =
        String::from("digraph tree {\n  ordering=out;\n  node [fontname=\"sans-serif\"];\n");
    for id in tree.walk(0) {
        let node = &tree.nodes[id];
        let shape = match node.kind {
            NodeKind::Max => "house",
            NodeKind::Min => "invhouse",
            NodeKind::Chance => "ellipse",
            NodeKind::Leaf | NodeKind::Estimate => "box",
        };
        let position = tree.positions.get(&id).map(|text| format!("\\n{}", escape(text)));
        let label =
            format!("{} = {}{}", escape(&node.label), node.value, position.unwrap_or_default());
        let colour = worked.colour(id);
        let style = if worked.visited[id] { "solid" } else { "dashed" };
        let look = format!("color=\"{colour}\", fontcolor=\"{colour}\", style={style}");
        text += &format!("  n{id} [label=\"{label}\", shape={shape}, {look}];\n");
        if let Some(parent) = node.parent {
            let note = if worked.is_cut(id) { ", label=\"pruned\"" } else { "" };
            text += &format!("  n{parent} -> n{id} [{look}{note}];\n");
        }
    }
    text + "}\n"
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"")
}
