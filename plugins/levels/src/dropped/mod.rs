//! The general agents at a game whose rules run in another program.
//!
//! A node here costs a thousand times what a compiled one does, so every search looks at the clock
//! at each node, and even `greedy` may have to stop early.

mod alphabeta;
mod mcts;

use std::time::Duration;

use hotbout_api::{
    Limit, MoveCode, Position, PositionTurn, Seat, Status, house::Pace, search::Spent,
};

pub use self::{alphabeta::alphabeta, mcts::mcts};

/// The worth of a won game, above every evaluation.
const WIN: f64 = 1e12;
/// What a limit of depth comes to for a search that has no depth.
const NODES_FOR_A_PLY: u64 = 1000;

/// Refuses any option.
pub fn check_no_option(key: &str, _value: &str) -> Result<(), String> {
    Err(format!("the agent has no option `{key}`"))
}

/// Says what is wrong with an option of `alphabeta` or `mcts`.
pub fn check_pace(key: &str, value: &str) -> Result<(), String> {
    Pace::default().set("the agent", key, value)
}

/// Any legal move.
pub fn random(turn: &mut PositionTurn) -> MoveCode {
    turn.rng.pick(&turn.moves).expect("a turn always offers a move")
}

/// The move with the best immediate evaluation.
pub fn greedy(turn: &mut PositionTurn) -> MoveCode {
    let me = turn.seat;
    best_by(turn, |next, _| Ok(worth(next, me)))
}

/// The move that leaves the next player the worst best reply.
pub fn level1(turn: &mut PositionTurn) -> MoveCode {
    let me = turn.seat;
    best_by(turn, |next, effort| match next.status() {
        Status::ToMove(seat) if seat != me => {
            let mut worst = f64::INFINITY;
            for reply in next.legal_moves() {
                worst = worst.min(worth(&*effort.after(next, reply)?, me));
            }
            Ok(worst)
        }
        _ => Ok(worth(next, me)),
    })
}

/// Of the moves that there is time for, the one whose result has the highest value.
fn best_by(
    turn: &mut PositionTurn,
    mut value: impl FnMut(&dyn Position, &mut Effort) -> Result<f64, Spent>,
) -> MoveCode {
    turn.rng.shuffle(&mut turn.moves);
    let mut best = (turn.moves[0], f64::NEG_INFINITY);
    let Some(position) = (turn.imagine)(turn.rng) else { return best.0 };
    let mut effort = Effort { nodes: u64::MAX, ..Effort::within(turn, Duration::MAX) };
    for &step in &turn.moves {
        let next = effort.after(&*position, step);
        let Ok(value) = next.and_then(|next| value(&*next, &mut effort)) else { break };
        if value > best.1 {
            best = (step, value);
        }
    }
    best.0
}

/// A finished game outranks any evaluation, unless the seat plays alone for its score.
fn worth(position: &dyn Position, me: Seat) -> f64 {
    let Status::Over(outcome) = position.status() else { return position.evaluation(me) };
    let score = f64::from(outcome.scores()[me.index()]);
    if position.seats() == 1 { score } else { WIN * f64::from(outcome.result(me)) + score }
}

/// What is left for a search.
struct Effort<'a> {
    spent: &'a dyn Fn() -> Duration,
    time: Duration,
    nodes: u64,
}

impl<'a> Effort<'a> {
    /// That of a searching agent, at the pace that its options set.
    fn of_search(turn: &PositionTurn<'a>) -> Effort<'a> {
        let mut pace = Pace::default();
        for (key, value) in turn.options {
            pace.set("it", key, value).expect("the options were checked before the game");
        }
        Effort::within(turn, pace.time(turn.limit))
    }

    fn within(turn: &PositionTurn<'a>, most: Duration) -> Effort<'a> {
        let time = turn.limit.time_share(30).map_or(turn.cap / 2, |share| share.min(most));
        let nodes = match turn.limit {
            Limit::Nodes(nodes) => nodes,
            Limit::Depth(plies) => u64::from(plies) * NODES_FOR_A_PLY,
            _ => u64::MAX,
        };
        Effort { spent: turn.spent, time, nodes }
    }

    /// Counts some nodes, and gives the time that is left.
    fn spend(&mut self, nodes: u64) -> Result<Duration, Spent> {
        self.nodes = self.nodes.checked_sub(nodes).ok_or(Spent)?;
        self.time.checked_sub((self.spent)()).ok_or(Spent)
    }

    /// Plays a legal move. Rules that have failed end the search.
    fn play(&mut self, position: &mut dyn Position, step: MoveCode) -> Result<(), Spent> {
        self.spend(1)?;
        position.try_play(step).then_some(()).ok_or(Spent)
    }

    fn after(
        &mut self,
        position: &dyn Position,
        step: MoveCode,
    ) -> Result<Box<dyn Position>, Spent> {
        let mut next = position.duplicate();
        self.play(&mut *next, step).map(|()| next)
    }
}
