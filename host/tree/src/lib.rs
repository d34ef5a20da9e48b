//! Minimax and alpha-beta worked on a whole game tree, as on paper.
//!
//! A [`Tree`] is grown from a position or read from a typed file, [`Worked`] holds what the
//! exercises ask of it, and [`render`] shows that. This crate depends on the rules and the readers.
#![forbid(unsafe_code)]

mod grow;
mod ordering;
pub mod render;
mod tree;
mod typed;
mod worked;

pub use grow::{TooLarge, drawable_depth, grow};
pub use ordering::{TooTangled, order_for_pruning};
pub use tree::{MAX_DEPTH, MAX_DRAWN, MAX_NODES, NodeKind, Tree};
pub use typed::read;
pub use worked::Worked;
