//! Games that are dropped in `games/`, or named by a path.

mod commands;
mod daemon;
mod kinds;
mod laws;
mod look_ahead;
mod openspiel;

use hotbout_tests::*;

/// The class of the manual.
pub const STONES: &str = r#"
class Game:
    """Take one, two or three stones. Whoever takes the last one wins."""

    seats = 2

    def __init__(self, pile=21):
        self.pile, self.seat = pile, 0

    def to_move(self):
        return self.seat

    def moves(self, seat):
        return [str(n) for n in (1, 2, 3) if n <= self.pile]

    def play(self, move):
        self.pile -= int(move)
        self.seat = 1 - self.seat

    def scores(self):
        return None if self.pile else [self.seat, 1 - self.seat]

    def __str__(self):
        return f"{self.pile} {self.seat}"
"#;

/// That class, with a line at the start of `play`.
fn stones_with(line: &str) -> String {
    STONES.replace("move):\n", &format!("move):\n        {line}\n"))
}

/// Drops one of `examples/games`.
pub fn drop_example(place: &Place, name: &str) {
    let source = std::fs::read(repository().join(format!("examples/games/{name}.py")));
    place.write(&format!("games/{name}.py"), source.unwrap());
}

/// A `json` agent. `choice` is its move, and may use `turn` and `ask(question)`.
pub fn json_agent(choice: &str) -> String {
    format!(
        "import json, sys\n\
         def ask(question):\n    print(json.dumps(question))\n    return json.loads(input())\n\
         for line in sys.stdin:\n    turn = json.loads(line)\n    moves = turn['moves']\n    \
         print(json.dumps({{'move': {choice}}}))\n"
    )
}

/// The wins of each agent of a match in which nobody forfeits.
#[track_caller]
pub fn wins(place: &Place, line: &str) -> Vec<u64> {
    let result = place.json(&format!("--seed 1 match {line} --jobs 1"));
    assert_eq!(result["endings"]["forfeit"], Value::Null, "{result}");
    items(&result["agents"]).iter().map(|agent| agent["wins"].as_u64().unwrap()).collect()
}
