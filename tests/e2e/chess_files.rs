//! Books and PGN, with python-chess as the judge of what hotbout writes.

use hotbout_tests::*;

use crate::{classic_games::oracle, engines::FAIRY};

#[test]
fn python_chess_reads_an_engines_games_with_their_clocks_and_scores() {
    let place = Place::default();
    place.write("book.pgn", "[Event \"?\"]\n\n1. e4 c5 2. Nf3 *\n");
    let line = format!("match {FAIRY} random --game chess --games 2 --openings book.pgn -j 1");
    place.run(&format!("{line} --nodes 200 --clock 9s+0.1s --log games.pgn")).ok();
    let read: Value = serde_json::from_str(&oracle(&place, "read_pgn.py games.pgn")).unwrap();
    let [first, second] = items(&read) else { panic!("{read}") };
    assert_eq!(
        (&first["tags"]["Result"], &second["tags"]["Result"]),
        (&json!("1-0"), &json!("0-1"))
    );
    assert_eq!(first["tags"]["Termination"], "normal");
    assert_eq!(first["tags"]["BlackTimeControl"], "9+0.1");
    // Black moves first here, and has the clock.
    let clock = first["clocks"][0].as_f64().unwrap();
    assert!(9.0 < clock && clock <= 9.1, "{clock}");
    assert!(items(&first["comments"]).last().unwrap().as_str().unwrap().starts_with("+M1/"));

    assert_eq!(place.json("import games.pgn")["stored"], 2);
    let stored = place.json("games");
    assert_eq!(items(&stored["reports"]).last().unwrap()["mate"], 1);
}

#[test]
fn a_book_is_played_in_order_unless_it_is_shuffled() {
    let place = Place::default();
    let line = |number| format!("4k3/8/8/8/8/8/8/R3K3 w Q - fmvn {number}; id \"a\";\r\n");
    place.write("book.epd", (1..=6000).map(line).collect::<String>());
    let numbers = |flags: &str| {
        let line = "match random random --game chess --games 6 --max-moves 1 -j 1 --log a.log";
        place.run(&format!("--seed 1 {line} --openings book.epd {flags}")).ok();
        let log = place.read("a.log");
        let starts = log.lines().filter(|line| line.starts_with("start"));
        starts.map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect::<Vec<u32>>()
    };
    assert_eq!(numbers(""), [1, 1, 2, 2, 3, 3]);
    let shuffled = numbers("--shuffle");
    assert!(shuffled.chunks(2).all(|pair| pair[0] == pair[1] && pair[0] > 3), "{shuffled:?}");
}

#[test]
fn builds_of_one_name_keep_a_name_each_through_a_tournament() {
    let place = Place::default();
    place.write("a/engine.so", quirky("one"));
    place.write("b/engine.so", quirky("two"));
    place.run("match a/engine.so b/engine.so random --games 2 --log games.pgn").ok();
    assert_eq!(items(&place.json("import games.pgn --dry-run")["tables"][0]["rows"]).len(), 3);
}
