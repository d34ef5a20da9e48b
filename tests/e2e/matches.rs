//! `hotbout match` and `hotbout perft`.

use hotbout_tests::*;

#[test]
fn a_match_lists_the_agents_in_the_order_given() {
    let result = Place::default().json("match random level1 --game ataxx --games 6 --seed 1");
    let [random, level1] = items(&result["agents"]) else { panic!("{result}") };
    assert_eq!(
        (&random["name"], &random["losses"], &level1["wins"]),
        (&json!("random"), &json!(6), &json!(6))
    );
    assert_eq!(
        random["goal_average"].as_i64(),
        level1["goal_average"].as_i64().map(|goals| -goals)
    );
    let none = json!({ "timeout": 0, "illegal": 0, "crash": 0, "memory": 0, "protocol": 0 });
    assert_eq!((&result["games"], &random["forfeits"]), (&json!(6), &none));
}

#[test]
fn a_seed_and_a_node_limit_give_the_same_games_for_any_number_of_jobs() {
    let place = Place::default();
    let play = |jobs, seed| {
        let mut result = place.json(&format!(
            "match alphabeta greedy --games 8 --nodes 300 --jobs {jobs} --seed {seed}"
        ));
        for agent in 0..2 {
            // The rest of it is times.
            result["agents"][agent]["search"] = result["agents"][agent]["search"]["nodes"].take();
        }
        result
    };
    assert_eq!(play(1, 7), play(3, 7));
    assert_ne!(play(1, 7)["moves"], play(1, 8)["moves"]);
}

#[test]
fn a_trace_shows_each_board_and_keeps_out_of_json() {
    let place = Place::default();
    let line = "match alphabeta alphabeta --game tictactoe --games 1 --trace";
    assert_eq!(place.run(line).ok().matches("alphabeta plays").count(), 9);
    assert_eq!(place.json(line)["agents"][0]["draws"], 1);
}

#[test]
fn an_agent_that_cannot_play_is_an_error_before_the_match() {
    let place = Place::default();
    place.run("match gredy random").fails(2, &["did you mean `greedy`?"]);
    place.run("match missing.so random").fails(2, &["no file \"missing.so\""]);
    place.run("match alphabeta:depth=3 random").fails(2, &["no option `depth`"]);
}

#[test]
fn perft_prints_one_number() {
    let place = Place::default();
    assert_eq!(place.run("perft --game ataxx --depth 4").ok(), "155888\n");
    assert_eq!(place.run("perft --game tictactoe --position XX_OO____ --depth 2").ok(), "16\n");
    place.run("perft --game ataxx --position 7/7 --depth 1").fails(2, &["--position", "2 ranks"]);
}

#[test]
fn fixed_seats_keep_the_agents_in_the_order_given() {
    let result = Place::default().json("match random greedy --games 4 --fixed-seats --varied");
    let games_in_seat = |seat: usize| {
        let score = &result["agents"][0]["by_seat"][seat];
        ["wins", "draws", "losses"].map(|key| score[key].as_u64().unwrap()).iter().sum::<u64>()
    };
    assert_eq!([0, 1].map(games_in_seat), [4, 0]);
}

#[test]
fn a_match_counts_how_its_games_ended() {
    let place = Place::default();
    place.write("broken.so", quirky("illegal"));
    let line = "match broken.so random --games 3";
    assert_eq!(place.json(line)["endings"], json!({ "forfeit": 3 }));
    assert_mentions(&place.run(line).ok(), &["endings: 3 forfeit"]);
}

#[test]
fn an_agents_prints_are_shown_as_text_though_it_does_not_forfeit() {
    let place = Place::default();
    place.write("ana.so", quirky("print"));
    let line = "match ana.so random --game tictactoe --games 4";
    let told = place.run(line).err;
    assert_mentions(&told, &["ana printed, in game 1", "thinking aloud", "--prints"]);
    assert!(!told.contains('\x1b'), "{told}");
    assert_eq!(place.run(&format!("{line} --prints")).err.matches("ana printed").count(), 4);
}
