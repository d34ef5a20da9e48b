//! What this program brings to every arena. No crate below it links an agent or picks a puzzle.

use hotbout_players::{Bundled, BundledAgent};
use hotbout_puzzles::{assessment::HeuristicJudge, rush_hour};

/// The agent that answers when none is named.
pub const STRONGEST: &str = "champion";

/// The agents that need no file, and the puzzles that have a judge.
pub static BUNDLED: Bundled = Bundled {
    agents: &[
        BundledAgent { name: "random", revision: 1, table: hotbout_levels::random },
        BundledAgent { name: "greedy", revision: 1, table: hotbout_levels::greedy },
        BundledAgent { name: "level1", revision: 1, table: hotbout_levels::level1 },
        BundledAgent { name: "alphabeta", revision: 1, table: hotbout_levels::alphabeta },
        BundledAgent { name: "mcts", revision: 1, table: hotbout_levels::mcts },
        BundledAgent { name: "harkonnen", revision: 1, table: hotbout_harkonnen::table },
        BundledAgent { name: "champion", revision: 8, table: hotbout_champion::table },
    ],
    puzzles: &[rush_hour::judge::JUDGE.puzzle],
};

/// The judges of those puzzles.
pub static JUDGES: [HeuristicJudge; 1] = [rush_hour::judge::JUDGE];
