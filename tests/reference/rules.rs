use hotbout_rules::{GameSpec, Position, Seat, Status};
use hotbout_tests::*;

use crate::rows;

fn ataxx(fen: &str) -> Box<dyn Position> {
    "ataxx:rules=uai".parse::<GameSpec>().unwrap().position(fen).unwrap()
}

#[test]
fn ataxx_perft_matches() {
    let place = Place::default();
    for row in rows("data/ataxx-perft.csv") {
        let line = format!(
            "perft --game ataxx:rules=uai --position '{}' --depth {}",
            row["fen"], row["depth"]
        );
        assert_eq!(place.run(&line).ok().trim(), row["nodes"], "{line}");
    }
}

#[test]
fn k_in_a_row_perft_matches() {
    let place = Place::default();
    for row in rows("data/k-in-a-row-perft.csv") {
        let line = format!(
            "perft --game tictactoe:k={},line={} --depth {}",
            row["size"], row["line"], row["depth"]
        );
        assert_eq!(place.run(&line).ok().trim(), row["nodes"], "{line}");
    }
}

#[test]
fn ataxx_results_match() {
    for row in rows("data/ataxx-results.csv") {
        let result = match ataxx(&row["fen"]).status() {
            Status::Over(outcome) => {
                ["WhiteWin", "Draw", "BlackWin"][(outcome.result(Seat(0)) + 1) as usize]
            }
            _ => "None",
        };
        assert_eq!(result, row["result"], "{}", row["fen"]);
    }
}

#[test]
fn ataxx_passes_match() {
    for row in rows("data/ataxx-pass.csv") {
        assert_eq!(
            ataxx(&row["fen"]).play_text("0000").is_ok().to_string(),
            row["must_pass"],
            "{}",
            row["fen"]
        );
    }
}

#[test]
fn ataxx_counters_match() {
    for row in rows("data/ataxx-counters.csv") {
        let mut position = ataxx(&row["fen"]);
        row["moves"].split_whitespace().for_each(|step| _ = position.play_text(step).unwrap());
        assert!(
            position.to_string().ends_with(&format!(" {} {}", row["halfmove"], row["fullmove"])),
            "{row:?}"
        );
    }
}
