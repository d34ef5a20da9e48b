//! `harkonnen`, the Porto teachers' Ataxx agent: the piece difference, searched as deep as time
//! allows. This crate depends on the plugin API alone, and exports no symbol.
#![forbid(unsafe_code)]

pub mod book;
mod evaluation;
mod memory;
mod search;

use hotbout_api::{
    Agent, DeclaredOption, Turn,
    abi::TableRef,
    agent_table,
    games::ataxx::{Ataxx, Board, Move},
    search::Budget,
};

pub use self::{
    evaluation::Weights,
    search::{Algorithm, Found, Searcher},
};

/// Deeper than any clock allows, except when few moves are left.
const MAX_DEPTH: u8 = 40;
/// No weight outweighs the piece itself.
const MAX_WEIGHT: i16 = 100;

/// The table of `harkonnen`.
pub fn table() -> TableRef {
    agent_table!(Harkonnen: Ataxx)
}

/// The agent. Its options are `search` (`alphabeta`, `negascout` or `mtdf`), `depth`, and the
/// [`Weights`].
#[derive(Default)]
pub struct Harkonnen {
    searcher: Searcher,
    depth: Option<u8>,
}

impl Agent<Ataxx> for Harkonnen {
    fn choose(&mut self, turn: &mut Turn<Ataxx>) -> Move {
        let game = turn.view();
        if let Some(step) = book::look_up(game) {
            return step;
        }
        let share = turn.limit().time_share(parts(game.board()));
        let mut budget = share.map_or_else(|| turn.budget(), Budget::time);
        let own_depth = self.depth.unwrap_or(MAX_DEPTH);
        let depth = budget.keep_to_depth().map_or(own_depth, |it| it.min(own_depth.into()) as u8);
        let found = self.searcher.deepen(game, depth, budget);
        if found.depth > 0 {
            let report = turn.report().depth(found.depth.into()).nodes(found.nodes);
            report.line(self.searcher.line(game, &found));
            match found.mate() {
                Some(moves) => report.mate(moves),
                None => report.score(found.value.into()),
            };
        }
        found.step
    }

    fn declare_options() -> Vec<DeclaredOption> {
        let weights = -i64::from(MAX_WEIGHT)..=MAX_WEIGHT.into();
        vec![
            DeclaredOption::choice("search", "alphabeta", &["alphabeta", "negascout", "mtdf"]),
            DeclaredOption::integer("depth", MAX_DEPTH.into(), 1..=MAX_DEPTH.into()),
            DeclaredOption::integer("edge", 0, weights.clone()),
            DeclaredOption::integer("shelter", 0, weights),
        ]
    }

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "search" => self.searcher.algorithm = value.parse()?,
            "depth" => {
                let depth = value.parse().ok().filter(|depth| (1..=MAX_DEPTH).contains(depth));
                let wrong = format!("`depth` is a number from 1 to {MAX_DEPTH}, not `{value}`");
                self.depth = Some(depth.ok_or(wrong)?);
            }
            "edge" => self.searcher.weights.edge = parse_weight(key, value)?,
            "shelter" => self.searcher.weights.shelter = parse_weight(key, value)?,
            _ => {
                let known = "`edge`, `shelter`, `search` and `depth`";
                return Err(format!("harkonnen has no option `{key}`, only {known}"));
            }
        }
        Ok(())
    }
}

fn parse_weight(key: &str, value: &str) -> Result<i16, String> {
    let weight = value.parse().ok().filter(|weight| (-MAX_WEIGHT..=MAX_WEIGHT).contains(weight));
    weight.ok_or(format!("`{key}` is a number from -{MAX_WEIGHT} to {MAX_WEIGHT}, not `{value}`"))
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
