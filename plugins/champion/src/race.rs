//! Choosing a move by playing each one out many times, for games in which luck outweighs depth.
//!
//! Every move meets the same deals and dice, so the difference between two is far less noisy than
//! the result of either. A move that falls behind drops out, and leaves its time to the others.

use hotbout_api::DeclaredOption;
use std::marker::PhantomData;

use hotbout_api::{
    Agent, Game, Outcome, Rng, Seat, Status, Turn,
    search::{Budget, Spent},
};

use crate::Think;

/// A move drops out when it trails the leader by this many wins times the root of the rounds.
const LAG: f32 = 0.9;
/// Rounds are counted from this, so that no move drops out on its first few.
const FIRST_ROUND: u64 = 8;

/// A quick rule of thumb, which plays for every seat in a playout.
pub trait Habit: 'static {
    /// The game that the rule is for.
    type Game: Game;

    /// The rule for a game that goes on from `start`.
    fn new(start: &Self::Game) -> Self;

    /// Each move with a head start, in wins, for how good it looks. That keeps a few lucky
    /// playouts from overruling the habit.
    fn head_starts(&self, game: &Self::Game, seat: Seat) -> Vec<(<Self::Game as Game>::Move, f32)>;

    /// The move of `seat` in a playout.
    fn choose(
        &mut self,
        game: &Self::Game,
        seat: Seat,
        rng: &mut Rng,
    ) -> <Self::Game as Game>::Move;
}

/// The agent that plays games out by the habit `H`.
pub struct Racer<H>(Think, PhantomData<fn() -> H>);

impl<H> Default for Racer<H> {
    fn default() -> Racer<H> {
        Racer(Think::default(), PhantomData)
    }
}

impl<G: Game, H: Habit<Game = G>> Agent<G> for Racer<H> {
    fn choose(&mut self, turn: &mut Turn<G>) -> G::Move {
        let seat = turn.seat();
        let mut budget = turn.budget_within(self.0.0);
        let game = turn.sample();
        let mut habit = H::new(&game);
        let mut runners = habit.head_starts(&game, seat);
        for round in FIRST_ROUND.. {
            runners.sort_by(|one, other| other.1.total_cmp(&one.1));
            let least = runners[0].1 - LAG * (round as f32).sqrt();
            runners.retain(|&(_, total)| total >= least);
            if runners.len() == 1 {
                break;
            }
            let deal = turn.sample();
            let seed = turn.rng().bits();
            let shares = runners.iter().map(|&(step, _)| {
                Ok(play_out(&mut habit, deal.after(step), seed, &mut budget)?.share(seat))
            });
            let Ok(shares): Result<Vec<f32>, Spent> = shares.collect() else { break };
            for ((_, total), share) in runners.iter_mut().zip(shares) {
                *total += share;
            }
        }
        runners[0].0
    }

    fn declare_options() -> Vec<DeclaredOption> {
        Think::declaration()
    }

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        self.0.set(G::NAME, key, value)
    }
}

fn play_out<G: Game>(
    habit: &mut impl Habit<Game = G>,
    mut game: G,
    seed: u64,
    budget: &mut Budget,
) -> Result<Outcome, Spent> {
    // The dice have their own stream, so that they fall alike whatever the seats do.
    let mut dice = Rng::new(seed);
    let mut whims = Rng::new(!seed);
    loop {
        budget.visit()?;
        game.play(match game.status() {
            Status::Over(outcome) => return Ok(outcome),
            Status::Chance => game.roll(&mut dice),
            Status::ToMove(seat) => habit.choose(&game, seat, &mut whims),
        });
    }
}

#[cfg(test)]
mod tests {
    use hotbout_api::{
        Limit, Options,
        games::{settlers::Settlers, tsuro::Tsuro},
        search::{Algorithm, Search, mcts},
    };

    use super::*;
    use crate::{settlers::Thrift, tsuro::Caution};

    /// Champion's mean share against `rival` in every other seat, with `nodes` for all.
    fn score<G: Game, H: Habit<Game = G>>(
        options: &str,
        games: usize,
        nodes: u64,
        rival: fn(&mut Turn<G>) -> G::Move,
    ) -> f32 {
        let config = G::configure(&mut Options::parse(options).unwrap()).unwrap();
        let mut rng = Rng::new(1);
        let play = |number: usize| {
            let mut game = G::start(&config, &mut rng);
            let ours = Seat((number % game.seats()) as u8);
            loop {
                let step = match game.status() {
                    Status::Over(outcome) => return outcome.share(ours),
                    Status::Chance => game.roll(&mut rng),
                    Status::ToMove(seat) => {
                        let view = game.view(seat);
                        let turn = &mut Turn::new(&view, seat, Limit::Nodes(nodes), &mut rng);
                        if seat == ours { Racer::<H>::default().choose(turn) } else { rival(turn) }
                    }
                };
                assert!(game.is_legal(step), "{step} in {game}");
                game.play(step);
            }
        };
        (0..games).map(play).sum::<f32>() / games as f32
    }

    fn by_mcts<G: Game>(turn: &mut Turn<G>) -> G::Move {
        let view = turn.view();
        let budget = turn.budget();
        mcts::<G>(view, turn.rng(), budget)
    }

    fn by_alphabeta<G: Game>(turn: &mut Turn<G>) -> G::Move {
        Search::new(turn.seat(), G::lead, turn.budget())
            .deepen(&turn.sample(), Algorithm::AlphaBeta)
    }

    #[test]
    fn it_beats_tree_search_at_tsuro_and_alphabeta_at_settlers() {
        let tsuro = score::<_, Caution>("", 80, 500, by_mcts);
        let settlers = score::<_, Thrift>("", 400, 100, by_alphabeta);
        assert!(tsuro > 0.6 && settlers > 0.55, "{tsuro} and {settlers}");
    }

    #[test]
    fn with_no_nodes_its_habit_plays_well_under_any_options() {
        let first: fn(&mut Turn<Tsuro>) -> _ = |turn| turn.moves().next().unwrap();
        for options in Tsuro::EXAMPLES {
            assert!(score::<_, Caution>(options, 200, 0, first) > 0.55, "{options}");
        }
        for options in Settlers::EXAMPLES {
            let first: fn(&mut Turn<Settlers>) -> _ = |turn| turn.moves().next().unwrap();
            assert!(score::<_, Thrift>(options, 200, 0, first) > 0.55, "{options}");
        }
    }
}
