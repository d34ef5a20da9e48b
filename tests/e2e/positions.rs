//! Reports in logs, and `hotbout positions`.

use hotbout_tests::*;

/// Says that it leads by 7 from the first seat, and trails by 7 from the second.
const REPORTER: &str = r#"
import json, sys
for line in sys.stdin:
    turn = json.loads(line)
    step = turn["moves"][0]
    score = 7 - 14 * turn["seat"]
    print(json.dumps({"move": step, "score": score, "depth": 2, "nodes": 9, "pv": [step]}), flush=True)
"#;

#[test]
fn a_json_agents_reports_are_stored_logged_and_given_as_positions() {
    let place = Place::arena("games = ['tictactoe']\nhouse = []\ngames_per_pair = 2");
    for name in ["ana", "ben"] {
        place.write(&format!("watch/{name}.py"), format!("# {name}{REPORTER}"));
    }
    place.run("serve --until-idle --seed 1").ok();
    let game = place.json("replay 1");
    let report = &game["reports"][0];
    assert_eq!([&report["depth"], &report["nodes"]], [2, 9]);
    assert_eq!(report["pv"], json!([game["moves"][0]]));

    let positions = place.json_lines("positions");
    assert_eq!(positions.len(), items(&game["moves"]).len(), "the second game is a repeat");
    assert_eq!(positions[0]["position"], game["start"]);
    let places = [0, 1].map(|seat| game["places"][seat].as_f64().unwrap());
    let result = (1.0 + places[1] - places[0]) / 2.0;
    let line = |it: &Value| format!("{} | 7 | {result:?}\n", it["position"].as_str().unwrap());
    let text: String = positions.iter().map(line).collect();
    assert_eq!(place.run("positions").ok(), text);
    place.write("games.log", place.run("games --log").ok());
    assert_eq!(place.run("positions --from games.log").ok(), text);

    let for_mover = place.json_lines("positions --for-mover");
    let second = for_mover.iter().find(|position| position["seat"] == 1).unwrap();
    assert_eq!((&second["score"], &second["result"]), (&json!(-7), &json!(1.0 - result)));
}

#[test]
fn fresh_games_give_the_same_positions_for_any_number_of_jobs() {
    let place = Place::default();
    let line = "positions harkonnen --depth 1 --games 4 --seed 1";
    let [one, two] = [1, 2].map(|jobs| place.run(&format!("{line} --jobs {jobs}")).ok());
    assert!(one == two && one.lines().count() > 100, "{one}");
    place.run("positions random --games 2").fails(1, &["0 positions from 2 games"]);
}
