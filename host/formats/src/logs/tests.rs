use hotbout_referee::{FaultKind, PlayerError, Record, ScoreSheet, Terms};
use hotbout_rules::{GameSpec, Limit, Rng, Status};
use proptest::{prelude::ProptestConfig, prop_assert, proptest, test_runner::RngSeed};

use super::*;

fn games(text: &str) -> Result<Vec<StoredGame>, String> {
    let file = TextFile { name: "log".into(), text: hotbout_files::decode(text.as_bytes()) };
    read(&file).map_err(|error| error.to_string())
}

/// Random moves and the odd forfeit, sometimes left unfinished.
fn random_game(game: &str, seed: u64) -> StoredGame {
    let game = game.parse::<GameSpec>().unwrap();
    let mut rng = Rng::new(seed);
    let start = game.start(&mut rng).to_string();
    let limit = rng.pick(&[game.default_limit(), Limit::Nodes(5)]).unwrap();
    let mut sheet =
        ScoreSheet::without_builds(&game, Some(&start), Terms::new(limit), seed).unwrap();
    for _ in 0..rng.below(400) {
        let position = sheet.position();
        match (position.status(), FaultKind::Timeout.because("it slept # \"on\"")) {
            (Status::Over(_), _) => break,
            (Status::ToMove(seat), PlayerError::Agent(fault)) if rng.below(200) == 0 => {
                sheet.forfeit(seat, fault, String::new())
            }
            _ => sheet.play(&position.move_text(rng.pick(&position.legal_moves()).unwrap())),
        }
        .unwrap();
    }
    let players = ["al, \"ice\" #1\\".into(), "[bob] {é}".into()];
    crate::named::as_written(1, &players, sheet.into_record())
}

#[test]
fn every_game_reads_back_from_its_log() {
    let names = GameSpec::names().into_iter().chain(["tsuro:seats=5", "settlers:seats=3"]);
    for (name, seed) in names.flat_map(|name| (0..30).map(move |seed| (name, seed))) {
        let game = random_game(name, seed);
        assert_eq!(games(&text::write(&game).repeat(2)), Ok(vec![game.clone(), game]), "{name}");
    }
}

#[test]
fn chess_and_ataxx_read_back_from_pgn() {
    let names = ["ataxx", "ataxx:rules=uai", "chess", "chess:variant=960"];
    for seed in 0..100 {
        let game = random_game(names[seed as usize % 4], seed);
        let pgn = pgn::write(&game);
        let [again] = &games(&pgn).unwrap()[..] else { panic!("{pgn}") };
        assert_eq!(pgn::write(again), pgn);
        assert_eq!((&again.seats, &again.record.scores), (&game.seats, &game.record.scores));
    }
}

#[test]
fn a_log_as_a_person_types_it_reads_like_a_clean_one() {
    let clean = "game: tictactoe\nplayer: a\nplayer: b\nmoves: 0 3 1 4 2";
    let typed = "\u{feff}My best game\r\n\r\nGame = TicTacToe\r\nPLAYERS: a, b\r\n# go\r\n\
                 Moves: # here\r\n1. 0, 3 # hm\r\n2.1,4\r\n\t3. 2\r\nResult: 1-0\r\n";
    assert_eq!(games(typed).unwrap(), games(clean).unwrap());
}

#[test]
fn pgn_from_other_programs_is_read() {
    let pgn = "[Black \"a\"] [WHITE \"b\"]\n[FEN \"x5o/7/7/7/7/7/o5x o 0 1\"]\n\
               [Adjudicated \"Out of time\"]\n\n1... g6 { movetime 3\n[not a tag] } 2.G2!? $1 \
               (2. b7 (2. a6)) ; 1-0\n1-0\n\n[Result \"1/2-1/2\"]\n1. g2 1/2-1/2";
    let [late, agreed] = &games(pgn).unwrap()[..] else { panic!() };
    assert_eq!((&*late.record.moves, &*late.record.scores), ("g6 g2", &[49, 0][..]));
    assert_eq!((&*agreed.record.ending, &*agreed.record.scores), ("adjudicated", &[3, 2][..]));
    assert_eq!(games(&text::write(agreed)).unwrap()[0].record.places, [0, 0]);
}

