//! A picture that needs no other program: leaves side by side, and each parent over its children.

use super::{INK, LINE, PRUNED};
use crate::{NodeKind, Worked, tree::Id};

/// In pixels: from one level to the next, around the picture, and the width of a character.
const LEVEL: f64 = 96.0;
const MARGIN: f64 = 24.0;
const CHARACTER: f64 = 7.3;
const LEGEND: &str = "▲ max  ▼ min  ● chance  ■ leaf";

/// The tree, with rational play in blue, and pruned branches grey, dashed and crossed.
pub fn svg(worked: &Worked) -> String {
    let mut places = vec![[0.0; 2]; worked.tree.size()];
    let right = lay_out(worked, 0, [MARGIN, MARGIN + 30.0], &mut places);
    let bottom = places.iter().map(|[_, y]| *y).fold(0.0, f64::max) + 70.0;
    let width = (right + MARGIN).max(480.0).ceil();
    let height = bottom + MARGIN;
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"monospace\" font-size=\"12\" text-anchor=\"middle\">\n\
         <title>A game tree of value {}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n",
        worked.tree.value()
    );
    text.extend(worked.tree.walk(0).filter_map(|id| edge(worked, id, &places)));
    text.extend(worked.tree.walk(0).map(|id| node(worked, id, places[id])));
    for (x, colour, words) in
        [(0.0, INK, LEGEND), (240.0, LINE, "rational play"), (355.0, PRUNED, "× pruned")]
    {
        let x = x + MARGIN;
        text += &format!(
            "<text x=\"{x}\" y=\"{bottom}\" text-anchor=\"start\" fill=\"{colour}\">{words}</text>\n"
        );
    }
    text + "</svg>\n"
}

/// Places a branch whose left edge is at `left`, and gives its right edge.
fn lay_out(worked: &Worked, id: Id, [left, y]: [f64; 2], places: &mut [[f64; 2]]) -> f64 {
    let tree = worked.tree;
    let node = &worked.tree.nodes[id];
    let texts =
        [&*node.label, tree.positions.get(&id).map_or("", String::as_str), &node.value.to_string()];
    let own =
        texts.iter().map(|text| text.chars().count()).fold(4, usize::max) as f64 * CHARACTER + 16.0;
    let place = |x, &child| lay_out(worked, child, [x, y + LEVEL], places);
    let right = node.children.iter().fold(left, place).max(left + own);
    places[id] = [((left + right) / 2.0).round(), y];
    right
}

fn dashes(worked: &Worked, id: Id) -> &'static str {
    if worked.visited[id] { "" } else { " stroke-dasharray=\"4 3\"" }
}

fn edge(worked: &Worked, id: Id, places: &[[f64; 2]]) -> Option<String> {
    let parent = worked.tree.nodes[id].parent?;
    let below = if worked.tree.positions.contains_key(&parent) { 34.0 } else { 17.0 };
    let [x1, y1] = places[parent];
    let [x2, y2] = places[id];
    let y1 = y1 + below;
    let y2 = y2 - 34.0;
    let colour = worked.colour(id);
    let width = if colour == LINE { 2.5 } else { 1.0 };
    let dashes = dashes(worked, id);
    let mut text = format!(
        "<path d=\"M{x1} {y1}L{x2} {y2}\" stroke=\"{colour}\" stroke-width=\"{width}\"{dashes}/>\n"
    );
    if worked.is_cut(id) {
        let x = (x1 + x2) / 2.0 - 5.0;
        let y = (y1 + y2) / 2.0 - 5.0;
        text += &format!(
            "<path d=\"M{x} {y}l10 10m0 -10l-10 10\" stroke=\"#c22f2f\" stroke-width=\"2\"/>\n"
        );
    }
    Some(text)
}

fn node(worked: &Worked, id: Id, [x, y]: [f64; 2]) -> String {
    let node = &worked.tree.nodes[id];
    let colour = worked.colour(id);
    let half = (node.value.to_string().len() as f64 * CHARACTER / 2.0 + 6.0).max(14.0).round();
    let wide = half + 8.0;
    let full = 2.0 * half;
    let (outline, baseline) = match node.kind {
        NodeKind::Max => (format!("M0 -17L{wide} 17H-{wide}Z"), 12),
        NodeKind::Min => (format!("M0 17L{wide} -17H-{wide}Z"), -3),
        NodeKind::Chance => {
            (format!("M-{half} 0a{half} 17 0 0 0 {full} 0a{half} 17 0 0 0 -{full} 0"), 4)
        }
        NodeKind::Leaf | NodeKind::Estimate => (format!("M-{half} -15h{full}v30h-{full}Z"), 4),
    };
    let position = worked
        .tree
        .positions
        .get(&id)
        .map(|text| format!("<text y=\"30\">{}</text>", escape(text)));
    format!(
        "<g class=\"{}\" transform=\"translate({x} {y})\" fill=\"{colour}\">\
         <path d=\"{outline}\" fill=\"white\" stroke=\"{colour}\"{}/>\
         <text y=\"-22\" font-weight=\"bold\">{}</text><text y=\"{baseline}\">{}</text>{}</g>\n",
        if worked.visited[id] { "visited" } else { "pruned" },
        dashes(worked, id),
        escape(&node.label),
        node.value,
        position.unwrap_or_default(),
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
