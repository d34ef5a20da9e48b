//! Iterative deepening, and what is kept from move to move.

use std::{sync::Arc, time::Duration};

use hotbout_api::{
    Game, Limit,
    games::ataxx::{Ataxx, Move},
    search::Spent,
};

use super::{
    Network, Path, Tuning,
    ending::Line,
    ordering::History,
    pace::{Depth, Pace},
    position::{Position, Step},
    search::Search,
    simd::{Simd, on_path},
};
use crate::{
    score::{WIN, is_proven},
    table::TranspositionTable,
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

/// The engine for one game. Under a node limit, the same calls give the same moves anywhere.
pub struct Engine {
    /// The search's parameters.
    pub tuning: Tuning,
    /// The instructions that it uses.
    pub path: Path,
    /// The most time for one move, whatever the limit allows.
    pub think: Duration,
    network: Arc<Network>,
    table: TranspositionTable,
    history: Box<History>,
}

impl Engine {
    /// An engine with a transposition table of at least `kibibytes`.
    pub fn new(network: Arc<Network>, tuning: Tuning, kibibytes: usize) -> Engine {
        let table = TranspositionTable::new(kibibytes);
        let history = History::new();
        Engine { tuning, path: Path::fastest(), think: Duration::MAX, network, table, history }
    }

    /// Searches a game that is not over.
    pub fn search(&mut self, game: &Ataxx, limit: Limit) -> Found {
        on_path!(self.path, simd => self.deepen(simd, game, limit))
    }

    fn deepen(&mut self, simd: impl Simd, game: &Ataxx, limit: Limit) -> Found {
        let root = Position::of(game.board());
        let legal = game.legal_moves();
        let (mut pace, budget) = Pace::new(&root, limit, self.think, &self.tuning);
        let mut search = Search {
            simd,
            network: &self.network,
            tuning: self.tuning,
            table: &mut self.table,
            history: &mut self.history,
            budget,
            line: Line::new(game),
            root_side: game.board().turn().index(),
            depth: 0,
            efforts: [0; 64],
            best: Step::PASS,
            moves: Vec::with_capacity(1024),
        };
        let mut score = 0;
        let mut depth = 0;
        let last = search.budget.keep_to_depth().map_or(MAX_DEPTH, |it| MAX_DEPTH.min(it as i32));
        while depth < last {
            let before = search.best;
            let Ok(newest) = aspire(&mut search, &root, depth + 1, score) else { break };
            let is_same_move = search.best == before;
            let fall = score - newest;
            let rivalry = 100 - search.effort_on_best();
            let enough = pace.after(Depth { is_same_move, fall, rivalry }, &self.tuning);
            score = newest;
            depth += 1;
            let is_solved = is_proven(score) && WIN - score.abs() <= depth;
            let is_late =
                enough.is_some() && (legal.len() == 1 || search.budget.elapsed() >= enough);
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
    let mut alpha = guess - width;
    let mut beta = guess + width;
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
