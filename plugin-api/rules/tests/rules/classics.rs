//! Connect Four, Othello, Hex, checkers and Kalah. The counts for Othello and checkers are
//! Aart Bik's published ones.

use hotbout_rules::{
    Game, Rng, Seat, Status,
    games::{
        checkers::{Checkers, Move},
        connect4::Connect4,
        hex::Hex,
        kalah::Kalah,
        othello::Othello,
    },
};

use crate::{moves, outcome, perfts, played, refusal};

fn ending<G: Game>(options: &str, start: &str, moves: &str) -> Option<(&'static str, i32)> {
    outcome(&played::<G>(options, start, moves)).map(|end| (end.ending(), end.result(Seat(0))))
}

#[test]
fn move_counts_from_the_start_are_the_known_ones() {
    let othello = [4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288];
    assert_eq!(perfts(&played::<Othello>("", "startpos", ""), 9), othello);
    let checkers = [7, 49, 302, 1469, 7361, 36_768, 179_740, 845_931];
    assert_eq!(perfts(&played::<Checkers>("", "startpos", ""), 8), checkers);
    let connect4 = [7, 49, 343, 2401, 16_807, 117_649, 823_536, 5_673_234];
    assert_eq!(perfts(&played::<Connect4>("", "", ""), 8), connect4);
    assert_eq!(perfts(&played::<Kalah>("", "startpos", ""), 6), [6, 35, 185, 942, 4690, 23_233]);
    assert_eq!(perfts(&played::<Hex>("size=3", "startpos", ""), 2), [9, 81]);
}

#[test]
fn connect4_is_won_in_each_direction_and_never_round_an_edge() {
    for columns in ["1212121", "1122334", "12233434474", "76655454414"] {
        assert_eq!(ending::<Connect4>("", columns, ""), Some(("line", 1)), "{columns}");
    }
    let wrapped = "x.../xo../oxo./oxo. o";
    assert_eq!(ending::<Connect4>("rows=4,columns=4", wrapped, ""), None);
    let full = "xxoo/ooxx/xxoo/ooxx";
    assert_eq!(ending::<Connect4>("rows=4,columns=4", full, ""), Some(("board-full", 0)));
}

#[test]
fn connect4_reads_the_columns_played_or_a_board() {
    let board = ".......\n.......\n.......\n.......\n...O...\n...XX..\n";
    assert_eq!(played::<Connect4>("", board, ""), played("", "445", ""));
    assert_eq!(played::<Connect4>("columns=11", "10,11", ""), played("columns=11", "", "10 11"));
    assert!(refusal::<Connect4>("", "1111111").ends_with("move 7, \"1\", is not legal"));
    assert!(refusal::<Connect4>("rows=4,columns=4", "..../..../.x../....").contains("none below"));
}

#[test]
fn othello_starts_as_in_obf_passes_when_it_must_and_counts_discs() {
    let start = played::<Othello>("", "startpos", "");
    assert_eq!(start.to_string(), format!("{0}OX------XO{0} X", "-".repeat(27)));
    assert_eq!(moves(&start), ["d3", "c4", "f5", "e6"]);
    assert_eq!(played::<Othello>("", &format!("{start}; D3:+0;"), ""), start);
    assert_eq!(moves(&played::<Othello>("size=4", "OX-------------- X", "")), ["pass"]);
    let wiped_out = played::<Othello>("", "startpos", "e6 f4 e3 f6 g5 d6 e7 f5 c5");
    assert_eq!(outcome(&wiped_out).unwrap().scores(), [13, 0]);
}

#[test]
fn hex_is_won_along_the_short_diagonal_and_not_the_long_one() {
    assert_eq!(ending::<Hex>("size=3", "..x/.x./... x", "a3"), Some(("connection", 1)));
    assert_eq!(ending::<Hex>("size=3", "x../.x./... x", "c3"), None);
    assert_eq!(ending::<Hex>("size=3", ".../oo./... o", "c1"), Some(("connection", -1)));
    let widest: Vec<String> = (1..=19).map(|row| format!("s{row} a{row}")).collect();
    let moves = widest.join(" ");
    assert_eq!(ending::<Hex>("size=19", "startpos", &moves[..moves.len() - 4]).unwrap().1, 1);
}

