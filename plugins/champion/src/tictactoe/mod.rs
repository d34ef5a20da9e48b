//! The tic-tac-toe engine: a threat-space search for a forced win, then a search over patterns.

mod grid;
mod search;
mod shape;
mod threats;

use std::time::Duration;

use hotbout_api::{
    Agent, Game, Limit, Turn,
    games::tictactoe::{MAX_SIZE, Move, TicTacToe},
    search::Budget,
};

use self::{
    grid::{Cell, Grid},
    search::Search,
    shape::Threat,
    threats::{Attack, Situation},
};
use crate::{Think, table::Table};

/// The threat-space search has one part in this many of a move's time.
const ATTACK_PARTS: u32 = 8;
/// The most threats in an attack.
const LONGEST_ATTACK: i32 = 16;

/// The agent. Its option `think` is the most time for one move.
#[derive(Default)]
pub struct Champion {
    think: Think,
    table: Option<Table>,
}

impl Agent<TicTacToe> for Champion {
    fn choose(&mut self, turn: &mut Turn<TicTacToe>) -> Move {
        let (game, think) = (turn.view(), self.think.0);
        let (rest, budget) = (turn.budget_within(think), first_part(turn, think));
        let grid = Grid::new(game, turn.seat());
        let cell = match Situation::of(&grid) {
            Situation::Wins(cell, _) | Situation::Loses(cell) | Situation::Blocks(cell) => cell,
            _ if grid.is_blank() => game.size() / 2 * (MAX_SIZE + 1),
            situation => {
                let kibibytes =
                    (game.size().pow(3) * (1 + think.as_secs().min(15) as usize)).min(1 << 16);
                let table = self.table.get_or_insert_with(|| Table::new(kibibytes));
                think_over(
                    Search { grid, table, budget, moves: Vec::new(), best: None },
                    situation,
                    rest,
                )
            }
        };
        game.cell(cell / MAX_SIZE, cell % MAX_SIZE)
    }

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        self.think.set(TicTacToe::NAME, key, value)
    }
}

/// The part of the move's budget that the threat-space search has.
fn first_part(turn: &Turn<TicTacToe>, think: Duration) -> Budget {
    match turn.limit() {
        Limit::Nodes(nodes) => Budget::nodes(nodes / u64::from(ATTACK_PARTS)),
        _ => Budget::time(turn.time_share().unwrap_or(think).min(think) / ATTACK_PARTS),
    }
}

/// The shortest attack that wins, or else the best move of the main search under `whole`.
fn think_over(mut search: Search, situation: Situation, mut whole: Budget) -> Cell {
    for length in 1..=LONGEST_ATTACK {
        match search.attack(Attack { length, least: Threat::OpenThree, after: None }) {
            Ok(Some(cell)) => return cell,
            Ok(None) => {}
            Err(_) => break,
        }
    }
    // The whole budget's clock has run since the turn began; its nodes must be charged too.
    let _ = (0..search.budget.visited()).try_for_each(|_| whole.visit());
    search.budget = whole;
    search.moves.clear();
    search.list(situation, None);
    let likeliest = search.pop_best(0).expect("a turn always offers a move");
    search.moves.clear();
    // Running out of budget is the usual way for the search to end.
    let _ = search.deepen();
    search.best.unwrap_or(likeliest)
}
