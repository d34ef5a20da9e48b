//! Agents that are a Python function, where Python does not have the `hotbout` package.

use hotbout_tests::*;

use crate::{
    dropped_games::{drop_example, wins},
    students::{arena, assert_plays},
};

const FIRST: &str = "def choose(turn):\n    return turn.moves[0]\n";

#[test]
fn a_function_is_dropped_as_it_is() {
    let place = arena("['ataxx', 'tsuro:size=4']");
    let example = std::fs::read(repository().join("examples/agents/function_agent.py"));
    place.write("watch/json.py", example.unwrap());
    place.write("watch/folder/bot.py", format!("import helper\nprint('hello')\n{FIRST}"));
    place.write("watch/folder/helper.py", "");
    place.write("watch/folder/train.py", "import bot\nif __name__ == '__main__':\n    print(bot)");
    place.write("watch/marked.py", format!("\u{feff}{}", FIRST.replace('\n', "\r\n")));
    place.run("serve --until-idle").ok();
    for name in ["json", "folder", "marked"] {
        assert_plays(&place, name);
    }
}

#[test]
fn a_program_that_has_a_choose_of_its_own_is_still_a_program() {
    let place = Place::default();
    place.write("ana/agent.py", "def choose(turn):\n    return turn['moves'][0]\n");
    place.write(
        "ana/loop.py",
        "import json, sys, agent\nfor line in sys.stdin:\n    \
         print(json.dumps({'move': agent.choose(json.loads(line))}))  # of the moves",
    );
    assert_eq!(place.run("move --agent ana --game nim --position 5").ok(), "1\n");
}

#[test]
fn a_fault_shows_the_agents_own_lines() {
    let place = Place::default();
    let ask = |source: &str| {
        place.write("ana.py", source);
        place.run("move --agent ana.py --game nim --position 5 --move-time 50ms")
    };
    let crash = ask("def choose(turn):\n    return turn.moves[9]");
    let crash = crash.fails(1, &["ana.py\", line 2, in choose", "IndexError"]);
    assert!(!crash.err.contains("hotbout_serve"), "{crash:?}");
    ask("def choose(turn):\n    turn.moves[0]").fails(1, &["returned None"]);
    ask("def choose(turn):\n    return 4").fails(1, &["illegal"]);
    ask("def choose(turn):\n    while True: pass").fails(1, &["timeout"]);
    ask("def choose(turn):\n    return turn.moves[0").fails(2, &["SyntaxError"]);
    assert_eq!(ask("def choose(turn):\n    print('move 1')\n    return 2").ok(), "2\n");
}

#[test]
fn a_state_is_dealt_from_the_view_and_lasts_for_the_game() {
    let place = Place::default();
    drop_example(&place, "kuhn");
    drop_example(&place, "pig");
    place.write(
        "ana.py",
        "kept = {}\n\
         def choose(turn):\n    assert turn.state.view(turn.seat) == turn.position\n    \
         first = kept.setdefault(turn.rng, turn.state)\n    \
         later = first.after(turn.rng.choice(first.moves()))\n    \
         assert later.to_move != 'chance' or abs(sum(later.chances().values()) - 1) < 1e-9\n    \
         return turn.rng.choice(turn.moves)",
    );
    for game in ["kuhn", "pig", "tsuro:size=4"] {
        wins(&place, &format!("ana.py random --game {game} --games 2"));
    }
}

#[test]
fn the_python_starter_beats_level1() {
    let place = Place::default();
    place.run("new ana --lang python").ok();
    let wins = wins(&place, "ana level1 --game ataxx --games 2 --nodes 6000 --varied");
    assert_eq!(wins, [2, 0]);
}
