//! MTD(f): close in on the value by asking, again and again, "is it at least this much?"

use hotbout_rules::{Game, Seat};

use super::{INFINITY, Node, Search, average};
use crate::Spent;

/// Nodes are remembered until a search has visited this many, which bounds its memory.
const REMEMBERED: u64 = 1_000_000;

/// What the questions so far have shown of a node's value. It is kept by path, as a game need not
/// have a hash; an engine for one game would use a transposition table.
struct Bounds {
    lower: i32,
    upper: i32,
    children: Vec<Bounds>,
}

impl Default for Bounds {
    fn default() -> Bounds {
        Bounds { lower: -INFINITY, upper: INFINITY, children: Vec::new() }
    }
}

impl<E> Search<E> {
    /// The value of [`Search::minimax`]. The nearer `guess` is, the fewer questions it takes.
    pub fn mtdf<G: Game>(&mut self, game: &G, depth: u32, mut guess: i32) -> Result<i32, Spent>
    where
        E: FnMut(&G, Seat) -> i32,
    {
        let mut known = Bounds::default();
        let forget_at = self.visited() + REMEMBERED;
        while known.lower < known.upper {
            let target = guess.clamp(known.lower + 1, known.upper);
            guess = self.reaches(game, depth, target, &mut known, forget_at)?;
        }
        Ok(known.lower)
    }

    /// A lower bound that is at least `target`, or else an upper bound that is below it.
    fn reaches<G: Game>(
        &mut self,
        game: &G,
        depth: u32,
        target: i32,
        known: &mut Bounds,
        forget_at: u64,
    ) -> Result<i32, Spent>
    where
        E: FnMut(&G, Seat) -> i32,
    {
        if known.lower >= target || known.upper < target {
            return Ok(if known.lower >= target { known.lower } else { known.upper });
        }
        let (maximising, moves) = match self.visit(game, depth)? {
            Node::Max(moves) => (true, moves),
            Node::Min(moves) => (false, moves),
            Node::Leaf(value) => return Ok(known.settle(value)),
            Node::Chance(moves) => {
                return Ok(
                    known.settle(average(game, &moves, |next| self.alphabeta(next, depth - 1))?)
                );
            }
        };
        let mut best = if maximising { -INFINITY } else { INFINITY };
        for (index, step) in moves.into_iter().enumerate() {
            if index == known.children.len() && self.visited() < forget_at {
                known.children.push(Bounds::default());
            }
            let mut unkept = Bounds::default();
            let child = known.children.get_mut(index).unwrap_or(&mut unkept);
            let bound = self.reaches(&game.after(step), depth - 1, target, child, forget_at)?;
            best = if maximising { best.max(bound) } else { best.min(bound) };
            if (best >= target) == maximising {
                break;
            }
        }
        *(if best >= target { &mut known.lower } else { &mut known.upper }) = best;
        Ok(best)
    }
}

impl Bounds {
    fn settle(&mut self, value: i32) -> i32 {
        self.lower = value;
        self.upper = value;
        value
    }
}
