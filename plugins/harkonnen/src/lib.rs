//! `harkonnen`, the Porto teachers' Ataxx agent: the piece difference, searched as deep as time
//! allows. This crate depends on the plugin API alone, and exports no symbol.
#![forbid(unsafe_code)]

pub mod book;
mod memory;
mod search;

use hotbout_api::{
    Agent, Turn,
    abi::TableRef,
    agent_table,
    games::ataxx::{Ataxx, Board, Move},
    search::Budget,
};

pub use self::search::{Algorithm, Found, Searcher};

/// Deeper than any clock allows, except when few moves are left.
const MAX_DEPTH: u8 = 40;

/// The table of `harkonnen`.
pub fn table() -> TableRef {
    agent_table!(Harkonnen: Ataxx)
}

/// The agent. Its options are `search` (`alphabeta`, `negascout` or `mtdf`) and `depth`.
#[derive(Default)]
pub struct Harkonnen {
    searcher: Searcher,
    depth: Option<u8>,
}

impl Agent<Ataxx> for Harkonnen {
    fn choose(&mut self, turn: &mut Turn<Ataxx>) -> Move {
        let game = turn.view();
        book::look_up(game).unwrap_or_else(|| {
            let share = turn.limit().time_share(parts(game.board()));
            let budget = share.map_or_else(|| turn.budget(), Budget::time);
            self.searcher.deepen(game, self.depth.unwrap_or(MAX_DEPTH), budget).step
        })
    }

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "search" => self.searcher.algorithm = value.parse()?,
            "depth" => {
                let depth = value.parse().ok().filter(|depth| (1..=MAX_DEPTH).contains(depth));
                let wrong = format!("`depth` is a number from 1 to {MAX_DEPTH}, not `{value}`");
                self.depth = Some(depth.ok_or(wrong)?);
            }
            _ => return Err(format!("harkonnen has no option `{key}`, only `search` and `depth`")),
        }
        Ok(())
    }
}

/// How many moves share the clock. The middle game decides the result and has the most moves to
/// choose from, so the opening saves time for it.
fn parts(board: &Board) -> u32 {
    match board.empty().len() {
        36.. => 60,
        12.. => 25,
        _ => 20,
    }
}
