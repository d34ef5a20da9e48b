//! Negascout: trust the first move, and only test whether each other is better.

use hotbout_rules::{Game, Seat};

use super::{INFINITY, Node, Search, average};
use crate::Spent;

impl<E> Search<E> {
    /// The value of [`Search::minimax`]. It beats alpha-beta where the first move is usually best.
    pub fn negascout<G: Game>(&mut self, game: &G, depth: u32) -> Result<i32, Spent>
    where
        E: FnMut(&G, Seat) -> i32,
    {
        self.negascout_within(game, depth, -INFINITY, INFINITY)
    }

    pub(super) fn negascout_within<G: Game>(
        &mut self,
        game: &G,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Spent>
    where
        E: FnMut(&G, Seat) -> i32,
    {
        // Negated values let one loop serve both sides. A seat may move twice running, so the sign
        // comes from who moves and not from the depth.
        let (sign, moves, mut best, ceiling) = match self.visit(game, depth)? {
            Node::Leaf(value) => return Ok(value),
            Node::Chance(moves) => {
                return average(game, &moves, |next| self.negascout(next, depth - 1));
            }
            Node::Max(moves) => (1, moves, alpha, beta),
            Node::Min(moves) => (-1, moves, -beta, -alpha),
        };
        for (index, step) in moves.into_iter().enumerate() {
            let next = game.after(step);
            let mut search = |low: i32, high: i32| {
                let (alpha, beta) = if sign == 1 { (low, high) } else { (-high, -low) };
                Ok(sign * self.negascout_within(&next, depth - 1, alpha, beta)?)
            };
            // A window with nothing in it asks, cheaply, only whether the move beats the best.
            let scouted = index > 0 && best + 1 < ceiling;
            if !scouted || search(best, best + 1)? > best {
                best = best.max(search(best, ceiling)?);
            }
            if best >= ceiling {
                break;
            }
        }
        Ok(sign * best)
    }
}
