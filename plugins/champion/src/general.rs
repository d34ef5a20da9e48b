//! Nim and hoppers are small enough for the library's alpha-beta.

use hotbout_api::DeclaredOption;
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
        let best = search.deepen(&turn.sample(), Algorithm::AlphaBeta);
        turn.report().search(&search);
        best
    }

    fn declare_options() -> Vec<DeclaredOption> {
        Think::declaration()
    }

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        self.0.set(G::NAME, key, value)
    }
}
