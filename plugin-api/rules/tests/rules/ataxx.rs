use hotbout_rules::{
    Game, Seat, count_sequences,
    games::ataxx::{Ataxx, Board, Move, Squares},
};

use crate::{outcome, played, random_game};

const SHUFFLE: &str = "a7a5 a1a3 a5a7 a3a1 ";

fn ending(options: &str, start: &str, moves: &str) -> Option<(&'static str, Vec<i32>, i32)> {
    let outcome = outcome(&played::<Ataxx>(options, start, moves))?;
    Some((outcome.ending(), outcome.scores().to_vec(), outcome.result(Seat(0))))
}

#[test]
fn there_are_529_moves_besides_the_pass() {
    assert_eq!(Squares::ALL.into_iter().map(|to| 1 + to.jumps().len()).sum::<u32>(), 529);
}

#[test]
fn a_move_flips_adjacent_enemies_only() {
    let game = played::<Ataxx>("", "7/7/2ooo2/2o3o/x6/7/7 x 3 9", "a3c3");
    assert_eq!(game.to_string(), "7/7/2ooo2/2x3o/2x4/7/7 o 4 9");
}

#[test]
fn a_clone_may_name_its_source_if_a_piece_is_there() {
    let game = played::<Ataxx>("", "startpos", "");
    assert_eq!(game.parse_move("G1-g2").unwrap().to_string(), "g2");
    assert!(!game.is_legal(game.parse_move("g3g2").unwrap()));
}

#[test]
fn a_blocked_side_passes_and_no_other_may() {
    assert_eq!(played::<Ataxx>("", "xoo4/ooo4/ooo4/7/7/7/7 x", "").legal_moves(), [Move::Pass]);
    assert!(!played::<Ataxx>("", "startpos", "").is_legal(Move::Pass));
}

#[test]
fn a_third_occurrence_counts_the_pieces_under_porto_rules_only() {
    let start = "x5o/7/7/7/7/7/o4xx x";
    assert_eq!(ending("", start, &format!("{SHUFFLE} a7a5 a1a3 a5a7")), None);
    assert_eq!(ending("", start, &SHUFFLE.repeat(2)), Some(("repetition", vec![3, 2], 1)));
    assert_eq!(ending("rules=uai", start, &SHUFFLE.repeat(24)), None);
}

#[test]
fn the_same_pieces_with_the_other_side_to_move_are_no_repetition() {
    // x goes round in three jumps while o goes there and back twice.
    let moves = "a7a5 a1a3 a5c7 a3a1 c7a7 a1c1 a7a5 c1a1 a5a7";
    assert_eq!(ending("", "startpos", moves), None);
}

#[test]
fn a_hundred_quiet_half_moves_draw_under_uai_rules_only() {
    let start = "x5o/7/7/7/7/7/o4xx x 99 80";
    assert_eq!(ending("rules=uai", start, "a7a5"), Some(("halfmove-cap", vec![3, 2], 0)));
    assert_eq!(ending("rules=uai", start, "a6"), None);
    assert_eq!(ending("", start, "a7a5"), None);
}

#[test]
fn porto_games_stop_after_a_thousand_plies() {
    let start = "x5o/7/7/7/7/7/o5x x 0 500";
    assert_eq!(ending("", start, "a6"), None);
    assert_eq!(ending("", start, "a6 a1a3"), Some(("ply-cap", vec![3, 2], 1)));
}

#[test]
fn the_pieces_end_the_game_in_three_ways() {
    assert_eq!(ending("", "x1o4/7/7/7/7/7/7 x", "b7"), Some(("no-pieces", vec![3, 0], 1)));
    let walls = "-------/".repeat(5);
    assert_eq!(ending("", &format!("xoo----/{walls}7 x"), ""), Some(("no-moves", vec![1, 2], -1)));
    assert_eq!(
        ending("", &format!("xo-----/{walls}------- x"), ""),
        Some(("board-full", vec![1, 1], 0))
    );
}

#[test]
fn a_forfeit_scores_0_to_49() {
    let mut game = played::<Ataxx>("", "startpos", "g2");
    game.forfeit(Seat(0));
    assert_eq!(outcome(&game).unwrap().scores(), [0, 49]);
}

#[test]
fn gain_is_the_change_in_lead() {
    for game in random_game::<Ataxx>("", 3) {
        let board = game.board();
        let me = game.board().turn();
        for step in game.legal_moves() {
            assert_eq!(board.gain(step), game.after(step).lead(me) - game.lead(me));
        }
    }
}

#[test]
fn fast_perft_sees_repetitions_and_caps() {
    let corridor = format!("{}x5o x", "-------/".repeat(6));
    for (options, counters) in [("", "0 1"), ("", "0 498"), ("rules=uai", "96 1")] {
        let game = played::<Ataxx>(options, &format!("{corridor} {counters}"), "");
        assert_eq!(game.perft(11), count_sequences(&game, 11));
    }
    assert_eq!(played::<Ataxx>("", "startpos", "").perft(5), 4_752_668);
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("7/7 x", "it has 2 ranks"),
        ("x6o/7/7/7/7/7/7 x", "rank 7 has 8 squares"),
        ("7/7/7/7/7/7/q6 x", "'q' in rank 1"),
        ("7/7/7/7/7/7/7", "the side to move, x or o, is missing"),
        ("7/7/7/7/7/7/7 x -1", "half-move count \"-1\""),
    ] {
        let error = fen.parse::<Board>().unwrap_err().0;
        assert!(error.contains(cause), "{error}");
    }
}
