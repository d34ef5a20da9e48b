//! Monte Carlo tree search, which needs no evaluation and never looks at what is hidden.
//!
//! Each round deals the hidden parts afresh, walks down the tree, adds one node, plays on at random
//! to the end, and credits the result to each move on the walk. The tree holds only the seats'
//! moves, so a node stands for every deal and roll in which those moves can be played.

use hotbout_rules::{Game, Outcome, Rng, Seat, Status};

use crate::{Budget, Spent};

/// How much a seldom tried move is favoured over one that has done well.
const EXPLORATION: f32 = 0.7;
/// The tree stops growing at this size, which bounds its memory.
const MAX_NODES: usize = 500_000;

struct Node<M> {
    seat: Seat,
    step: M,
    /// The rounds in which the move could have been chosen, and those in which it was.
    offers: u32,
    visits: u32,
    /// The sum of its seat's shares in those rounds.
    reward: f32,
    children: Vec<Node<M>>,
}

impl<M> Node<M> {
    /// UCB1, with offers in place of the parent's visits, as a move is not always on offer.
    fn promise(&self) -> f32 {
        let visits = self.visits as f32;
        self.reward / visits + EXPLORATION * ((self.offers as f32).ln() / visits).sqrt()
    }
}

/// The move that was tried most, for the seat whose view this is. That seat must be to move.
/// Each move played, in the tree or after it, is one node of the budget.
pub fn mcts<G: Game>(view: &G::View, rng: &mut Rng, budget: Budget) -> G::Move {
    let mut choices = Vec::new();
    G::sample(view, rng).list_candidates(&mut choices);
    let mut walk = Walk { rng, budget, moves: Vec::new(), nodes: 0 };
    let mut tree = Vec::new();
    while choices.len() > 1 && walk.round::<G>(view, &mut tree).is_ok() {}
    let most_tried =
        tree.iter().max_by(|a, b| a.visits.cmp(&b.visits).then(a.reward.total_cmp(&b.reward)));
    most_tried.map_or(choices[0], |node| node.step)
}

/// Plays at random to the end of the game. `scratch` is any list, to be used again.
pub fn playout<G: Game>(
    mut game: G,
    rng: &mut Rng,
    budget: &mut Budget,
    scratch: &mut Vec<G::Move>,
) -> Result<Outcome, Spent> {
    loop {
        let step = match game.status() {
            Status::Over(outcome) => return Ok(outcome),
            Status::Chance => game.roll(rng),
            Status::ToMove(_) => game.random_move(rng, scratch),
        };
        budget.visit()?;
        game.play(step);
    }
}

struct Walk<'a, M> {
    rng: &'a mut Rng,
    budget: Budget,
    moves: Vec<M>,
    nodes: usize,
}

impl<M: Copy + Eq> Walk<'_, M> {
    fn round<G: Game<Move = M>>(
        &mut self,
        view: &G::View,
        tree: &mut Vec<Node<M>>,
    ) -> Result<Outcome, Spent> {
        let game = G::sample(view, self.rng);
        self.descend(game, tree)
    }

    /// The rest of one round, from `game`, whose moves so far have led to `children`.
    fn descend<G: Game<Move = M>>(
        &mut self,
        mut game: G,
        children: &mut Vec<Node<M>>,
    ) -> Result<Outcome, Spent> {
        let seat = loop {
            self.budget.visit()?;
            match game.status() {
                Status::Over(outcome) => return Ok(outcome),
                Status::Chance => game.play(game.roll(self.rng)),
                Status::ToMove(seat) => break seat,
            }
        };
        game.list_candidates(&mut self.moves);
        let best = offer(children, seat, &mut self.moves);
        if let (Some(best), []) = (best, &self.moves[..]) {
            let node = &mut children[best];
            game.play(node.step);
            let outcome = self.descend(game, &mut node.children)?;
            node.visits += 1;
            node.reward += outcome.share(seat);
            return Ok(outcome);
        }
        let step = self.rng.pick(&self.moves).expect("a move is untried");
        game.play(step);
        let outcome = playout(game, self.rng, &mut self.budget, &mut self.moves)?;
        if self.nodes < MAX_NODES {
            self.nodes += 1;
            let reward = outcome.share(seat);
            children.push(Node { seat, step, offers: 1, visits: 1, reward, children: Vec::new() });
        }
        Ok(outcome)
    }
}

/// The most promising child among a seat's `moves`, of which only the untried are left.
fn offer<M: Eq>(children: &mut [Node<M>], seat: Seat, moves: &mut Vec<M>) -> Option<usize> {
    let offered = children.iter_mut().enumerate().filter_map(|(index, node)| {
        let place = moves.iter().position(|step| node.seat == seat && *step == node.step)?;
        moves.swap_remove(place);
        node.offers += 1;
        Some((index, node.promise()))
    });
    offered.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}
