//! Plain minimax, to which the tests hold every search that prunes.

use hotbout_rules::{Game, Seat};

use super::{INFINITY, Node, Search, average};
use crate::Spent;

impl<E> Search<E> {
    /// The value of `game`, `depth` plies deep, if the searcher takes the highest value at each
    /// turn and the other seats the lowest. Chance's moves are averaged, which in a game with
    /// dice makes this *expectiminimax*.
    pub fn minimax<G: Game>(&mut self, game: &G, depth: u32) -> Result<i32, Spent>
    where
        E: FnMut(&G, Seat) -> i32,
    {
        let node = self.visit(game, depth)?;
        let mut value = |next: &G| self.minimax(next, depth - 1);
        match node {
            Node::Leaf(value) => Ok(value),
            Node::Max(moves) => (moves.into_iter())
                .try_fold(-INFINITY, |best, step| Ok(best.max(value(&game.after(step))?))),
            Node::Min(moves) => (moves.into_iter())
                .try_fold(INFINITY, |best, step| Ok(best.min(value(&game.after(step))?))),
            Node::Chance(moves) => average(game, &moves, value),
        }
    }
}
