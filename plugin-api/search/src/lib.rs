//! Generic search. It depends on the [`Game`](hotbout_rules::Game) trait, and knows no one game.
#![forbid(unsafe_code)]

mod adversarial;
mod budget;
pub mod csp;
pub mod path;

pub use adversarial::{Algorithm, Iteration, Search, WIN, mcts, playout};
pub use budget::{Budget, Spent};
