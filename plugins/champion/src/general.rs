//! Nim and hoppers are small enough for the library's alpha-beta.

use hotbout_api::{
    Agent, Game, Turn,
    search::{Algorithm, Search},
};

use crate::Think;

/// Alpha-beta, with far more time than the levels take.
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
