//! Compares harkonnen's three searches at equal depth, over the positions of its own games:
//!
//! ```text
//! cargo run --release -p hotbout-harkonnen --example compare
//! ```

use std::time::Duration;

use hotbout_api::{
    Game, Rng,
    games::ataxx::{Ataxx, Board, Rules},
    search::Budget,
};
use hotbout_harkonnen::{Algorithm, Searcher};

const ALGORITHMS: [Algorithm; 3] = [Algorithm::AlphaBeta, Algorithm::Negascout, Algorithm::Mtdf];
const DEPTH: u8 = 5;
const GAMES: usize = 4;

fn main() {
    let positions = positions();
    let mut costs = [(0, Duration::ZERO); 3];
    for game in &positions {
        for (algorithm, (nodes, time)) in ALGORITHMS.into_iter().zip(&mut costs) {
            let mut searcher = Searcher::default();
            searcher.algorithm = algorithm;
            let stopwatch = Budget::time(Duration::MAX);
            *nodes += searcher.deepen(game, DEPTH, Budget::unlimited()).nodes;
            *time += stopwatch.elapsed().unwrap_or_default();
        }
    }
    println!("{} positions at depth {DEPTH}, as a share of alpha-beta's cost:", positions.len());
    for (algorithm, (nodes, time)) in ALGORITHMS.into_iter().zip(costs) {
        let nodes = 100.0 * nodes as f64 / costs[0].0 as f64;
        let time = 100.0 * time.div_duration_f64(costs[0].1);
        println!("{algorithm:?}: {nodes:.0}% of the nodes, {time:.0}% of the CPU time");
    }
}

/// Every fifth position of games that start with four random moves.
fn positions() -> Vec<Ataxx> {
    let mut rng = Rng::new(1);
    let mut searcher = Searcher::default();
    let mut all = Vec::new();
    for _ in 0..GAMES {
        let mut game = Ataxx::new(Board::START, Rules::Uai);
        while let Some(random) = rng.pick(&game.legal_moves()) {
            all.push(game.clone());
            let best = searcher.deepen(&game, 3, Budget::unlimited()).step;
            game.play(if game.board().fullmove() <= 2 { random } else { best });
        }
    }
    all.into_iter().step_by(5).collect()
}
