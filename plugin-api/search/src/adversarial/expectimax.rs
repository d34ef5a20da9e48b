//! Expectimax: the best play against seats that move at random.

use hotbout_rules::{Game, Seat};

use super::{INFINITY, Node, Search, average};
use crate::Spent;

impl<E> Search<E> {
    /// The value that the searcher can expect, `depth` plies deep, if every other seat picks any
    /// legal move. For dice and a rival who plays well, use [`Search::minimax`].
    pub fn expectimax<G: Game>(&mut self, game: &G, depth: u32) -> Result<i32, Spent>
    where
        E: FnMut(&G, Seat) -> i32,
    {
        let node = self.visit(game, depth)?;
        let mut value = |next: &G| self.expectimax(next, depth - 1);
        match node {
            Node::Leaf(value) => Ok(value),
            Node::Max(moves) => (moves.into_iter())
                .try_fold(-INFINITY, |best, step| Ok(best.max(value(&game.after(step))?))),
            Node::Chance(moves) => average(game, &moves, value),
            // A random seat also plays the moves that are not worth searching.
            Node::Min(_) => {
                let moves = game.legal_moves();
                let mut sum = 0;
                for &step in &moves {
                    sum += i64::from(value(&game.after(step))?);
                }
                Ok((sum / moves.len() as i64) as i32)
            }
        }
    }
}
