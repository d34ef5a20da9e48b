//! For a terminal.

use hotbout_rules::text::join;

use crate::{MAX_DRAWN, NodeKind, Worked, tree::Id};

/// The tree as an outline, and then the answers.
pub fn text(worked: &Worked) -> String {
    let mut rows = Vec::new();
    outline(worked, 0, "", "", &mut rows);
    let width = rows.iter().map(|(branch, _)| branch.chars().count()).max().unwrap_or(0);
    let mut lines: Vec<String> = (rows.into_iter())
        .map(|(branch, notes)| format!("{branch:width$}  {notes}").trim_end().into())
        .collect();
    let tree = worked.tree;
    lines.extend([
        String::new(),
        format!("value:  {} for the first player", tree.value()),
        format!("best:   {}", list(worked.best())),
        format!("line:   {}", list(worked.line())),
        format!("nodes:  {}, of which alpha-beta visits {}", tree.size(), worked.visits()),
        format!("pruned: {}", pruned(worked)),
    ]);
    if tree.nodes.iter().any(|node| node.kind == NodeKind::Estimate) {
        lines.push("An estimate is the game's evaluation in thousandths; a win is 1.".into());
    }
    lines.join("\n")
}

/// The values of the root and its children, the move, and the pruned nodes.
pub fn answer(worked: &Worked) -> String {
    let nodes = &worked.tree.nodes;
    let top = std::iter::once(&0).chain(&nodes[0].children).map(|&id| &nodes[id]);
    let values = list(top.map(|node| format!("{}={}", node.label, node.value)));
    let step = list(worked.best().into_iter().take(1));
    format!("values: {values}\nmove: {step}\npruned: {}", pruned(worked))
}

fn list(items: impl IntoIterator<Item: ToString>) -> String {
    Some(join(items, ", ")).filter(|text| !text.is_empty()).unwrap_or("none".into())
}

/// A game's nodes have long names, so beyond a few lines' worth they are only counted.
fn pruned(worked: &Worked) -> String {
    let listed = if worked.tree.of_moves { 40 } else { MAX_DRAWN };
    match worked.tree.size() - worked.visits() {
        count if count > listed => format!("{count} nodes, which --json names"),
        _ => list(worked.pruned()),
    }
}

fn outline(worked: &Worked, id: Id, lead: &str, indent: &str, rows: &mut Vec<(String, String)>) {
    let node = &worked.tree.nodes[id];
    let notes = [
        worked.tree.positions.get(&id).map(String::as_str),
        (node.kind != NodeKind::Leaf).then(|| node.kind.word()),
        worked.line.contains(&id).then_some("best"),
        (!worked.visited[id]).then_some("pruned"),
    ];
    rows.push((
        format!("{lead}{} = {}", node.label, node.value),
        join(notes.into_iter().flatten(), "  "),
    ));
    for &child in &node.children {
        let (fork, below) =
            if Some(&child) == node.children.last() { ('└', ' ') } else { ('├', '│') };
        let twig = if worked.is_cut(child) { '×' } else { '─' };
        outline(
            worked,
            child,
            &format!("{indent}{fork}{twig} "),
            &format!("{indent}{below}  "),
            rows,
        );
    }
}
