//! What this program brings to every arena. No crate below it links an agent or picks a puzzle.

use hotbout_levels::dropped;
use hotbout_players::{Bundled, BundledAgent, GeneralAgent};
use hotbout_puzzles::{assessment::HeuristicJudge, rush_hour};
use hotbout_rules::{MoveCode, PositionTurn};

/// The agent that answers when none is named.
pub const STRONGEST: &str = "champion";

/// The agents that need no file, and the puzzles that have a judge.
pub static BUNDLED: Bundled = Bundled {
    agents: &[
        BundledAgent {
            name: "random",
            revision: 1,
            table: hotbout_levels::random,
            general: Some(GeneralAgent { searches: false, ..plain(dropped::random) }),
        },
        BundledAgent {
            name: "greedy",
            revision: 1,
            table: hotbout_levels::greedy,
            general: Some(plain(dropped::greedy)),
        },
        BundledAgent {
            name: "level1",
            revision: 1,
            table: hotbout_levels::level1,
            general: Some(plain(dropped::level1)),
        },
        BundledAgent {
            name: "alphabeta",
            revision: 1,
            table: hotbout_levels::alphabeta,
            general: Some(paced(dropped::alphabeta)),
        },
        BundledAgent {
            name: "mcts",
            revision: 1,
            table: hotbout_levels::mcts,
            general: Some(paced(dropped::mcts)),
        },
        BundledAgent {
            name: "harkonnen",
            revision: 1,
            table: hotbout_harkonnen::table,
            general: None,
        },
        BundledAgent {
            name: "champion",
            revision: 8,
            table: hotbout_champion::table,
            general: None,
        },
    ],
    puzzles: &[rush_hour::judge::JUDGE.puzzle],
};

/// The judges of those puzzles.
pub static JUDGES: [HeuristicJudge; 1] = [rush_hour::judge::JUDGE];

/// A general agent that takes no option.
const fn plain(choose: fn(&mut PositionTurn) -> MoveCode) -> GeneralAgent {
    GeneralAgent { choose, check_option: dropped::check_no_option, searches: true }
}

/// A general agent whose options set its pace.
const fn paced(choose: fn(&mut PositionTurn) -> MoveCode) -> GeneralAgent {
    GeneralAgent { choose, check_option: dropped::check_pace, searches: true }
}
