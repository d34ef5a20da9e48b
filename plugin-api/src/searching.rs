//! From an evaluation to a move, in one call.

use hotbout_rules::{Game, Seat};
use hotbout_search::{Algorithm, Search, mcts};

use crate::Turn;

impl<G: Game> Turn<'_, G> {
    /// The best move that `algorithm` finds, deepening until the turn's budget is spent.
    /// `evaluate(game, seat)` says how good an unfinished game is for a seat. Anything hidden is
    /// dealt at random, once. The score, the depth and the nodes are reported.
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
        let mut search = Search::new(self.seat(), evaluate, self.budget());
        let best = search.deepen(&self.sample(), algorithm);
        self.report().search(&search);
        best
    }

    /// The move that Monte Carlo tree search finds within the turn's budget.
    ///
    /// ```
    /// # use hotbout_api::{GameSpec, Limit, Rng, Seat, Turn, games::nim::Nim};
    /// # let game: Nim = GameSpec::of::<Nim>("take=3")?.typed("5")?;
    /// # let mut rng = Rng::new(1);
    /// # let mut turn = Turn::<Nim>::new(&game, Seat(0), Limit::Nodes(5000), &mut rng);
    /// // With five matches left, only taking one wins.
    /// assert_eq!(turn.mcts().to_string(), "1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mcts(&mut self) -> G::Move {
        let view = self.view();
        let budget = self.budget();
        mcts::<G>(view, self.rng(), budget)
    }
}
