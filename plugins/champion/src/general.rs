//! The games with no engine of their own get the general search that plays them best, with far
//! more time than the levels take.

use hotbout_api::{
    Agent, Game, Turn,
    search::{self, Algorithm, Search},
};

use crate::Think;

/// Alpha-beta, for games with nothing hidden.
#[derive(Default)]
pub struct Deepener(Think);

impl<G: Game> Agent<G> for Deepener {
    fn choose(&mut self, turn: &mut Turn<G>) -> G::Move {
        let mut search = Search::new(turn.seat(), G::lead, turn.budget_within(self.0.0));
        search.deepen(&turn.sample(), Algorithm::AlphaBeta)
    }

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        self.0.set(G::NAME, key, value)
    }
}

/// Monte Carlo tree search, for games with hidden tiles.
#[derive(Default)]
pub struct Sampler(Think);

impl<G: Game> Agent<G> for Sampler {
    fn choose(&mut self, turn: &mut Turn<G>) -> G::Move {
        let (view, budget) = (turn.view(), turn.budget_within(self.0.0));
        search::mcts::<G>(view, turn.rng(), budget)
    }

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        self.0.set(G::NAME, key, value)
    }
}