/// The winner's name in a game of PGN, and the game's record.
fn winner(pgn: &str) -> (String, Record) {
    let game = games(pgn).unwrap().remove(0);
    let seat = game.record.places.iter().position(|&place| place == 0).unwrap();
    (game.seats[seat].agent.clone(), game.record)
}

/// x takes the last piece of o with b2.
const X_WINS_AT_ONCE: &str = "[FEN \"7/7/7/7/2o4/7/x6 x 0 1\"]";

#[test]
fn written_pgn_gives_1_0_to_white() {
    let won = games(&format!("[Black \"won\"][White \"lost\"]{X_WINS_AT_ONCE} b2 1-0")).unwrap();
    let pgn = pgn::write(&won[0]);
    assert!(pgn.contains("[White \"won\"]\n[Black \"lost\"]\n[Result \"1-0\"]"), "{pgn}");
}

#[test]
fn the_winner_is_credited_whatever_the_colours_are_called() {
    for tags in [
        r#"[black "won"] [white "lost"]"#,
        r#"[White "won"] [Black "lost"]"#,
        r#"[White "lost"] [Black "won"] [Winner "won"]"#,
        r#"[Site "CuteAtaxx"] [Round "1"] [Red "won"] [Blue "lost"] [Result "1-0"]"#,
    ] {
        assert_eq!(winner(&format!("{tags}{X_WINS_AT_ONCE} 1. b2 1-0")).0, "won", "{tags}");
    }
}

#[test]
fn a_winning_move_that_came_too_late_loses_on_time() {
    let tags = r#"[Black "slow"] [White "quick"] [Result "0-1"] [Adjudicated "Out of time"]"#;
    let (name, record) = winner(&format!("{tags}{X_WINS_AT_ONCE} 1. b2 0-1"));
    assert_eq!(name, "quick");
    assert_eq!(record.moves, "");
    assert_eq!(record.forfeits[0].fault.kind, FaultKind::Timeout);
}

#[test]
fn a_crash_in_cuteataxx_is_a_forfeit() {
    let (_, record) = winner(r#"[Site "CuteAtaxx"] [Adjudicated "*"] 1. g2 1-0"#);
    assert_eq!(record.forfeits[0].fault.kind, FaultKind::Crash);
}

#[test]
fn each_mistake_is_refused_with_its_line() {
    for (text, error) in [
        ("game: tictactoe\nmoves:\n4 0\n\n8 4", "log:5: move 4: \"4\" is not a legal move here"),
        ("game: tictactoe\nmoves: 0 3 1 4 2 5", "log:2: \"5\" comes after the end"),
        ("game: tictactoe\nmoves: 0 3 1 4 2\nresult: 0-1", "log:3: the moves give the result"),
        ("game: ataxx\nresult: 1-0", "log:2: the game is not over"),
        ("game: ataxx\nplayr: a", "log:2: there is no key \"playr\"; did you mean `player`?"),
        ("game: ataxx\nplayers: a, b, c", "log:2: ataxx has only 2 seats"),
        ("game: ataxx\nstart: 7/7", "log:2: \"7/7\" is no Ataxx FEN"),
        ("game: ataxx\ng2\nstart: startpos", "log:3: `start` must come before the moves"),
        ("game: ataxx\nforfeit: 2 crash", "log:2: seat 2 is not playing"),
        ("moves: g2", "log:1: a game must start with"),
        ("", "log: it has no game"),
        ("[Black \"a\"]\n\n1. g2 g2 *", "log:3: move 2: \"g2\" is not a legal move here"),
        ("[Result \"1-0\"]\n1. g2 0-1", "log:2: the moves give 0-1, not 1-0"),
        ("[Result \"1-0\"]\n1. g2", "log:2: the moves stop short"),
        ("[Black a]", "log:1: write a tag like"),
        ("1. g2 {", "log:1: the file ends inside"),
    ] {
        let found = games(text).unwrap_err();
        assert!(found.starts_with(error), "{text:?} gave {found}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_gives_games_or_a_named_error(
        text in r#"(game: ataxx\n|\[FEN |result:|forfeit: 0 crash|1-0|g2 |[\[\]{}()"\\\n é1.*#,]){0,20}"#,
    ) {
        prop_assert!(games(&text).err().is_none_or(|error| error.starts_with("log")));
    }
}
