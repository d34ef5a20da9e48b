//! The house champions, as bundled agents.

use hotbout_tests::*;

#[test]
fn champion_plays_each_of_its_games_without_a_forfeit() {
    let place = Place::default();
    for game in ["ataxx", "tictactoe", "nim", "hoppers", "tsuro", "settlers"] {
        let result =
            place.json(&format!("match champion random --game {game} --games 2 --nodes 20"));
        let forfeits = result["agents"][0]["forfeits"].as_object().unwrap();
        assert!(forfeits.values().all(|count| count == 0), "{game}: {result}");
    }
}

#[test]
fn champion_beats_harkonnen_who_beats_level1() {
    let place = Place::default();
    for pair in ["champion harkonnen", "harkonnen:search=mtdf level1"] {
        let result = place.json(&format!("match {pair} --games 4 --varied --nodes 5000 --seed 1"));
        assert_eq!(result["agents"][0]["wins"], 4, "{result}");
    }
}
