//! A lab of workers, on a real NATS server.

mod access;
mod declining;
mod failures;
mod playing;

use hotbout_tests::{Daemon, Place, Value, json, lab::Nats, wait_for};

/// A league of 3 pairs, whose games are the same wherever they are played.
fn league(games_per_pair: u32) -> Place {
    Place::arena(&format!(
        "games = ['tictactoe']\nhouse = ['random', 'greedy', 'level1']\nnodes = 50\n\
         games_per_pair = {games_per_pair}\ntest.enabled = false\n"
    ))
}

/// Starts a command whose games go to the lab.
fn issue(place: &Place, line: &str, nats: &Nats) -> Daemon {
    Daemon::start(place.command(&format!("--json --seed 7 {line} --nats {}", nats.url())))
}

#[track_caller]
fn hear(process: &Daemon, words: &str) {
    let started = std::time::Instant::now();
    wait_for(words, || {
        let log = process.log();
        assert!(started.elapsed().as_secs() < 55, "{words:?} never came in:\n{log}");
        log.contains(words).then_some(())
    });
}

/// What does not depend on where or when the games were played.
fn essence(games: &[Value]) -> Vec<String> {
    let essence = |game: &Value| {
        json!(
            ["seats", "round", "seed", "start", "moves", "scores", "forfeits"]
                .map(|key| &game[key])
        )
        .to_string()
    };
    let mut games: Vec<String> = games.iter().map(essence).collect();
    games.sort();
    games
}
