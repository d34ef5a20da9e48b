//! The Python package. Most of its tests are in `tests/python`.

use hotbout_tests::*;

use crate::{dropped_games::drop_example, students::assert_plays};

fn run_tests(module: &str) {
    let place = Place::keeping_trials();
    for game in ["four", "kuhn", "pig", "rps"] {
        drop_example(&place, game);
    }
    let installed = Installed::default();
    let mut python = installed.program("python3", &place);
    python.args(["-m", "unittest", module]).env("PYTHONPATH", repository().join("tests/python"));
    Ran::of(&mut python, b"").fails(0, &["\nOK\n"]);
}

#[test]
fn states_follow_the_rules_of_every_game() {
    run_tests("test_states");
}

#[test]
fn matches_take_functions_paths_and_names() {
    run_tests("test_matches");
}

#[test]
fn environments_pass_pettingzoos_own_test() {
    run_tests("test_environments");
}

#[test]
fn a_function_gets_the_same_states_with_the_package_and_without() {
    let place = Place::default();
    place.write(
        "ana.py",
        "import hotbout\n\
         def choose(turn):\n    state = turn.state\n    print(type(state).__name__)\n    \
         while state.scores is None:\n        \
         print(state, state.to_move, state.lead(1), state.view(0), state.chances())\n        \
         state = state.after(turn.rng.choice(state.moves()))\n    \
         print(state.scores, state.result(0), state.picture(), state in {state})\n    \
         try: turn.state.after('9')\n    except ValueError as error: print(error)\n    \
         return turn.moves[0]",
    );
    let line = "--seed 1 move --agent ana.py --game tictactoe --position X___O____";
    let without = place.run(line);
    let installed = Installed::default();
    let with = Ran::of(installed.program("hotbout", &place).args(line.split(' ')), b"");
    assert_mentions(&without.err, &["RemoteState", "the legal moves are 1, 2, 3, 5, 6, 7, 8"]);
    assert!(!with.err.contains("RemoteState"), "{with:?}");
    assert_eq!(with.err, without.err.replace("RemoteState", "State"));
}

#[test]
fn the_example_learns_tic_tac_toe_and_then_never_loses() {
    let place = Place::arena(
        "games = ['tictactoe']\nhouse = ['random']\ngames_per_pair = 2\ntest.enabled = false",
    );
    place.shell(&format!("cp -R '{}' .", repository().join("examples/agents/learner").display()));
    let installed = Installed::default();
    Ran::of(installed.program("python3", &place).arg("learner/train.py"), b"").ok();
    place.shell("cp -R learner watch/");
    let run = |line: &str| Ran::of(place.command(line).env("PATH", path_with_test_python()), b"");
    run("serve --until-idle").ok();
    assert_plays(&place, "learner");
    let line = "--json --seed 1 match learner random --game tictactoe --games 60 --jobs 1";
    let result = run(line).json();
    assert_eq!(result["agents"][1]["wins"], 0, "{result}");
}
