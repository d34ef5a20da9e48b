//! The general agents: each plays every game. The host links them, and a dropped game carries them.

use std::time::Duration;

use hotbout_rules::{Game, Limit, Seat, Status};
use hotbout_search::{self as search, Algorithm, Budget, Search};

use crate::{Agent, Turn};

/// Any legal move.
#[derive(Default)]
pub struct Random;

impl<G: Game> Agent<G> for Random {
    fn choose(&mut self, turn: &mut Turn<G>) -> G::Move {
        let moves = turn.moves();
        turn.rng().pick(moves.as_slice()).expect("a turn always offers a move")
    }
}

/// The move with the best immediate evaluation. In Ataxx a clone gains an odd number of pieces
/// and a jump an even one, so the two never tie.
#[derive(Default)]
pub struct Greedy;

impl<G: Game> Agent<G> for Greedy {
    fn choose(&mut self, turn: &mut Turn<G>) -> G::Move {
        let me = turn.seat();
        best_by(turn, G::list_moves, |next| next.lead(me))
    }
}

/// The move that leaves the next player the worst best reply. On a large board, both are sought
/// among the game's candidates alone.
#[derive(Default)]
pub struct Level1;

impl<G: Game> Agent<G> for Level1 {
    fn choose(&mut self, turn: &mut Turn<G>) -> G::Move {
        let me = turn.seat();
        let mut replies = Vec::new();
        best_by(turn, G::list_candidates, |next| match next.status() {
            Status::ToMove(seat) if seat != me => {
                next.list_candidates(&mut replies);
                replies.iter().map(|&reply| worth(&next.after(reply), me)).min()
            }
            _ => Some(worth(next, me)),
        })
    }
}

/// A finished game outranks any evaluation.
fn worth<G: Game>(game: &G, me: Seat) -> (i32, i32) {
    match game.status() {
        Status::Over(outcome) => (outcome.result(me), game.lead(me)),
        _ => (0, game.lead(me)),
    }
}

/// The listed move whose result has the highest value; ties are broken at random.
fn best_by<G: Game, V: Ord>(
    turn: &mut Turn<G>,
    list: fn(&G, &mut Vec<G::Move>),
    mut value: impl FnMut(&G) -> V,
) -> G::Move {
    let game = turn.sample();
    let mut moves = Vec::new();
    list(&game, &mut moves);
    turn.rng().shuffle(&mut moves);
    let best = moves.into_iter().max_by_key(|&step| value(&game.after(step)));
    best.expect("a turn always offers a move")
}

/// Iterative deepening on the game's own evaluation. With many seats it is paranoid.
#[derive(Default)]
pub struct AlphaBeta(Pace);

impl<G: Game> Agent<G> for AlphaBeta {
    fn choose(&mut self, turn: &mut Turn<G>) -> G::Move {
        let mut search = Search::new(turn.seat(), G::lead, self.0.budget(turn));
        let best = search.deepen(&turn.sample(), Algorithm::AlphaBeta);
        turn.report().search(&search);
        best
    }

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        self.0.set("alphabeta", key, value)
    }
}

/// Monte Carlo tree search, which deals what is hidden afresh for each playout.
#[derive(Default)]
pub struct Mcts(Pace);

impl<G: Game> Agent<G> for Mcts {
    fn choose(&mut self, turn: &mut Turn<G>) -> G::Move {
        let view = turn.view();
        let budget = self.0.budget(turn);
        search::mcts::<G>(view, turn.rng(), budget)
    }

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        self.0.set("mcts", key, value)
    }
}

/// How long a searching agent thinks. As a sparring partner it is quick: it takes 20 ms and a
/// hundredth of its share of the time, unless the option `think` gives a longer time.
#[derive(Default)]
pub struct Pace {
    think: Option<Duration>,
}

impl Pace {
    fn budget<G: Game>(&self, turn: &Turn<G>) -> Budget {
        turn.budget_within(self.time(turn.limit()))
    }

    /// The most time that it wants for a move.
    pub fn time(&self, limit: Limit) -> Duration {
        let quick = Duration::from_millis(20) + limit.time_share(30).unwrap_or_default() / 100;
        self.think.unwrap_or(quick)
    }

    /// Takes an option of the agent of this name.
    pub fn set(&mut self, agent: &str, key: &str, value: &str) -> Result<(), String> {
        if key != "think" {
            return Err(format!("{agent} has no option `{key}`, only `think`"));
        }
        self.think = Some(crate::parse_duration(value).map_err(|error| error.to_string())?);
        Ok(())
    }
}
