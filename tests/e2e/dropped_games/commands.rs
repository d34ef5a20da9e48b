use hotbout_tests::*;

use super::{STONES, drop_example, json_agent, wins};

#[test]
fn a_class_is_counted_drawn_explained_and_asked_as_a_built_in_game_is() {
    let place = Place::keeping_trials();
    place.write("stones.py", STONES);
    let perft = |game| place.json(&format!("perft --game {game}:pile=9 --depth 5"));
    assert_eq!(perft("./stones.py"), perft("nim"));
    let tree = |game| place.json(&format!("tree --game {game}:pile=5"));
    for key in ["value", "best", "nodes", "pruned"] {
        assert_eq!(tree("./stones.py")[key], tree("nim")[key], "{key}");
    }
    let rules = place.json("rules ./stones.py:pile=9");
    assert_eq!((&rules["game"], &rules["start"]), (&json!("stones:pile=9"), &json!("9 0")));
    assert_mentions(rules["summary"].as_str().unwrap(), &["Take one, two or three"]);
    let asked = "move --agent alphabeta --game ./stones.py:pile=9 --nodes 999 --position";
    assert_eq!(place.run(&format!("{asked} '9 0 moves 3'")).ok(), "2\n");
    place.run(&format!("{asked} '6 1'")).fails(2, &["has no `parse`"]);
    place.run("rules ./stones.py:piel=9").fails(2, &["did you mean `pile`?"]);
    place.run("rules ./stone.py").fails(2, &["there is no file"]);
}

#[test]
fn a_dropped_game_hides_a_built_in_one_of_its_name_and_two_of_one_name_are_refused() {
    let place = Place::keeping_trials();
    place.write("games/nim.py", STONES);
    assert_eq!(place.json("rules nim")["start"], "21 0");
    place.write("mine.so", std::fs::read(built("libquirky.so")).unwrap());
    place.run("match mine.so random --game nim").fails(2, &["its own copy of the rules"]);
    place.write("games/Nim/game.py", STONES);
    place.run("rules nim").fails(2, &["are both called nim"]);
}

#[test]
fn a_person_plays_in_the_terminal_and_is_told_no_secret() {
    let place = Place::keeping_trials();
    drop_example(&place, "four");
    drop_example(&place, "kuhn");
    let play = |line: &str, typed: &str| Ran::of(&mut place.command(line), typed.as_bytes());
    let played = play("play me me --game four --log four.log", "4\n9\n4\nundo\n5\nquit\n");
    assert_mentions(&played.out, &[".  .  .  X  O  .  .", "moves: 1 2 3 4 5 6 7"]);
    assert_mentions(&played.err, &["\"9\" is not a legal move"]);
    assert_eq!(place.json("replay four.log")["moves"], json!(["4", "5"]));
    let poker = play("--seed 1 play me random --game kuhn", "quit\n").out;
    assert_eq!(poker.matches(['J', 'Q', 'K']).count(), 1, "{poker}");
}

#[test]
fn a_test_and_a_check_take_a_dropped_game() {
    let place = Place::keeping_trials();
    place.write("games/stones.py", STONES);
    place.write("one.py", json_agent("moves[0]"));
    assert_eq!(
        place.json("--seed 1 test alphabeta one.py --game stones --nodes 200 --bounds 0,200")["verdict"],
        "pass"
    );
    place.write("wrong.py", json_agent("'3'"));
    let checked = place.run("check wrong.py --game stones");
    assert_eq!(checked.status, 1);
    assert_mentions(
        &checked.out,
        &["illegal", "hotbout move --agent wrong.py --game stones --position '21 0 moves"],
    );
}

