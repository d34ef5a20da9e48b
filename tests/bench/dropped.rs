//! What it costs that a game is dropped, and not built in.

use std::{fs, time::Instant};

use hotbout_tests::{Place, Ran, Value, built, repository};

use crate::measure::{median, medians, millis, report, timed};

/// Plays with kaggle-environments' own runner, and prints its CPU seconds for each move.
const KAGGLE: &str = "
import random, time
from kaggle_environments import make
def agent(seen, rules):
    return random.choice([column for column in range(7) if not seen.board[column]])
environment = make('connectx')
started, moves = time.process_time(), 0
for _ in range(40):
    moves += len(environment.run([agent, agent])) - 1
print((time.process_time() - started) / moves)
";

const RANDOM_AGENT: &str = "
import json, random, sys
for line in sys.stdin:
    print(json.dumps({'move': random.choice(json.loads(line)['moves'])}))
";

/// OpenSpiel's MCTS, in C++ with its solver, as an agent that stops at 0.9 of its time.
const OPENSPIEL_AGENT: &str = "
import json, sys, time, pyspiel
game = pyspiel.load_game('breakthrough')
simulations = 300
for line in sys.stdin:
    turn = json.loads(line)
    squares, side = turn['position'].split()
    if turn['new_game']:
        state = game.new_initial_state()
    def cells(state):
        return ''.join(row[1:] for row in str(state).splitlines()[:8])
    if cells(state) != squares:
        state = next(it for it in map(state.child, state.legal_actions()) if cells(it) == squares)
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, turn['seed'] % 9999), 1.4, simulations, 900, True, 1, False)
    started = time.process_time()
    action = bot.step(state)
    pace = 0.9 * turn['time_ms'] / 1000 / max(time.process_time() - started, 1e-6)
    simulations = int(simulations * min(pace, 1.2))
    print(json.dumps({'move': state.action_to_string(action)[:4]}))
    state.apply_action(action)
";

fn with_games() -> Place {
    let place = Place::keeping_trials();
    let class = repository().join("host/student/templates/game-python/game.py");
    place.write("games/stones.py", fs::read(class).unwrap());
    place.write("games/four.py", fs::read(repository().join("examples/games/four.py")).unwrap());
    place.write("games/breakthrough.so", fs::read(built("libbreakthrough.so")).unwrap());
    place.write("ataxx/ataxx.so", fs::read(built("libdropped_ataxx.so")).unwrap());
    place
}

/// The microseconds of CPU, over all processes, for each move of a match.
pub fn cost(place: &Place, agent: &str, game: &str, games: u32) -> f64 {
    let line = format!("--json match {agent} {agent} --game {game} --games {games} --jobs 1");
    let run = timed(&mut place.command(&line));
    run.cpu * 1e6 / serde_json::from_str::<Value>(&run.out).unwrap()["moves"].as_f64().unwrap()
}

/// Each move is made by a process of its own: a worker, or a program in C.
pub fn overhead(_: &[String]) {
    let place = with_games();
    place.write("first.c", FIRST_MOVE);
    let [built_in, in_rust, nim, class, class_with_programs] = medians(5, || {
        [
            cost(&place, "random", "ataxx", 400),
            cost(&place, "random", "./ataxx/ataxx.so", 400),
            cost(&place, "random", "nim", 8000),
            cost(&place, "random", "stones", 4000),
            cost(&place, "first.c", "stones", 2000),
        ]
    });
    println!("µs of CPU a move: Ataxx built in {built_in:.1}, and dropped {in_rust:.1}");
    println!("nim {nim:.1}, the class {class:.1}, and with agents in C {class_with_programs:.1}");
    report("a game in Rust", in_rust / built_in, "times built in", ..=2.5);
    report("the class", class.max(class_with_programs) / nim, "times nim", ..=10.0);
}

const FIRST_MOVE: &str = r#"
#include <stdio.h>
int main(void) {
    /* It is given the "moves", and 1 is always among them. */
    for (char line[999]; fgets(line, sizeof line, stdin); fflush(stdout)) puts("{\"move\": \"1\"}");
}
"#;

/// The peer is a Python that has `kaggle_environments`.
pub fn kaggle(peer: &[String]) {
    let place = with_games();
    place.write("agent.py", RANDOM_AGENT);
    let [ours, theirs] = medians(3, || {
        let out = Ran::of(place.program(&peer[0]).args(["-c", KAGGLE]), b"").ok();
        let theirs: f64 = out.lines().last().unwrap().parse().unwrap();
        [cost(&place, "agent.py", "four", 1000), theirs * 1e6]
    });
    println!(
        "µs of CPU a move at Connect Four: hotbout {ours:.0}, kaggle-environments {theirs:.0}"
    );
    report("all in Python", theirs / ours, "times as fast", 10.0..);
}

/// The peer is the `bin` folder of a Python that has `open_spiel`.
pub fn breakthrough(peer: &[String]) {
    const GAMES: f64 = 30.0;
    let place = with_games();
    place.write("theirs.py", OPENSPIEL_AGENT);
    let line = format!(
        "--json --seed 1 match mcts:think=1s json:theirs.py --game breakthrough --games {GAMES} \
         --move-time 30ms --margin 5s"
    );
    let result = Ran::of(place.command(&line).env("PATH", &peer[0]), b"").json();
    assert_eq!(result["endings"]["forfeit"], Value::Null, "{result}");
    let wins = result["agents"][0]["wins"].as_f64().unwrap();
    report("mcts against OpenSpiel's", 100.0 * wins / GAMES, "%", 50.0..);
}

/// From saving a game in an idle arena to its first stored result.
pub fn arrival(_: &[String]) {
    let place = Place::arena("games_per_pair = 2");
    let source = fs::read_to_string(repository().join("examples/games/four.py")).unwrap();
    let daemon = place.serve();
    let save = |round| {
        daemon.event("idle");
        let started = Instant::now();
        place.write("games/four.py", format!("{source}# {round}\n"));
        daemon.event("game_accepted");
        daemon.event("played");
        millis(started.elapsed())
    };
    report("a game's first result", median((0..7).map(save).collect()), "ms", ..1000.0);
}
