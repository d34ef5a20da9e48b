//! Moves in words.

use std::collections::HashSet;

use hotbout_rules::{Game, GameSpec, Rng, Status};

/// Each move of a game from `start`, as the letter of the seat that acts and its words.
fn told(game: &str, start: &str, moves: &str) -> Vec<String> {
    let game: GameSpec = game.parse().unwrap();
    let mut position = game.position(start).unwrap();
    let tell = |text| {
        let words = position.describe(position.parse_move(text).unwrap()).unwrap();
        position.play_text(text).unwrap();
        format!("{} {}", words.seat.letter(), words.text)
    };
    moves.split_whitespace().map(tell).collect()
}

#[test]
fn settlers_names_the_fields_of_a_site_and_the_seat_that_rolls() {
    let fields = format!("w8{}", ",s5".repeat(18));
    let start = format!("{fields} {} 0w0s/0w0s 1 -", ".".repeat(54));
    let told = told("settlers", &start, "0 53 52 51 d7 d12");
    assert_eq!(told[..2], ["A builds on site 0 (wood 8)", "B builds on site 53 (stone 5)"]);
    assert_eq!(told[4..], ["A rolls 7", "B rolls 12"]);
}

#[test]
fn tsuro_names_the_edge_the_cell_and_the_seat_that_draws() {
    let game: GameSpec = "tsuro".parse().unwrap();
    let start = game.start(&mut Rng::new(0)).to_string();
    let told = told("tsuro", &start, "m17 m47 d1 d2 d3 d4 d12 d6 t12r1");
    assert_eq!(told[0], "A starts at mark 17 on the right edge");
    assert_eq!(told[1], "B starts at mark 47 on the left edge");
    assert_eq!(told[2..4], ["A draws tile 1", "B draws tile 2"]);
    assert_eq!(told[8], "A lays tile 12, turned right, at row 3, column 6");
}

law! {
    fn words_name_the_mover_and_tell_the_moves_apart<G>(_, game) {
        let moves = game.legal_moves();
        let described: Vec<_> = moves.iter().filter_map(|&step| game.describe(step)).collect();
        let texts: HashSet<&str> = described.iter().map(|words| &*words.text).collect();
        assert_eq!(texts.len(), described.len(), "{game}");
        if let Status::ToMove(mover) = game.status() {
            assert!(described.iter().all(|words| words.seat == mover), "{game}");
        }
    }
}
