//! Iterative deepening, and what is kept from move to move.

use std::{sync::Arc, time::Duration};

use hotbout_api::{
    Game, Limit,
    games::ataxx::{Ataxx, Move},
    search::{Budget, Spent},
};

use super::{
    Network, Path, Tuning,
    ending::Line,
    ordering::History,
    position::{Position, Step},
    search::Search,
    simd::{Simd, on_path},
};
use crate::{
    score::{WIN, is_proven},
    table::Table,
};

const MAX_DEPTH: i32 = 100;

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    /// The best move.
    pub step: Move,
    /// The mover's score.
    pub score: i32,
    /// The last depth that was searched in full.
    pub depth: i32,
    /// The positions visited.
    pub nodes: u64,
}

/// How much one move may take.
#[derive(Clone, Debug)]
pub struct Allowance {
    /// The search stops at once when this ends.
    budget: Budget,
    /// No new depth is begun after about this long.
    target: Option<Duration>,
}

impl Allowance {
    /// A share of `limit` that starts now, and lasts no longer than `most`.
    pub fn new(game: &Ataxx, limit: Limit, most: Duration) -> Allowance {
        let (budget, target) = match limit {
            Limit::Nodes(nodes) => (Budget::nodes(nodes), None),
            Limit::MoveTime(time) => (Budget::time((time * 9 / 10).min(most)), None),
            Limit::Clock { base, increment } => {
                // A side has about one move for each free square, and the last ones are easy.
                let moves = 10 + game.board().empty().len() * 2 / 3;
                let target = (base / moves + increment * 3 / 4).min(base / 4);
                (Budget::time((target * 3).min(base / 2).min(most)), Some(target))
            }
        };
        Allowance { budget, target }
    }
}

/// The engine for one game. Under a node limit, the same calls give the same moves anywhere.
pub struct Engine {
    /// The search's parameters.
    pub tuning: Tuning,
    /// The instructions that it uses.
    pub path: Path,
    network: Arc<Network>,
    table: Table,
    history: Box<History>,
}

impl Engine {
    /// An engine with a transposition table of at least `kibibytes`.
    pub fn new(network: Arc<Network>, tuning: Tuning, kibibytes: usize) -> Engine {
        let (table, history) = (Table::new(kibibytes), History::new());
        Engine { tuning, path: Path::fastest(), network, table, history }
    }

    /// Searches a game that is not over.
    pub fn search(&mut self, game: &Ataxx, allowance: Allowance) -> Found {
        on_path!(self.path, simd => self.deepen(simd, game, allowance))
    }

    fn deepen(&mut self, simd: impl Simd, game: &Ataxx, allowance: Allowance) -> Found {
        let (root, legal) = (Position::of(game.board()), game.legal_moves());
        let mut search = Search {
            simd,
            network: &self.network,
            tuning: self.tuning,
            table: &mut self.table,
            history: &mut self.history,
            budget: allowance.budget,
            line: Line::new(game),
            root_side: game.board().turn().index(),
            best: Step::PASS,
            moves: Vec::with_capacity(1024),
        };
        let (mut score, mut depth, mut steady) = (0, 0, 0);
        while depth < MAX_DEPTH {
            let before = search.best;
            let Ok(newest) = aspire(&mut search, &root, depth + 1, score) else { break };
            steady = if search.best == before && newest > score - 50 { steady + 1 } else { 0 };
            (score, depth) = (newest, depth + 1);
            let is_solved = is_proven(score) && WIN - score.abs() <= depth;
            // A move that has stood for several depths gets less time, and a new one more.
            let target = allowance.target.map(|target| target * (11 - steady.min(6)) / 9);
            let is_late =
                target.is_some() && (legal.len() == 1 || search.budget.elapsed() >= target);
            if is_solved || is_late {
                break;
            }
        }
        // A budget can end before any move has been searched.
        let step = if search.best == Step::PASS { legal[0] } else { search.best.to_move() };
        Found { step, score, depth, nodes: search.budget.visited() }
    }
}

/// Searches in a narrow window about `guess`, and widens it until the score falls inside.
fn aspire<S: Simd>(
    search: &mut Search<S>,
    root: &Position,
    depth: i32,
    guess: i32,
) -> Result<i32, Spent> {
    let mut width =
        if depth < 4 || is_proven(guess) { 2 * WIN } else { search.tuning.aspiration + 1 };
    let (mut alpha, mut beta) = (guess - width, guess + width);
    loop {
        let score = search.root(root, depth, [alpha.max(-WIN), beta.min(WIN)])?;
        width *= 2;
        if score <= alpha {
            alpha = score - width;
        } else if score >= beta {
            beta = score + width;
        } else {
            return Ok(score);
        }
    }
}
