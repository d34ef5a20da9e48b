//! Generic search. It depends on the [`Game`](hotbout_rules::Game) trait, and knows no one game.
#![forbid(unsafe_code)]

mod alphabeta;
mod budget;

pub use alphabeta::deepen;
pub use budget::{Budget, Spent};
