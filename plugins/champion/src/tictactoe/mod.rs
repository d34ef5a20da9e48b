//! The tic-tac-toe engine: a threat-space search for a forced win, then a search over patterns.

mod cell;
mod engine;
mod grid;
pub mod judge;
mod outlook;
mod search;
mod shape;
mod situation;
mod state;
mod threats;

use hotbout_api::DeclaredOption;
use hotbout_api::{
    Agent, Game, Turn,
    games::tictactoe::{Move, TicTacToe},
};

pub use self::engine::{Engine, Found};
use self::judge::Judge;
use crate::Think;

/// The agent. Its option `think` is the most time for one move.
#[derive(Default)]
pub struct Champion {
    think: Think,
    engine: Option<Engine>,
}

impl Agent<TicTacToe> for Champion {
    fn choose(&mut self, turn: &mut Turn<TicTacToe>) -> Move {
        let game = turn.view();
        let think = self.think.0;
        let engine = self.engine.get_or_insert_with(|| {
            let kibibytes = game.size().pow(3) * (1 + think.as_secs().min(15) as usize);
            Engine::new((game.line() == judge::LINE).then(Judge::bundled), kibibytes.min(1 << 16))
        });
        engine.think = think;
        let found = engine.search(game, turn.limit());
        if let Some(score) = found.score {
            crate::score::report(score, turn.report());
        }
        found.step
    }

    fn declare_options() -> Vec<DeclaredOption> {
        Think::declaration()
    }

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        self.think.set(TicTacToe::NAME, key, value)
    }
}
