//! Each level plays as its description says.

use hotbout_api::{
    Agent, Game, Limit, Options, Rng, Seat, Status, Turn,
    games::{
        ataxx::{Ataxx, Board, Rules},
        tictactoe::TicTacToe,
    },
};
use hotbout_levels::{AlphaBeta, Greedy, Level1, Random};

fn ask<A: Agent<G>, G: Game>(game: &G, seed: u64) -> G::Move {
    let Status::ToMove(seat) = game.status() else { panic!("no seat is to move") };
    let view = game.view(seat);
    let mut rng = Rng::new(seed);
    A::default().choose(&mut Turn::new(&view, seat, Limit::Nodes(100_000), &mut rng))
}

fn tictactoe(board: &str) -> TicTacToe {
    TicTacToe::parse(&TicTacToe::configure(&mut Options::default()).unwrap(), board).unwrap()
}

/// The positions of a random game, each with the seat to move.
fn random_ataxx(seed: u64) -> Vec<(Ataxx, Seat)> {
    let mut game = Ataxx::new(Board::START, Rules::Porto);
    let mut seen = Vec::new();
    while let Status::ToMove(seat) = game.status() {
        seen.push((game.clone(), seat));
        game.play(ask::<Random, _>(&game, seed + seen.len() as u64));
    }
    seen
}

#[test]
fn greedy_takes_the_most_pieces() {
    for (game, me) in random_ataxx(1) {
        let most = game.legal_moves().iter().map(|&step| game.after(step).lead(me)).max();
        assert_eq!(Some(game.after(ask::<Greedy, _>(&game, 2)).lead(me)), most, "{game}");
    }
}

#[test]
fn greedy_breaks_ties_at_random_among_clones() {
    let start = Ataxx::new(Board::START, Rules::Porto);
    let chosen: std::collections::BTreeSet<_> =
        (0..100).map(|seed| ask::<Greedy, _>(&start, seed).to_string()).collect();
    assert_eq!(Vec::from_iter(chosen), ["a6", "b6", "b7", "f1", "f2", "g2"]);
}

#[test]
fn level1_minimises_the_best_reply() {
    for (game, me) in random_ataxx(3).into_iter().skip(6).take(40) {
        let worst = |step| {
            let next = game.after(step);
            next.legal_moves().iter().map(|&reply| next.after(reply).lead(me)).min().unwrap_or(49)
        };
        let best = game.legal_moves().into_iter().map(worst).max();
        assert_eq!(Some(worst(ask::<Level1, _>(&game, 4))), best, "{game}");
    }
}

#[test]
fn greedy_takes_a_win_and_level1_blocks_one() {
    for seed in 0..10 {
        assert_eq!(ask::<Greedy, _>(&tictactoe("XX_OO____"), seed).0, 2);
        assert_eq!(ask::<Level1, _>(&tictactoe("XX__O____"), seed).0, 2);
    }
}

#[test]
fn alphabeta_is_perfect_in_every_3x3_position() {
    fn solve(game: &TicTacToe, known: &mut std::collections::HashMap<String, i32>) -> i32 {
        let seat = match game.status() {
            Status::ToMove(seat) => seat,
            Status::Over(outcome) => return outcome.result(Seat(0)),
            Status::Chance => unreachable!(),
        };
        if let Some(&value) = known.get(&game.to_string()) {
            return value;
        }
        let values = game.legal_moves().into_iter().map(|step| solve(&game.after(step), known));
        let value = if seat == Seat(0) { values.max() } else { values.min() }.unwrap();
        assert_eq!(solve(&game.after(ask::<AlphaBeta, _>(game, 0)), known), value, "{game}");
        known.insert(game.to_string(), value);
        value
    }
    assert_eq!(solve(&tictactoe("_________"), &mut Default::default()), 0);
}
