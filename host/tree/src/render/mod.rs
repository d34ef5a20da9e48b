//! A worked tree as text, a three-line answer, JSON, DOT or SVG.

mod dot;
mod json;
mod svg;
mod text;

pub use self::{
    dot::dot,
    json::json,
    svg::svg,
    text::{answer, text},
};
use crate::{Worked, tree::Id};

/// The colours of rational play, of pruned branches, and of all else.
const LINE: &str = "#0b62c4";
const PRUNED: &str = "#8a8a8a";
const INK: &str = "#1a1a1a";

impl Worked<'_> {
    fn colour(&self, id: Id) -> &'static str {
        match self.visited[id] {
            false => PRUNED,
            true if id == 0 || self.line.contains(&id) => LINE,
            true => INK,
        }
    }
}
