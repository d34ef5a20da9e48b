use hotbout_referee::{FaultKind, Terms, Trouble};
use hotbout_rules::{GameSpec, Limit, Rng, Status};
use proptest::{prelude::ProptestConfig, prop_assert, proptest, test_runner::RngSeed};

use super::*;

fn games(text: &str) -> Result<Vec<StoredGame>, String> {
    let file = TextFile { name: "log".into(), text: hotbout_files::decode(text.as_bytes()) };
    read(&file).map_err(|error| error.to_string())
}

/// Random moves and the odd forfeit, sometimes left unfinished.
fn random_game(game: &str, seed: u64) -> StoredGame {
    let (game, mut rng) = (game.parse::<GameSpec>().unwrap(), Rng::new(seed));
    let start = game.start(&mut rng).to_string();
    let limit = rng.pick(&[game.default_limit(), Limit::Nodes(5)]).unwrap();
    let mut sheet = Sheet::new(game, Some(&start), Terms::new(limit), seed).unwrap();
    for _ in 0..rng.below(400) {
        let position = sheet.position();
        match (position.status(), FaultKind::Timeout.because("it slept # \"on\"")) {
            (Status::Over(_), _) => break,
            (Status::ToMove(seat), Trouble::Agent(fault)) if rng.below(200) == 0 => {
                sheet.forfeit(seat, fault)
            }
            _ => sheet.play(&position.move_text(rng.pick(&position.legal_moves()).unwrap())),
        }
        .unwrap();
    }
    sheet.finish(1, &["al, \"ice\" #1\\".into(), "[bob] {é}".into()])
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
fn ataxx_reads_back_from_pgn() {
    for seed in 0..60 {
        let game = random_game(["ataxx", "ataxx:rules=uai"][seed as usize % 2], seed);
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
