//! Monte Carlo tree search, in which the rules play each random game in one call.

use std::collections::BTreeMap;

use hotbout_api::{MoveCode, Outcome, Position, PositionTurn, Rng, Seat, Status, search::Spent};

use super::Effort;

/// How much a seldom tried move is favoured over one that has done well.
const EXPLORATION: f32 = 0.7;
/// What a random game counts for under a node limit, as its length is not known here.
const PLAYOUT_NODES: u64 = 20;

/// The moves that have been tried, by their seat and their code.
type Branches = BTreeMap<(Seat, u32), Branch>;

#[derive(Default)]
struct Branch {
    /// The rounds in which the move could have been chosen, and those in which it was.
    offers: f32,
    visits: f32,
    /// The sum of its seat's shares in those rounds.
    reward: f32,
    next: Branches,
}

impl Branch {
    fn promise(&self) -> f32 {
        if self.visits == 0.0 {
            return f32::INFINITY;
        }
        self.reward / self.visits + EXPLORATION * (self.offers.ln() / self.visits).sqrt()
    }
}

/// The move that was tried most. What is hidden is dealt afresh for each round.
pub fn mcts(turn: &mut PositionTurn) -> MoveCode {
    let mut effort = Effort::of_search(turn);
    let mut tree = Branches::new();
    while turn.moves.len() > 1
        && let Some(position) = (turn.imagine)(turn.rng)
        && descend(position, &mut tree, turn.rng, &mut effort).is_ok()
    {}
    turn.rng.shuffle(&mut turn.moves);
    let record = |step: &MoveCode| {
        tree.get(&(turn.seat, step.0)).map_or(0.0, |branch| branch.visits + branch.reward)
    };
    let best = turn.moves.iter().max_by(|a, b| record(a).total_cmp(&record(b)));
    *best.expect("a turn always offers a move")
}

/// The rest of one round, from a position whose moves so far have led to `branches`.
fn descend(
    mut position: Box<dyn Position>,
    branches: &mut Branches,
    rng: &mut Rng,
    effort: &mut Effort,
) -> Result<Outcome, Spent> {
    let seat = loop {
        match position.status() {
            Status::Over(outcome) => return effort.spend(1).map(|_| outcome),
            Status::ToMove(seat) => break seat,
            Status::Chance => {
                let roll = position.roll(rng);
                effort.play(&mut *position, roll)?;
            }
        }
    };
    let mut moves = position.legal_moves();
    rng.shuffle(&mut moves);
    let offered = moves.into_iter().map(|step| {
        let branch = branches.entry((seat, step.0)).or_default();
        branch.offers += 1.0;
        (step, branch.promise())
    });
    let (step, _) = offered.max_by(|a, b| a.1.total_cmp(&b.1)).ok_or(Spent)?;
    effort.play(&mut *position, step)?;
    let branch = branches.entry((seat, step.0)).or_default();
    let outcome = if branch.visits == 0.0 {
        position.play_out(rng, effort.spend(PLAYOUT_NODES)?).ok_or(Spent)?
    } else {
        descend(position, &mut branch.next, rng, effort)?
    };
    branch.visits += 1.0;
    branch.reward += outcome.share(seat);
    Ok(outcome)
}
