//! One move: the urgent one, or the shortest attack that wins, or the main search's best.

use std::{sync::Arc, time::Duration};

use hotbout_api::{
    Game, Limit, Status,
    games::tictactoe::{MAX_SIZE, Move, TicTacToe},
    search::Budget,
};

use super::{
    cell::{Cell, move_to},
    grid::Grid,
    judge::Judge,
    shape::Threat,
    situation::Situation,
    state::Search,
    threats::Attack,
};
use crate::{score::WIN, table::TranspositionTable};

/// The threat-space search has one part in this many of a move's time.
const ATTACK_PARTS: u32 = 8;
/// A clock is shared among this many moves, since a game is decided early.
const MOVES: u32 = 10;
/// The most threats in an attack.
const LONGEST_ATTACK: i32 = 16;

/// What a search found.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    /// The best move.
    pub step: Move,
    /// The mover's score, unless the move was forced or no depth was searched in full.
    pub score: Option<i32>,
}

/// The engine for one game.
pub struct Engine {
    /// The most time for one move, whatever the limit allows.
    pub think: Duration,
    judge: Option<Arc<Judge>>,
    table: TranspositionTable,
}

impl Engine {
    /// An engine with a table of at least `kibibytes`. With no judge, it goes by patterns alone.
    pub fn new(judge: Option<Arc<Judge>>, kibibytes: usize) -> Engine {
        Engine { think: Duration::MAX, judge, table: TranspositionTable::new(kibibytes) }
    }

    /// Searches a game that is not over.
    pub fn search(&mut self, game: &TicTacToe, limit: Limit) -> Found {
        let whole = self.part(limit, 1);
        let budget = self.part(limit, ATTACK_PARTS);
        let Status::ToMove(seat) = game.status() else { panic!("the game is over") };
        let grid = Grid::new(game, seat);
        let (cell, score) = match Situation::of(&grid) {
            Situation::Wins(cell, plies) => (cell, Some(WIN - plies)),
            Situation::Loses(cell) => (cell, Some(2 - WIN)),
            Situation::Blocks(cell) => (cell, None),
            _ if grid.is_blank() => (game.size() / 2 * (MAX_SIZE + 1), None),
            situation => {
                let judge = self.judge.as_deref();
                let table = &mut self.table;
                let search = Search { grid, judge, table, budget, moves: Vec::new(), best: None };
                think_over(search, situation, whole)
            }
        };
        Found { step: move_to(game, cell), score }
    }

    /// One of so many `parts` of the move's budget.
    fn part(&self, limit: Limit, parts: u32) -> Budget {
        match limit {
            Limit::Nodes(nodes) => Budget::nodes(nodes / u64::from(parts)),
            Limit::Depth(plies) => Budget::depth(plies),
            _ => Budget::time(limit.time_share(MOVES).unwrap_or_default().min(self.think) / parts),
        }
    }
}

/// The shortest attack that wins, or else the best move of the main search under `whole`.
fn think_over(mut search: Search, situation: Situation, mut whole: Budget) -> (Cell, Option<i32>) {
    for length in 1..=LONGEST_ATTACK {
        match search.attack(Attack { length, least: Threat::OpenThree, after: None }) {
            Ok(Some(cell)) => return (cell, Some(WIN - 2 * length - 3)),
            Ok(None) => {}
            Err(_) => break,
        }
    }
    whole.keep_to_depth();
    // The whole budget's clock has run since the turn began; its nodes must be charged too.
    let _ = (0..search.budget.visited()).try_for_each(|_| whole.visit());
    search.budget = whole;
    search.moves.clear();
    search.list(situation, None);
    let likeliest = search.pop_best(0).expect("a turn always offers a move");
    search.moves.clear();
    let score = search.deepen();
    (search.best.unwrap_or(likeliest), score)
}
