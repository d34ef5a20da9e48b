//! Alpha-beta: minimax without the branches that cannot change the answer.

use hotbout_rules::{Game, Seat};

use super::{INFINITY, Node, Search, average};
use crate::Spent;

impl<E> Search<E> {
    /// The value of [`Search::minimax`], from fewer nodes.
    pub fn alphabeta<G: Game>(&mut self, game: &G, depth: u32) -> Result<i32, Spent>
    where
        E: FnMut(&G, Seat) -> i32,
    {
        self.alphabeta_within(game, depth, -INFINITY, INFINITY)
    }

    /// Paranoid search, for three or more seats: all of the others are taken to act as one rival.
    /// That leaves two sides, so this is alpha-beta, and it prunes where [`Search::maxn`] cannot.
    pub fn paranoid<G: Game>(&mut self, game: &G, depth: u32) -> Result<i32, Spent>
    where
        E: FnMut(&G, Seat) -> i32,
    {
        self.alphabeta(game, depth)
    }

    /// Elsewhere in the tree the searcher is sure of `alpha`, and its rival can hold it to `beta`.
    /// A value between them is exact; one outside only shows that this position will be avoided.
    pub(super) fn alphabeta_within<G: Game>(
        &mut self,
        game: &G,
        depth: u32,
        mut alpha: i32,
        mut beta: i32,
    ) -> Result<i32, Spent>
    where
        E: FnMut(&G, Seat) -> i32,
    {
        match self.visit(game, depth)? {
            Node::Leaf(value) => Ok(value),
            Node::Max(moves) => {
                for step in moves {
                    let next = game.after(step);
                    alpha = alpha.max(self.alphabeta_within(&next, depth - 1, alpha, beta)?);
                    if alpha >= beta {
                        break;
                    }
                }
                Ok(alpha)
            }
            Node::Min(moves) => {
                for step in moves {
                    let next = game.after(step);
                    beta = beta.min(self.alphabeta_within(&next, depth - 1, alpha, beta)?);
                    if alpha >= beta {
                        break;
                    }
                }
                Ok(beta)
            }
            // A mean needs exact values, so the window opens again.
            Node::Chance(moves) => average(game, &moves, |next| self.alphabeta(next, depth - 1)),
        }
    }
}
