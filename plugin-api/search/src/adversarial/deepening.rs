//! Iterative deepening: search one ply deeper each time, until the budget is spent.

use hotbout_rules::{Game, Seat};

use super::{INFINITY, Search, WIN};
use crate::Spent;

/// The deepest that a search goes, which bounds its use of the stack.
const MAX_DEPTH: u32 = 200;

/// A depth-limited search, by name: each is the method of [`Search`] with that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is described at its method")]
pub enum Algorithm {
    Minimax,
    AlphaBeta,
    Negascout,
    Mtdf,
    Expectimax,
    MaxN,
    Paranoid,
}

/// One depth that was searched in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Iteration {
    /// The plies.
    pub depth: u32,
    /// The value of the best move.
    pub value: i32,
}

impl Iteration {
    /// The moves to a forced win, or below 0 to a forced loss, if the search found either.
    pub fn mate(self) -> Option<i32> {
        let plies_to_spare = u32::try_from(self.value.saturating_abs() - WIN).ok()?;
        let plies = self.depth.saturating_sub(plies_to_spare).max(1);
        Some(self.value.signum() * plies.div_ceil(2) as i32)
    }
}

impl<E> Search<E> {
    /// The last depth that [`Search::deepen`] finished, if any.
    pub fn deepest(&self) -> Option<Iteration> {
        self.deepest
    }

    /// The best move at the greatest depth that the budget allows. The searcher must be to move.
    pub fn deepen<G: Game>(&mut self, game: &G, algorithm: Algorithm) -> G::Move
    where
        E: FnMut(&G, Seat) -> i32,
    {
        let mut moves = Vec::new();
        game.list_candidates(&mut moves);
        let mut guess = 0;
        let last = self.budget.keep_to_depth().unwrap_or(MAX_DEPTH).min(MAX_DEPTH);
        self.deepest = None;
        for depth in 1..=if moves.len() > 1 { last } else { 0 } {
            self.cut_short = false;
            let Ok(value) = self.promote_best(game, &mut moves, algorithm, depth, guess) else {
                break;
            };
            self.deepest = Some(Iteration { depth, value });
            if !self.cut_short || value.abs() >= WIN {
                break;
            }
            guess = value;
        }
        moves[0]
    }

    /// Brings the best move to the front, and gives its value. The last depth's best is tried
    /// first, so a move that displaces it is better even if the budget then runs out.
    fn promote_best<G: Game>(
        &mut self,
        game: &G,
        moves: &mut [G::Move],
        algorithm: Algorithm,
        depth: u32,
        guess: i32,
    ) -> Result<i32, Spent>
    where
        E: FnMut(&G, Seat) -> i32,
    {
        let mut best = -INFINITY;
        let rest = depth - 1;
        for index in 0..moves.len() {
            let next = &game.after(moves[index]);
            let value = match algorithm {
                Algorithm::Minimax => self.minimax(next, rest)?,
                Algorithm::AlphaBeta | Algorithm::Paranoid => {
                    self.alphabeta_within(next, rest, best, INFINITY)?
                }
                Algorithm::Negascout => self.negascout_within(next, rest, best, INFINITY)?,
                Algorithm::Mtdf => self.mtdf(next, rest, guess)?,
                Algorithm::Expectimax => self.expectimax(next, rest)?,
                Algorithm::MaxN => self.maxn(next, rest)?[self.me.index()],
            };
            if value > best {
                best = value;
                moves[..=index].rotate_right(1);
            }
        }
        Ok(best)
    }
}
