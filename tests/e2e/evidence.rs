//! What ratings rest on: varied games, of which none counts twice.

use std::collections::HashSet;

use hotbout_tests::*;

/// An arena with two agents that never vary their play.
fn deterministic_arena(settings: &str) -> Place {
    let place = Place::arena(settings);
    place.write("watch/ana.so", quirky("first"));
    place.write("watch/ben.so", quirky("slipping 100"));
    place
}

fn rating(row: &Value) -> [&Value; 2] {
    [&row["elo"], &row["elo_error"]]
}

#[test]
fn a_league_plays_each_opening_and_each_run_of_dice_from_both_seats() {
    let place = deterministic_arena("games = ['ataxx', 'tsuro']\nhouse = []\ngames_per_pair = 20");
    place.run("serve --until-idle --seed 1").ok();
    for game in ["ataxx", "tsuro"] {
        let mut games = place.json_lines(&format!("games --game {game}"));
        games.sort_by_key(|game| game["round"].as_u64());
        for pair in games.chunks(2) {
            assert_eq!(pair[0]["start"], pair[1]["start"]);
            assert_eq!(pair[0]["seed"], pair[1]["seed"]);
            assert_eq!(pair[0]["seats"][0], pair[1]["seats"][1]);
        }
        let distinct: HashSet<_> = games.iter().map(|game| game["moves"].to_string()).collect();
        assert_eq!(distinct.len(), 10, "{game}");
    }
    assert_eq!(place.row("ana")["repeats"], 0);
}

#[test]
fn a_league_that_runs_out_of_openings_grows_no_surer() {
    let settings = |games: u32| format!("games = ['nim']\nhouse = []\ngames_per_pair = {games}");
    let place = deterministic_arena(&settings(200));
    place.run("serve --until-idle --seed 1").ok();
    let before = place.row("ben");
    place.write("hotbout.toml", settings(220));
    place.run("serve --until-idle").ok();
    let after = place.row("ben");
    assert_eq!(rating(&after), rating(&before));
    assert_eq!(after["repeats"], before["repeats"].as_u64().unwrap() + 20);
    assert_mentions(&place.run("standings").ok(), &["repeats", "No rating counts it"]);
}

#[test]
fn a_match_and_its_import_rate_two_games_the_same_however_often_they_are_played() {
    let place = deterministic_arena("");
    let play = |games: u32| {
        place.json(&format!("match watch/ana.so watch/ben.so --games {games} --log {games}.pgn"))
    };
    let [once, often] = [2, 20].map(play);
    assert_eq!([&once["repeats"], &often["repeats"]], [0, 18]);
    assert_eq!(rating(&often["agents"][0]), rating(&once["agents"][0]));

    let errors = |games: u32| {
        let imported = place.json(&format!("import {games}.pgn --dry-run"));
        let rows = items(&imported["tables"][0]["rows"]);
        rows.iter().map(|row| row["elo_error"].as_f64().unwrap()).sum::<f64>()
    };
    assert_eq!(errors(20), errors(2));
}
