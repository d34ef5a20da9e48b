//! Random playouts, and the strength that they give `mcts`.

use std::time::Duration;

use hotbout_rules::{GameSpec, Rng, Seat, games::tictactoe::TicTacToe};
use hotbout_search::{Budget, playout};
use hotbout_tests::Place;

use crate::measure::{medians, report, timed};

/// One MCTS simulation hands the root to OpenSpiel's rollout evaluator, which runs in C++. It prints
/// playouts a CPU second and the first player's mean result.
const OPENSPIEL: &str = "
import sys, time, pyspiel
k, count = int(sys.argv[1]), int(sys.argv[2])
game = pyspiel.load_game('mnk', {'m': k, 'n': k, 'k': k // 2})
bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(count, 1), 1.0, 1, 100, False, 1, False)
started = time.process_time()
root = bot.mcts_search(game.new_initial_state())
print(count / (time.process_time() - started), root.total_reward)
";

/// Playouts a CPU second from the empty board, and the first player's mean result.
fn our_playouts(size: usize) -> [f64; 2] {
    let spec: GameSpec = format!("tictactoe:k={size}").parse().unwrap();
    let start: TicTacToe = spec.typed(&"_".repeat(size * size)).unwrap();
    let mut rng = Rng::new(1);
    let mut budget = Budget::time(Duration::from_millis(500));
    let mut games = 0.0;
    let mut sum = 0.0;
    let mut scratch = Vec::new();
    while let Ok(outcome) = playout(start.clone(), &mut rng, &mut budget, &mut scratch) {
        games += 1.0;
        sum += f64::from(outcome.result(Seat(0)));
    }
    [games / budget.elapsed().unwrap().as_secs_f64(), sum / games]
}

/// The peer is a Python that has `open_spiel`.
pub fn playouts(peer: &[String]) {
    for (size, count) in [(6, "20000"), (10, "4000")] {
        let [ours, theirs] = medians(5, || {
            let [ours, our_mean] = our_playouts(size);
            let mut python = std::process::Command::new(&peer[0]);
            let out = timed(python.args(["-c", OPENSPIEL, &size.to_string(), count])).out;
            let figures: Vec<f64> =
                out.split_whitespace().map(|word| word.parse().unwrap()).collect();
            assert!((figures[1] - our_mean).abs() < 0.06, "the two play different games");
            [ours, figures[0]]
        });
        println!("playouts a CPU second at k={size}: hotbout {ours:.0}, OpenSpiel {theirs:.0}");
        report(&format!("playouts at k={size}"), ours / theirs, "times as fast", 20.0..);
    }
}

/// A draw scores a half.
pub fn mcts(_: &[String]) {
    const GAMES: f64 = 100.0;
    for game in ["tsuro", "settlers"] {
        let line =
            format!("match mcts random --game {game} --games {GAMES} --move-time 20ms --seed 1");
        let row = &Place::default().json(&line)["agents"][0];
        let [wins, draws] = ["wins", "draws"].map(|key| row[key].as_f64().unwrap());
        report(&format!("mcts at {game}"), 100.0 * (wins + draws / 2.0) / GAMES, "%", 90.0..);
    }
}
