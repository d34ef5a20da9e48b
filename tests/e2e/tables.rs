//! Games with many seats, chance and hidden tiles, through the referee and the daemon.

use std::collections::HashMap;

use hotbout_rules::GameSpec;
use hotbout_tests::*;

#[test]
fn every_general_agent_plays_every_game_without_a_fault() {
    let place = Place::default();
    for game in GameSpec::names() {
        // level1 looks at every pair of moves, of which a full board has too many for a quick test.
        let game = if game == "hex" { "hex:size=5" } else { game };
        let agents = "random greedy level1 alphabeta mcts";
        let played =
            place.json(&format!("match {agents} --game {game} --games 2 --nodes 200 --seed 1"));
        assert_eq!(played["games"], 20);
        for agent in items(&played["agents"]) {
            assert!(
                agent["forfeits"].as_object().unwrap().values().all(|count| count == 0),
                "{game}: {agent}"
            );
        }
    }
}

#[test]
fn mcts_beats_random_where_there_is_luck() {
    for game in ["tsuro", "settlers"] {
        let played = Place::default()
            .json(&format!("match mcts random --game {game} --games 10 --nodes 3000 --seed 1"));
        assert!(played["agents"][0]["wins"].as_u64() >= Some(9), "{played}");
    }
}

#[test]
fn eight_dropped_agents_each_take_each_tsuro_seat_equally_often() {
    let place =
        Place::arena("games = ['tsuro:seats=8']\nhouse = []\ngames_per_pair = 16\nclock = '60s'");
    for number in 0..7 {
        place.write(&format!("watch/plain{number}.so"), quirky(&format!("plain {number}")));
    }
    place.write("watch/careful.so", quirky("greedy"));
    place.run("serve --until-idle --seed 1").ok();
    let games = place.json_lines("games");
    let mut taken = HashMap::new();
    for (seat, sitter) in games.iter().flat_map(|game| items(&game["seats"]).iter().enumerate()) {
        taken.entry(sitter["agent"].to_string()).or_insert([0; 8])[seat] += 1;
    }
    assert_eq!(taken.len(), 8);
    assert!(taken.values().all(|seats| seats[0] >= 2 && *seats == [seats[0]; 8]), "{taken:?}");
    assert_eq!(place.json("standings")["tables"][0]["rows"][0]["agent"], "careful");
}

#[test]
fn a_seat_that_forfeits_ranks_last_and_the_others_play_on() {
    let place = Place::default();
    place.write("crasher.so", quirky("segfault"));
    for game in ["tsuro:seats=3", "settlers:seats=3"] {
        let played = place.json(&format!(
            "match crasher.so greedy level1 --game {game} --games 3 --nodes 9 --seed 1"
        ));
        let crasher = &played["agents"][0];
        assert_eq!((&crasher["losses"], &crasher["forfeits"]["crash"]), (&json!(3), &json!(3)));
        assert!(played["moves"].as_u64() > Some(3 * 20), "{played}");
    }
}

#[test]
fn a_trace_draws_tiles_and_fields() {
    let tsuro = ["pile: ", "greedy draws tile"];
    let settlers = ["stone", "greedy rolls"];
    for (game, parts) in [("tsuro", tsuro), ("settlers:goal=3", settlers)] {
        let ran = Place::default()
            .run(&format!("match greedy random --game {game} --games 1 --seed 1 --trace"));
        assert_mentions(&(ran.out + &ran.err), &parts);
    }
}
