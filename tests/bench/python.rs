//! What it costs that an agent or a search is in Python.

use hotbout_tests::{Installed, Place, Ran, repository};

use crate::{
    dropped::cost,
    measure::{medians, report},
};

/// Prints the CPU seconds of one perft. Each library has the same loop, and makes every leaf.
const PERFT: &str = "
import sys, time
library, name, depth, expected = sys.argv[1:]
if library == 'hotbout':
    import hotbout
    start = hotbout.game(name).start()
    def perft(state, depth):
        if not depth:
            return 1
        count = 0
        for move in state.moves():
            count += perft(state.after(move), depth - 1)
        return count
elif library == 'pyspiel':
    import pyspiel
    start = pyspiel.load_game(name).new_initial_state()
    def perft(state, depth):
        if not depth:
            return 1
        count = 0
        for move in state.legal_actions():
            count += perft(state.child(move), depth - 1)
        return count
else:
    import ataxx
    start = ataxx.Board()
    def perft(board, depth):
        if not depth:
            return 1
        count = 0
        for move in board.legal_moves():
            board.makemove(move)
            count += perft(board, depth - 1)
            board.undo()
        return count
started = time.process_time()
assert perft(start, int(depth)) == int(expected)
print(time.process_time() - started)
";

/// The peer is a Python that has `open_spiel` and `ataxx`.
pub fn perft(peer: &[String]) {
    let place = Place::default();
    let installed = Installed::default();
    let seconds = |library: &str, rest: &str| -> f64 {
        let is_ours = library == "hotbout";
        let mut python =
            if is_ours { installed.program("python3", &place) } else { place.program(&peer[0]) };
        python.args(["-c", PERFT, library]).args(rest.split(' '));
        Ran::of(&mut python, b"").ok().trim().parse().unwrap()
    };
    let [four, their_four, ataxx, their_ataxx] = medians(5, || {
        [
            seconds("hotbout", "connect4 7 823536"),
            seconds("pyspiel", "connect_four 7 823536"),
            seconds("hotbout", "ataxx 4 155888"),
            seconds("ataxx", "ataxx 4 155888"),
        ]
    });
    println!(
        "CPU seconds: Connect Four {four:.3} and {their_four:.3}, Ataxx {ataxx:.3} and {their_ataxx:.3}"
    );
    report("Connect Four", their_four / four, "times OpenSpiel", 2.0..);
    report("Ataxx", their_ataxx / ataxx, "times python-ataxx", 20.0..);
}

/// A function that answers at once, beside a UAI engine that does.
pub fn function(_: &[String]) {
    let place = Place::default();
    let engine = repository().join("examples/agents/uai_agent.c");
    place.shell(&format!("cc -O2 -o engine {}", engine.display()));
    place.write("agent.py", "def choose(turn):\n    return turn.rng.choice(turn.moves)");
    let game = "ataxx:rules=uai";
    let [uai, function] =
        medians(5, || [cost(&place, "uai:engine", game, 500), cost(&place, "agent.py", game, 500)]);
    println!("µs of CPU a move: a UAI engine {uai:.1}, a function {function:.1}");
    report("a function", function / uai, "times a UAI engine", ..=3.0);
}
