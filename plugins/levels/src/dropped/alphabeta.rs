//! Iterative deepening, in which the move that last cut a ply short is tried first.

use hotbout_api::{
    DeepestSearch, Limit, MoveCode, Position, PositionTurn, Seat, Status, search::Spent,
};

use super::{Effort, WIN, worth};

const MAX_DEPTH: usize = 64;

struct Search<'a> {
    me: Seat,
    effort: Effort<'a>,
    /// For each depth that is left, the move that last caused a cut-off.
    killers: [Option<MoveCode>; MAX_DEPTH],
    /// Whether the horizon ended any line, so that a deeper search could learn more.
    cut_short: bool,
}

/// The best move by the game's own evaluation. With many seats it is paranoid.
pub fn alphabeta(turn: &mut PositionTurn) -> MoveCode {
    // A game with no evaluation has ties everywhere, and they are not to fall on one side.
    turn.rng.shuffle(&mut turn.moves);
    let effort = Effort::of_search(turn);
    let mut search = Search { me: turn.seat, effort, killers: [None; MAX_DEPTH], cut_short: true };
    let position = (turn.moves.len() > 1).then(|| (turn.imagine)(turn.rng)).flatten();
    let Some(position) = position else { return turn.moves[0] };
    let plies = if let Limit::Depth(plies) = turn.limit { plies as usize } else { MAX_DEPTH };
    if plies < MAX_DEPTH {
        search.effort.nodes = u64::MAX;
    }
    let allowed = search.effort.nodes;
    for depth in 0..plies.min(MAX_DEPTH) {
        search.cut_short = false;
        let Ok(value) = search.promote_best(&*position, &mut turn.moves, depth) else { break };
        let is_decided = value.abs() > WIN / 2.0;
        turn.deepest = Some(DeepestSearch {
            depth: depth as u32 + 1,
            nodes: allowed - search.effort.nodes,
            score: value.round() as i32,
            mate: is_decided.then_some((depth as i32 / 2 + 1) * value.signum() as i32),
        });
        if is_decided || !search.cut_short {
            break;
        }
    }
    turn.moves[0]
}

impl Search<'_> {
    /// Brings the best move to the front, and gives its value.
    fn promote_best(
        &mut self,
        position: &dyn Position,
        moves: &mut [MoveCode],
        depth: usize,
    ) -> Result<f64, Spent> {
        let mut best = f64::NEG_INFINITY;
        for index in 0..moves.len() {
            let next = self.effort.after(position, moves[index])?;
            let value = self.value(&*next, depth, best, f64::INFINITY)?;
            if value > best {
                best = value;
                moves[..=index].rotate_right(1);
            }
        }
        Ok(best)
    }

    fn value(
        &mut self,
        position: &dyn Position,
        depth: usize,
        mut alpha: f64,
        mut beta: f64,
    ) -> Result<f64, Spent> {
        let mover = match position.status() {
            Status::Over(_) => return Ok(worth(position, self.me)),
            _ if depth == 0 => {
                self.cut_short = true;
                return Ok(worth(position, self.me));
            }
            Status::Chance => return self.mean_value(position, depth),
            Status::ToMove(seat) => seat,
        };
        let mut moves = position.legal_moves();
        moves.sort_by_key(|&step| Some(step) != self.killers[depth]);
        for step in moves {
            let next = self.effort.after(position, step)?;
            let value = self.value(&*next, depth - 1, alpha, beta)?;
            if mover == self.me {
                alpha = alpha.max(value);
            } else {
                beta = beta.min(value);
            }
            if alpha >= beta {
                self.killers[depth] = Some(step);
                break;
            }
        }
        Ok(if mover == self.me { alpha } else { beta })
    }

    /// The value of what follows each of chance's moves, weighted by how likely it is.
    fn mean_value(&mut self, position: &dyn Position, depth: usize) -> Result<f64, Spent> {
        let mut sum = 0.0;
        let mut weights = 0.0;
        for step in position.legal_moves() {
            let weight = f64::from(position.weight(step));
            let next = self.effort.after(position, step)?;
            sum += weight * self.value(&*next, depth - 1, f64::NEG_INFINITY, f64::INFINITY)?;
            weights += weight;
        }
        Ok(sum / weights)
    }
}
