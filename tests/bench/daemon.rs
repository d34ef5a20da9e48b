//! The daemon's latency and memory.

use std::time::Instant;

use hotbout_tests::{Place, quirky};

use crate::measure::{median, millis, report};

/// From a finished file to its acceptance, which comes after all of its trial games' moves.
pub fn arrival(_: &[String]) {
    for (state, settings) in
        [("idle", "games_per_pair = 2"), ("all cores playing", "games_per_pair = 0")]
    {
        let place = Place::arena(&format!("{settings}\ntest.enabled = false"));
        let daemon = place.serve();
        let drop = |version| {
            daemon.event(if state == "idle" { "idle" } else { "played" });
            place.write("watch/alice.so", quirky(&format!("version {version}")));
            let started = Instant::now();
            daemon.news("alice", "accepted");
            millis(started.elapsed())
        };
        let times: Vec<f64> = (0..21).map(drop).collect();
        println!(
            "{state}: the slowest of 21 took {:.0} ms",
            times.iter().copied().fold(0.0, f64::max)
        );
        report(&format!("arrival, {state}"), median(times), "ms", ..250.0);
    }
}

/// The daemon's peak memory over 100,000 games and 200 reloads.
pub fn memory(_: &[String]) {
    let place = Place::arena(
        "games = ['ataxx', 'tictactoe']\nhouse = ['random', 'greedy']\ngames_per_pair = 0",
    );
    let daemon = place.serve();
    for version in 1..=200 {
        place.write("watch/alice.so", quirky(&format!("version {version}")));
        daemon.news("alice", "accepted");
        daemon.wait("games", |event| event["games"]["end"].as_u64() >= Some(500 * version));
    }
    println!("{} games stored", place.json("status")["games"]);
    report("peak memory", daemon.figure("VmHWM") as f64 * 1024.0 / 1e6, "MB", ..50.0);
}
