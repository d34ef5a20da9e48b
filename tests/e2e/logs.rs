//! Games and standings as files: logs, PGN, CSV, and `hotbout replay`.

use hotbout_tests::*;

fn played_arena() -> Place {
    let place = Place::arena(
        "games = ['ataxx']\ngames_per_pair = 4\nnodes = 200\nhouse = ['random', 'alphabeta']",
    );
    place.write("watch/alice.so", quirky("greedy"));
    place.run("serve --until-idle").ok();
    place
}

#[test]
fn a_stored_game_replays_and_reruns_with_the_same_moves() {
    let place = played_arena();
    for game in place.json_lines("games").iter().step_by(3) {
        let again = place.json(&format!("replay {} --rerun", game["id"]));
        assert_eq!((&again["moves"], &again["same"]), (&game["moves"], &json!(true)));
    }
    assert_mentions(&place.run("replay 1").ok(), &["Game 1: ", "\n1. ", " plays ", "Game 1 ends"]);
    let first = place.json("replay 1 --ply 0");
    assert_eq!(first["position"], first["start"]);
    place.run("replay 99").fails(2, &["no game 99", "has 12"]);
}

#[test]
fn games_go_out_as_pgn_and_come_into_another_arena_once() {
    let from = played_arena();
    let to = Place::default();
    to.write("games.pgn", from.run("games --pgn").ok());
    assert_eq!([0, 1].map(|_| to.json("import games.pgn")["stored"].clone()), [12, 0]);
    let gist = |place: &Place| -> Vec<Value> {
        let gist = |game: &Value| json!([game["seats"][0]["agent"], game["moves"], game["scores"]]);
        place.json_lines("games").iter().map(gist).collect()
    };
    assert_eq!(gist(&to), gist(&from));
    to.run("replay 1 --rerun").fails(2, &["imported"]);
}

#[test]
fn standings_come_as_a_crosstable_by_seat_and_as_csv() {
    let place = played_arena();
    let table = &place.json("standings --crosstable")["tables"][0];
    let points = items(&table["crosstable"]).iter().map(|met| met["points"].as_f64().unwrap());
    assert_eq!((points.len(), points.sum::<f64>()), (6, 12.0));
    assert_mentions(&place.run("standings --crosstable").ok(), &["4/4", "0/4"]);
    assert_mentions(&place.run("standings --by-seat --csv").ok(), &["ataxx,alice,1,4,"]);
    let csv = place.run("standings --csv").ok();
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().flatten().collect();
    for (row, wanted) in rows.iter().zip(items(&table["rows"])) {
        assert_eq!(
            (json!(&row[2]), row[4].parse().ok()),
            (wanted["agent"].clone(), wanted["elo"].as_f64())
        );
    }
    assert_eq!(rows.len(), 3);
}

#[test]
fn a_match_goes_on_from_a_typed_log_and_writes_one() {
    let place = Place::default();
    place.write("typed.txt", "game: tictactoe\nmoves: 0 3 1 4\n");
    place.json("match alphabeta alphabeta --from typed.txt --games 2 --log out.txt");
    let games = place.json_lines("replay out.txt");
    assert_eq!(games.len(), 2);
    assert_eq!((&games[1]["start"], &games[1]["moves"]), (&json!("XX_OO____"), &json!(["2"])));
    place.run("match random random --from out.txt").fails(2, &["--number"]);
    place.run("match random random --from out.txt --number 1").fails(2, &["over", "--ply"]);
    place.run("match random random --from out.txt --number 1 --ply 0 --games 1").ok();
    place.run("match random random --from typed.txt --game ataxx").fails(2, &["tictactoe"]);
    place.write("typed.txt", "game: tictactoe\nmoves: 0 3\n0\n");
    place.run("replay typed.txt").fails(2, &["typed.txt:3:", "not a legal move"]);
}

#[test]
fn a_gauntlet_plays_each_opening_from_both_seats() {
    let place = Place::default();
    let result =
        place.json("match level1 random greedy --gauntlet --varied --games 4 --jobs 1 --log g.pgn");
    let counts: Vec<_> = items(&result["agents"]).iter().map(|agent| &agent["games"]).collect();
    assert_eq!(counts, [8, 4, 4]);
    let games = place.json_lines("replay g.pgn");
    assert_ne!(games[0]["start"], games[2]["start"]);
    for pair in games.chunks(2) {
        assert_eq!(
            (&pair[0]["start"], &pair[0]["seats"][0]),
            (&pair[1]["start"], &pair[1]["seats"][1])
        );
    }
}

#[test]
fn games_are_imported_while_the_daemon_plays() {
    let place = Place::arena("games = ['ataxx']\ngames_per_pair = 0\njobs = 1");
    let daemon = place.serve();
    daemon.event("played");
    place.write("guests.log", "game: tictactoe\nplayers: a, b\nmoves: 0 3 1 4 2\n".repeat(2500));
    assert_eq!(place.json("import guests.log")["stored"], 2500);
    let stored = place.json("status")["games"].as_u64();
    wait_for("more games", || (place.json("status")["games"].as_u64() > stored).then_some(()));
    assert!(!daemon.log().contains("paused"), "{}", daemon.log());
}