#[test]
fn a_swap_reflects_the_first_stone_and_comes_only_second() {
    let swapped = played::<Hex>("size=3", "startpos", "b1 swap");
    assert_eq!(swapped.to_string(), ".../o../... x");
    let can_swap = |options, played_so_far| {
        moves(&played::<Hex>(options, "startpos", played_so_far)).contains(&"swap".into())
    };
    assert!(!can_swap("", "b1 swap") && !can_swap("", "b1 swap c3"));
    assert!(!can_swap("swap=false", "b1"));
}

#[test]
fn a_capture_is_forced_whole_and_ends_where_a_man_is_crowned() {
    let game = played::<Checkers>("", "W:W22,30:B18,11,1", "");
    assert_eq!(moves(&game), ["22x15x8"]);
    assert_eq!(game.parse_move("22x8"), game.parse_move("22x15x8"));
    assert_eq!(played::<Checkers>("", "W:W11:B7,6", "11x2").to_string(), "B:WK2:B6");
    let ring = played::<Checkers>("", "B:W6,7,14,15:BK2", "");
    assert_eq!(moves(&ring), ["2x9x18x11x2", "2x11x18x9x2"]);
    assert!(ring.parse_move("2x2").unwrap_err().0.contains("it could be"));
}

#[test]
fn checkers_ends_with_no_move_or_no_progress() {
    assert_eq!(ending::<Checkers>("", "B:W14:B9", "9x18"), Some(("no-pieces", 1)));
    assert_eq!(ending::<Checkers>("", "B:W32:B28", ""), Some(("no-moves", -1)));
    let there_and_back = "1-5 32-28 5-1 28-32 ".repeat(2);
    assert_eq!(ending::<Checkers>("", "B:WK32:BK1", &there_and_back), Some(("repetition", 0)));
    let mut game = played::<Checkers>("", "B:WK31,K32:BK1,K2", "");
    let mut seen = std::collections::HashSet::new();
    let mut rng = Rng::new(1);
    for _ in 0..80 {
        // Each side keeps to its own three rows, so no piece meets another.
        let stays_home = |step: &Move| step.path().all(|square| !(3..5).contains(&square.row()));
        let mut steps = game.legal_moves();
        rng.shuffle(&mut steps);
        let mut nexts = steps.into_iter().filter(stays_home).map(|step| game.after(step));
        game = nexts.find(|next| seen.insert(next.to_string())).unwrap();
    }
    assert_eq!(outcome(&game).unwrap().ending(), "forty-moves");
}

#[test]
fn checkers_reads_fen_as_pdn_files_write_it() {
    let start = played::<Checkers>("", "startpos", "");
    assert_eq!(played::<Checkers>("", "[FEN \"b:B1-12:W21-32.\"]", ""), start);
    assert!(refusal::<Checkers>("", "B:W1:B1").ends_with("square 1 is given twice"));
    assert!(refusal::<Checkers>("", "B:W33:B1").contains("no square from 1 to 32"));
}

#[test]
fn kalah_moves_again_from_the_store_captures_and_sweeps() {
    assert_eq!(played::<Kalah>("", "startpos", "3").status(), Status::ToMove(Seat(0)));
    let after = |start, step| played::<Kalah>("pits=3", start, step).to_string();
    assert_eq!(after("1,0,2,0/3,4,5,0 0", "1"), "0,0,2,5/3,0,5,0 1");
    assert_eq!(after("1,0,2,0/3,0,5,0 0", "1"), "0,1,2,0/3,0,5,0 1");
    assert_eq!(after("1,1,6,0/1,1,1,0 0", "3"), "2,2,0,1/2,2,2,0 1");
    let swept = played::<Kalah>("pits=3", "0,0,1,4/1,2,0,1 0", "3");
    assert_eq!(outcome(&swept).unwrap().scores(), [5, 4]);
}
