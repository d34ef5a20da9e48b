//! Round robins, gauntlets and Swiss tournaments, and going on with one that was stopped.

use std::{collections::HashSet, process::Stdio};

use hotbout_tests::*;

const FIVE: &str = "random greedy level1 alphabeta mcts --game connect4 --nodes 200 --varied";

/// The games of a log, without their numbers, in an order of their own.
fn games(place: &Place, log: &str) -> Vec<String> {
    let without_number = |game: &str| {
        game.lines().filter(|line| !line.starts_with("number")).collect::<Vec<_>>().join("\n")
    };
    let mut games: Vec<_> = place.read(log).split_terminator("\n\n").map(without_number).collect();
    games.sort();
    games
}

#[test]
fn a_round_robin_and_a_gauntlet_end_with_a_crosstable() {
    let place = Place::default();
    let line = "--seed 1 match alphabeta greedy random --game connect4 --nodes 500 --games 2";
    assert_mentions(&place.run(line).ok(), &["3  random       0/2    0/2    -"]);
    assert_eq!(items(&place.json(line)["crosstable"]).len(), 6);
    assert_eq!(items(&place.json(&format!("{line} --gauntlet"))["crosstable"]).len(), 4);
}

#[test]
fn a_swiss_tournament_pairs_strangers_and_shares_out_byes_and_seats() {
    let result = Place::default().json(&format!("--seed 1 match {FIVE} --swiss 3 --games 1"));
    assert_eq!(result["games"], 6);
    assert!(items(&result["crosstable"]).iter().all(|met| met["games"] == 1.0), "{result}");
    let mut ranks = HashSet::new();
    for agent in items(&result["agents"]) {
        let number = |value: &Value| value.as_f64().unwrap();
        let byes = number(&agent["swiss"]["byes"]);
        let points = number(&agent["wins"]) + number(&agent["draws"]) / 2.0 + byes;
        assert_eq!(
            (number(&agent["swiss"]["points"]), number(&agent["games"])),
            (points, 3.0 - byes)
        );
        let in_seat = |seat: &Value| ["wins", "draws", "losses"].map(|it| number(&seat[it]));
        assert!(items(&agent["by_seat"]).iter().all(|it| in_seat(it).iter().sum::<f64>() <= 2.0));
        assert!(byes <= 1.0 && ranks.insert(agent["swiss"]["rank"].as_u64()));
    }
}

#[test]
fn a_tournament_that_is_killed_again_and_again_ends_with_each_game_once() {
    for format in ["--games 8", "--games 10 --swiss 4"] {
        let place = Place::default();
        let line = format!("match {FIVE} {format} --log cut.log --resume state");
        for lines in [5, 30, 55] {
            let mut child = place.command(&line).stdout(Stdio::null()).spawn().unwrap();
            wait_for("games", || (place.read("state").lines().count() > lines).then_some(()));
            child.kill().unwrap();
            child.wait().unwrap();
            // As if the kill had come in the middle of a line.
            place.shell("truncate -s -9 state");
        }
        let resumed = place.json(&line);
        let seed = &resumed["seed"];
        let whole = place.json(&format!("--seed {seed} match {FIVE} {format} --log whole.log"));
        assert_eq!(resumed["games"], 80);
        assert_eq!(resumed["crosstable"], whole["crosstable"]);
        assert_eq!(games(&place, "cut.log"), games(&place, "whole.log"));
    }
}

#[test]
fn a_match_goes_on_to_more_games_but_not_as_another_match() {
    let place = Place::default();
    let run =
        |rest: &str| place.run(&format!("--json match random {rest} --game nim --resume state"));
    assert_eq!(run("greedy --games 2 --log a.log").json()["games"], 2);
    let first = place.read("a.log");
    assert_eq!(run("greedy --games 4 --log a.log").json()["games"], 4);
    let log = place.read("a.log");
    assert!(log.starts_with(&first));
    let state = place.read("state");
    run("level1 --games 4 --log a.log").fails(2, &["state holds another match", "its agents"]);
    run("greedy --games 4 --seed 1").fails(2, &["its seed"]);
    run("greedy --games 2").fails(2, &["none of the match's"]);
    assert_eq!([place.read("state"), place.read("a.log")], [state, log]);
    place.write("state", "my notes");
    run("greedy").fails(2, &["state:1: \"my notes\" is nothing that --resume wrote"]);
    assert_eq!(place.read("state"), "my notes");
}
