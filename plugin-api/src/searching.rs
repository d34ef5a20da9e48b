//! From an evaluation to a move, in one call.

use hotbout_rules::{Game, Seat};
use hotbout_search::{Algorithm, Search, mcts};

use crate::Turn;

impl<G: Game> Turn<'_, G> {
    /// The best move that `algorithm` finds, deepening until the turn's budget is spent.
    /// `evaluate(game, seat)` says how good an unfinished game is for a seat. Anything hidden is
    /// dealt at random, once.
    ///
    /// ```
    /// use hotbout_api::{Agent, Turn, games::ataxx::{Ataxx, Move}, search::Algorithm};
    ///
    /// #[derive(Default)]
    /// struct Counter;
    ///
    /// impl Agent<Ataxx> for Counter {
    ///     fn choose(&mut self, turn: &mut Turn<Ataxx>) -> Move {
    ///         turn.search(Algorithm::AlphaBeta, |game, seat| game.board().pieces(seat).len() as i32)
    ///     }
    /// }
    /// ```
    pub fn search(
        &mut self,
        algorithm: Algorithm,
        evaluate: impl FnMut(&G, Seat) -> i32,
    ) -> G::Move {
        Search::new(self.seat(), evaluate, self.budget()).deepen(&self.sample(), algorithm)
    }

    /// The move that Monte Carlo tree search finds within the turn's budget.
    pub fn mcts(&mut self) -> G::Move {
        let (view, budget) = (self.view(), self.budget());
        mcts::<G>(view, self.rng(), budget)
    }
}
