//! The general agents, as the host links them: a table for the built-in games, and a function for
//! dropped ones. This crate depends on the plugin API alone, and exports no symbol.
#![forbid(unsafe_code)]

pub mod dropped;

pub use hotbout_api::house::{AlphaBeta, Greedy, Level1, Mcts, Random};
use hotbout_api::{abi::TableRef, agent_table};

/// The table of `random`.
pub fn random() -> TableRef {
    agent_table!(Random: *)
}

/// The table of `greedy`.
pub fn greedy() -> TableRef {
    agent_table!(Greedy: *)
}

/// The table of `level1`.
pub fn level1() -> TableRef {
    agent_table!(Level1: *)
}

/// The table of `alphabeta`.
pub fn alphabeta() -> TableRef {
    agent_table!(AlphaBeta: *)
}

/// The table of `mcts`.
pub fn mcts() -> TableRef {
    agent_table!(Mcts: *)
}
