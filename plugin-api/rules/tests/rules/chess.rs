//! Chess. The counts are those of the Chess Programming Wiki's pages of perft results.

use hotbout_rules::{
    Game, Rng, Seat, count_sequences, decode_view,
    games::chess::{Chess, START_FEN},
};

use crate::{config, moves, outcome, played, random_game, refusal};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
const RANDOM: &str = "variant=960";

fn ending(start: &str, moves: &str) -> Option<(&'static str, i32)> {
    outcome(&played::<Chess>("", start, moves)).map(|end| (end.ending(), end.result(Seat(0))))
}

#[test]
fn move_counts_are_the_published_ones() {
    let cases = [
        ("", START_FEN, 4, 197_281),
        ("", KIWIPETE, 3, 97_862),
        ("", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        ("", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422_333),
        ("", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
        (RANDOM, "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 4, 326_672),
        (RANDOM, "2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9", 4, 667_366),
    ];
    for (options, fen, depth, leaves) in cases {
        let game = played::<Chess>(options, fen, "");
        assert_eq!([game.perft(depth), count_sequences(&game, depth)], [leaves; 2], "{fen}");
    }
}

#[test]
fn each_ending_comes_on_its_move() {
    assert_eq!(ending("startpos", "f3 e5 g4 Qh4#"), Some(("checkmate", -1)));
    assert_eq!(ending("7k/8/6K1/8/8/8/8/5Q2 w", "Qf7"), Some(("stalemate", 0)));
    assert_eq!(ending("startpos", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1"), None);
    assert_eq!(ending("startpos", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8"), Some(("repetition", 0)));
    assert_eq!(ending("7k/8/6K1/8/8/8/8/R7 w - - 98 80", "Ra2"), None);
    assert_eq!(ending("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra2"), Some(("fifty-moves", 0)));
    assert_eq!(ending("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8"), Some(("checkmate", 1)));
    assert_eq!(ending("7k/8/8/8/8/8/1p6/B6K w", "Bxb2"), Some(("insufficient-material", 0)));
    assert_eq!(ending("b6k/8/8/8/8/8/8/1B4K1 w", ""), Some(("insufficient-material", 0)));
    assert_eq!(ending("1b5k/8/8/8/8/8/8/1B4K1 w", ""), None);
    assert_eq!(ending("7k/8/8/8/8/8/8/NN5K w", ""), None);
}

#[test]
fn a_position_repeats_only_with_the_same_rights() {
    let shuffle = "Ke7 Ke2 Ke8 Ke1 Ke7 Ke2 Ke8 Ke1";
    assert_eq!(ending("4k3/8/8/8/8/8/4P3/4K3 w", &format!("e4 {shuffle}")).unwrap().1, 0);
    assert_eq!(ending("4k3/8/8/8/3p4/8/4P3/4K3 w", &format!("e4 {shuffle}")), None);
    assert_eq!(ending("4k3/8/8/8/8/8/8/4K2R b K", shuffle), None);
}

#[test]
fn a_flag_against_a_bare_king_is_a_draw_and_any_other_fault_loses() {
    let result = |seat, fault: fn(&mut Chess, Seat)| {
        let mut game = played::<Chess>("", "7k/8/8/8/8/8/8/R6K w", "");
        fault(&mut game, seat);
        outcome(&game).unwrap().result(seat)
    };
    assert_eq!(result(Seat(0), Chess::run_out_of_time), 0);
    assert_eq!(result(Seat(1), Chess::run_out_of_time), -1);
    assert_eq!(result(Seat(0), Chess::forfeit), -1);
}

#[test]
fn castling_is_written_as_uci_writes_it_in_each_variant() {
    let fen = "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1";
    for (options, short, long) in [("", "e1g1", "e1c1"), (RANDOM, "e1h1", "e1a1")] {
        let game = played::<Chess>(options, fen, "");
        assert!([short, long].iter().all(|step| moves(&game).contains(&step.to_string())));
        for text in ["O-O", "0-0", "e1h1"] {
            assert_eq!(game.parse_move(text).unwrap().to_string(), short);
        }
        assert_eq!(
            played::<Chess>(options, fen, long).to_string(),
            "4k3/8/8/8/8/8/8/2KR3R b - - 1 1"
        );
    }
}

#[test]
fn chess960_has_960_starts_and_reads_both_kinds_of_fen() {
    let start = |seed| Chess::start(&config::<Chess>(RANDOM), &mut Rng::new(seed)).to_string();
    assert_eq!((0..12_000).map(start).collect::<std::collections::HashSet<_>>().len(), 960);
    let fen = "bqnb1rkr/pppppppp/8/8/8/8/PPPPPPPP/BQNB1RKR w";
    let read = played::<Chess>(RANDOM, &format!("{fen} KQkq"), "");
    assert_eq!(read.to_string(), format!("{fen} HFhf - 0 1"));
    assert!(refusal::<Chess>("", &read.to_string()).ends_with("use chess:variant=960"));
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("8/8/8 w", "it has 3 ranks"),
        ("7k/8/8/8/8/8/8/K8 w", "rank 1 has 9 squares"),
        ("7k/8/8/8/8/8/8/8 w", "one king"),
        ("7k/8/8/8/8/8/8/K6R w", "cannot be in check"),
        ("8/8/8/8/8/8/7R/Kk6 w", "side by side"),
        ("7k/8/8/8/8/8/8/4K3 w K", "has no rook"),
        ("7k/8/8/8/8/8/8/R3K3 w - e6", "en passant"),
    ] {
        let refusal = refusal::<Chess>("", fen);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn every_move_survives_san() {
    for (options, seed) in [("", 1), ("", 2), (RANDOM, 3), (RANDOM, 4)] {
        for game in random_game::<Chess>(options, seed) {
            for step in game.legal_moves() {
                assert_eq!(game.parse_move(&game.san(step).to_string()), Ok(step), "{game}");
            }
        }
    }
}

#[test]
fn a_plugin_is_sent_the_history_in_keys_that_never_change() {
    let game = played::<Chess>("", "startpos", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
    let sent = decode_view::<Chess>(&rmp_serde::to_vec_named(&game).unwrap()).unwrap();
    assert_eq!(
        outcome(&sent.after(sent.parse_move("Ng8").unwrap())).unwrap().ending(),
        "repetition"
    );
    assert_eq!(game.board().hash(), 4_380_326_595_222_951_517);
}
