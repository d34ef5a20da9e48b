//! What the runner itself costs.

use hotbout_tests::{Place, Value, json, repository};

use crate::measure::{median, medians, report, timed};

const GAMES: usize = 400;

/// `hotbout move` on an empty 3×3 board, the most work that it can be asked for there.
pub fn one_move(_: &[String]) {
    let place = Place::default();
    place.write("board.txt", "_________");
    let once = |_| timed(&mut place.command("move")).wall * 1e3;
    report("hotbout move", median((0..101).map(once).collect()), "ms", ..10.0);
}

/// Total CPU for each move between agents that answer at once, beside cuteataxx on one core.
pub fn overhead(peer: &[String]) {
    let place = Place::default();
    place.shell(&format!(
        "cc -O2 -o engine {}",
        repository().join("examples/agents/uai_agent.c").display()
    ));
    place.write("openings.txt", "x5o/7/7/7/7/7/o5x x 0 1\n");
    let engine = |name| json!({ "name": name, "path": place.path("engine"), "protocol": "UAI" });
    let settings = json!({
        "games": GAMES, "concurrency": 1, "ratinginterval": GAMES,
        "openings": { "path": "openings.txt", "repeat": true },
        "timecontrol": { "time": 10_000, "inc": 100 },
        "pgn": { "enabled": true, "verbose": false, "override": true, "path": "games.pgn" },
        "engines": [engine("a"), engine("b")],
    });
    place.write("settings.json", settings.to_string());
    let ours = |agent: &str| {
        let line = format!(
            "--json match {agent} {agent} --game ataxx:rules=uai --games {GAMES} --jobs 1 --log games.log"
        );
        let run = timed(&mut place.command(&line));
        run.cpu * 1e6 / serde_json::from_str::<Value>(&run.out).unwrap()["moves"].as_f64().unwrap()
    };
    let [theirs, plugins, uai] = medians(5, || {
        let run = timed(place.program("taskset").args(["-c", "0", &peer[0], "settings.json"]));
        let pgn = place.read("games.pgn");
        let words =
            pgn.lines().filter(|line| !line.starts_with('[')).flat_map(str::split_whitespace);
        let moves =
            words.filter(|word| word.starts_with(|c| ('a'..='g').contains(&c)) || *word == "0000");
        [run.cpu * 1e6 / moves.count() as f64, ours("random"), ours("uai:engine")]
    });
    println!("µs of CPU a move: cuteataxx {theirs:.1}, plugins {plugins:.1}, UAI {uai:.1}");
    report("the same UAI engine", uai / theirs, "times cuteataxx", ..=0.33);
    report("plugins", plugins / theirs, "times cuteataxx", ..=0.33);
}