#[test]
fn each_kind_of_new_game_passes_its_tests_and_its_trial_and_plays() {
    let place = Place::keeping_trials();
    let target = built("new-projects");
    for language in ["python", "c", "rust"] {
        let project = place.json(&format!("new in-{language} --kind game --lang {language}"));
        let [test, drop] = ["test", "drop"].map(|key| project[key].as_str().unwrap());
        let drop =
            drop.replace(" --release", "").replace("target/release", "\"$CARGO_TARGET_DIR\"/debug");
        place.shell(&format!(
            "export CARGO_NET_OFFLINE=true CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0 \
             CARGO_TARGET_DIR='{}'; cd in-{language}; {test} || exit; {drop}",
            target.display()
        ));
    }
    for name in ["in-python", "./in-python", "in-c", "in_rust"] {
        assert_eq!(place.json(&format!("perft --game {name}:pile=9 --depth 5")), 96, "{name}");
        assert_eq!(
            wins(&place, &format!("alphabeta random --game {name}:pile=6 --games 1 --nodes 999")),
            [1, 0]
        );
    }
}

#[test]
fn a_frozen_course_keeps_its_copy_of_the_rules() {
    let place = Place::keeping_trials();
    place.write("games/stones.py", STONES);
    place.run("course init --game stones:pile=9").ok();
    place.write("hotbout.toml", "games = ['stones:pile=9']\nhouse = []");
    place.write("course.toml", "game = 'stones:pile=9'\nnodes = 99\nqualification_games = 2\nleague_games = 2\nmemory_between_moves = true");
    place.write("watch/ana.py", json_agent("str(int(turn['position'].split()[0]) % 4 or 1)"));
    let first = place.json("course run");
    assert_eq!(first["games"]["qualification"], 6);
    place.write("games/stones.py", STONES.replace("(1, 2, 3)", "(1, 2, 3, 4)"));
    let again = place.run("--json course run");
    assert_mentions(&again.err, &["keeps its own copy"]);
    assert_eq!(again.json()["teams"], first["teams"]);
    let elsewhere = Place::default();
    elsewhere.shell(&format!("cp -r '{}' course", place.path("course").display()));
    assert_eq!(elsewhere.json("course verify course")["problems"], json!([]));

    let build = || place.shell("grep '\"game\"' course/manifest.json");
    let frozen = build();
    place.run("course publish").ok();
    place.run("course run --refreeze").ok();
    assert_eq!(build(), frozen);
    place.run("course publish").ok();
    assert_ne!(build(), frozen);
    place.run("course verify").ok();
}

#[test]
fn an_autograder_carries_the_rules_of_a_game_with_one_seat() {
    let place = Place::arena("games = ['pick']\nhouse = []");
    place.write("games/pick.py", PICK);
    let ladder = "ladder = [{ agent = 'low.py', points = 5 }]\nladder_games = 2";
    let settings = "game = 'pick'\nnodes = 9\nopponents = []\nteacher = ''\nleague_games = 2";
    let grading = "[grading]\nweights = { league = 1, ladder = 1 }";
    place.write("course.toml", format!("{settings}\n{ladder}\n{grading}"));
    for (file, number) in [("low.py", 1), ("watch/ana.py", 4), ("watch/bo.py", 1)] {
        place.write(file, json_agent(&format!("'{number}'")));
    }
    let summary = place.json("course run");
    let parts: Vec<&Value> = items(&summary["teams"]).iter().map(|team| &team["parts"]).collect();
    assert_eq!(parts[0], &json!({ "ladder": 100.0, "league": 100.0 }));
    assert_eq!(parts[1], &json!({ "ladder": 0.0, "league": 81.5 }));

    place.run("course autograder box/source").ok();
    place.shell("mkdir box/results box/submission; mv watch/ana.py box/submission");
    place.shell("rm -rf games .hotbout course; cd box; source/run_autograder");
    let results: Value = serde_json::from_str(&place.read("box/results/results.json")).unwrap();
    assert_eq!(results["score"], 5.0);
}

/// One seat picks a number, which is its score.
const PICK: &str = "class Game:
    seats = 1
    def __init__(self): self.picked = None
    def to_move(self): return 0
    def moves(self, seat): return ['1', '2', '3', '4']
    def play(self, move): self.picked = int(move)
    def scores(self): return self.picked and [self.picked]
    def __str__(self): return str(self.picked)
";
