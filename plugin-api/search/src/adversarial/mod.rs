//! Search in a game against other seats, one algorithm to a file.
//!
//! A [`Search`] holds what all of the depth-limited ones share: whose side it is on, how it
//! judges a position at the horizon, and its budget. Every value is from that seat's side.

mod alphabeta;
mod deepening;
mod expectimax;
mod maxn;
mod mcts;
mod minimax;
mod mtdf;
mod negascout;

use hotbout_rules::{Game, Seat, Status};

pub use self::{
    deepening::{Algorithm, Iteration},
    mcts::{mcts, playout},
};
use crate::{Budget, Spent};

/// The least worth of a won game, above every evaluation. A quicker win is worth a little more.
pub const WIN: i32 = 1 << 30;
/// Beyond every value.
const INFINITY: i32 = i32::MAX;

/// A depth-limited search for one seat. `evaluate(game, seat)` says how good an unfinished game is
/// for a seat; [`Game::lead`] is such a function.
///
/// ```
/// use hotbout_rules::{GameSpec, Seat, games::nim::Nim};
/// use hotbout_search::{Algorithm, Budget, Search, WIN};
///
/// let game: Nim = GameSpec::of::<Nim>("take=3")?.typed("5")?;
/// let mut search = Search::new(Seat(0), |_: &Nim, _| 0, Budget::nodes(1000));
/// assert!(search.alphabeta(&game, 5).is_ok_and(|value| value >= WIN));
/// assert_eq!(search.deepen(&game, Algorithm::AlphaBeta).to_string(), "1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search<E> {
    me: Seat,
    evaluate: E,
    budget: Budget,
    /// Whether the horizon ended any line, so that a deeper search could learn more.
    cut_short: bool,
    deepest: Option<Iteration>,
}

/// A position's part in the tree, with its moves.
enum Node<M> {
    /// The game is over, or the horizon is reached.
    Leaf(i32),
    /// The searcher moves.
    Max(Vec<M>),
    /// Another seat moves.
    Min(Vec<M>),
    /// Chance moves.
    Chance(Vec<M>),
}

impl<E> Search<E> {
    /// A search for the seat `me`.
    pub fn new(me: Seat, evaluate: E, budget: Budget) -> Search<E> {
        Search { me, evaluate, budget, cut_short: false, deepest: None }
    }

    /// The positions visited so far.
    pub fn visited(&self) -> u64 {
        self.budget.visited()
    }

    /// Counts a position against the budget, and says what kind of node it is.
    fn visit<G: Game>(&mut self, game: &G, depth: u32) -> Result<Node<G::Move>, Spent>
    where
        E: FnMut(&G, Seat) -> i32,
    {
        self.budget.visit()?;
        let node = match game.status() {
            Status::ToMove(seat) if depth > 0 && seat == self.me => Node::Max,
            Status::ToMove(_) if depth > 0 => Node::Min,
            Status::Chance if depth > 0 => Node::Chance,
            _ => return Ok(Node::Leaf(self.judge(game, self.me, depth))),
        };
        let mut moves = Vec::new();
        game.list_candidates(&mut moves);
        Ok(node(moves))
    }

    /// A leaf's worth to a seat, with `depth` plies to spare.
    fn judge<G: Game>(&mut self, game: &G, seat: Seat, depth: u32) -> i32
    where
        E: FnMut(&G, Seat) -> i32,
    {
        if let Status::Over(outcome) = game.status() {
            // A seat that plays alone cannot lose, and plays for its score.
            if let [score] = *outcome.scores() {
                return score.clamp(1 - WIN, WIN - 1);
            }
            return outcome.result(seat) * (WIN + depth.min(1 << 20) as i32);
        }
        self.cut_short = true;
        (self.evaluate)(game, seat).clamp(1 - WIN, WIN - 1)
    }
}

/// The value of a chance node: the mean of what follows each move, weighted by how likely it is.
fn average<G: Game>(
    game: &G,
    moves: &[G::Move],
    mut value: impl FnMut(&G) -> Result<i32, Spent>,
) -> Result<i32, Spent> {
    let mut sum = 0;
    let mut weights = 0;
    for &step in moves {
        let weight = i64::from(game.weight(step));
        sum += weight * i64::from(value(&game.after(step))?);
        weights += weight;
    }
    Ok((sum / weights) as i32)
}
