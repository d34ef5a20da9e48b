//! Options, odds, reports and adjudication, for the agents of a match or a test.

use hotbout_tests::*;

/// A copy of `harkonnen` as a file, which takes options as any plugin does.
fn with_plugin() -> Place {
    let place = Place::default();
    place.write("mine.so", std::fs::read(built("libharkonnen.so")).unwrap());
    place
}

#[test]
fn one_build_plays_itself_with_another_value() {
    let place = with_plugin();
    let answer =
        place.json("match mine.so:Depth=1 mine.so:depth=3 --nodes 99999 --games 4 --varied");
    let [shallow, deep] = [0, 1].map(|at| &answer["agents"][at]);
    assert_eq!((&shallow["name"], &shallow["build"]), (&json!("mine:Depth=1"), &deep["build"]));
    assert_eq!([&shallow["search"]["depth"], &deep["search"]["depth"]], [1.0, 3.0]);
    let ran = place.run("--json test mine.so:depth=1 mine.so --depth 3 --bounds -90,0");
    assert_eq!((ran.status, &ran.json()["reason"]), (1, &json!("threshold")));
    let same = place.json("test mine.so:depth=1 mine.so:DEPTH=1");
    assert_eq!(same["reason"], "same_build");
}

#[test]
fn a_wrong_option_is_refused_with_the_right_one() {
    let place = with_plugin();
    place.write("folder/mine.so", std::fs::read(built("libharkonnen.so")).unwrap());
    place.write("folder/agent.toml", "options = { Depht = 3 }");
    for agent in ["mine.so:Depht=3", "harkonnen:Depht=3", "folder"] {
        place.run(&format!("match {agent} random")).fails(2, &["did you mean `depth`?"]);
    }
    place.run("match mine.so:edge=101 random").fails(2, &["from -100 to 100"]);
}

#[test]
fn limits_of_any_kinds_are_odds_in_the_order_of_the_agents() {
    let place = Place::default();
    let answer = place.json("match harkonnen harkonnen --depth 2 --nodes 300 --games 2");
    let [first, second] = [0, 1].map(|at| &answer["agents"][at]);
    assert_eq!([&first["limit"], &second["limit"]], ["depth 2", "300 nodes a move"]);
    assert_eq!(first["search"]["depth"], 2.0);
    assert!(second["search"]["nps"].as_u64() > Some(0), "{second}");
    let line = "match random random --nodes 1 --nodes 2 --nodes 3";
    place.run(line).fails(2, &["one for each agent"]);
}

#[test]
fn every_bundled_agent_ends_its_search_under_a_depth_limit() {
    let place = Place::default();
    for game in ["ataxx", "tictactoe:k=5", "tsuro"] {
        let line = format!("match champion mcts alphabeta --game {game} --depth 1 --games 1");
        let endings = &place.json(&line)["endings"];
        assert!(endings.get("forfeit").is_none(), "{game}: {endings}");
    }
}

#[test]
fn agreed_scores_end_games_early() {
    let place = Place::default();
    let line = "match harkonnen harkonnen --depth 1 --depth 3 --games 4 --varied --seed 1";
    let whole = place.json(line);
    let short = place.json(&format!("{line} --resign 800,2"));
    assert_eq!(short["endings"], json!({ "adjudicated": 3, "no-pieces": 1 }));
    assert!(short["moves"].as_u64() < whole["moves"].as_u64());
    assert_eq!(short["agents"][1]["wins"], whole["agents"][1]["wins"]);
}
