//! An agent to start from. Build it, copy `libstarter.so` into `watch/`, then make it better.

use hotbout_api::{
    Agent, Game, Turn, export_agent,
    games::{ataxx::Ataxx, tictactoe::TicTacToe},
};

#[derive(Default)]
struct Starter;

impl<G: Game> Agent<G> for Starter {
    /// Looks one move ahead, and takes the move that leaves it furthest in front.
    fn choose(&mut self, turn: &mut Turn<G>) -> G::Move {
        let game = turn.sample();
        let me = turn.seat();
        turn.moves()
            .max_by_key(|&step| game.after(step).lead(me))
            .expect("a turn always offers a move")
    }
}

export_agent!(Starter: Ataxx, TicTacToe);
