use super::*;

fn among_people(name: &str, seed: u64) -> FriendlyGame {
    let game: GameSpec = name.parse().unwrap();
    let people = vec![None; game.seats()];
    let terms = Terms::new(game.default_limit());
    FriendlyGame::new(game, None, people, terms, seed).unwrap()
}

/// Plays at random, and gives the position before each move and after the last.
fn play_on(friendly: &mut FriendlyGame, turns: usize, rng: &mut Rng) -> Vec<String> {
    let mut positions = vec![friendly.position().to_string()];
    while friendly.mover().is_some() && positions.len() <= turns {
        let moves = friendly.position().legal_moves();
        friendly.play(&friendly.position().move_text(moves[rng.below(moves.len())])).unwrap();
        positions.push(friendly.position().to_string());
    }
    positions
}

#[test]
fn undo_and_redo_pass_through_the_same_positions_in_every_game() {
    for (seed, name) in (0..).zip(GameSpec::names().repeat(3)) {
        let mut friendly = among_people(name, seed);
        let positions = play_on(&mut friendly, 25, &mut Rng::new(seed));
        for position in positions.iter().rev().skip(1) {
            assert!(friendly.undo());
            assert_eq!(friendly.position().to_string(), *position, "{name}");
        }
        assert!(!friendly.undo());
        for position in &positions[1..] {
            assert!(friendly.redo());
            assert_eq!(friendly.position().to_string(), *position, "{name}");
        }
        assert!(!friendly.redo());
    }
}

#[test]
fn an_illegal_move_keeps_what_can_be_redone_and_a_legal_one_does_not() {
    let mut friendly = among_people("tictactoe", 0);
    ["4", "0"].iter().for_each(|step| friendly.play(step).unwrap());
    friendly.undo();
    assert!(friendly.play("4").is_err() && friendly.can_redo());
    assert!(friendly.play("8").is_ok() && !friendly.can_redo());
    assert_eq!(friendly.record().moves, "4 8");
}

#[test]
fn a_game_is_taken_over_at_any_move() {
    let mut first = among_people("ataxx", 0);
    let positions = play_on(&mut first, 10, &mut Rng::new(1));
    let take = |ply| {
        FriendlyGame::resume(
            first.record(),
            Some(ply),
            vec![None; 2],
            first.record().order.terms,
            0,
        )
    };
    for (ply, position) in positions.iter().enumerate() {
        assert_eq!(take(ply).unwrap().position().to_string(), *position);
    }
    assert_eq!(take(11).err().unwrap().to_string(), "the game has only 10 moves");
}

#[test]
fn each_tile_that_is_dealt_is_known_to_one_seat_and_to_no_onlooker() {
    let mut friendly = among_people("tsuro", 3);
    play_on(&mut friendly, 2, &mut Rng::new(3));
    let count = |viewer, start: &str| {
        let captions = friendly.captions(viewer).into_iter();
        captions.filter(|caption| caption.words.as_ref().unwrap().starts_with(start)).count()
    };
    let viewers = [None, Some(Seat(0)), Some(Seat(1)), Some(Seat::ONLOOKER)];
    assert_eq!(viewers.map(|viewer| count(viewer, "draws tile")), [6, 3, 3, 0]);
    assert_eq!(viewers.map(|viewer| count(viewer, "starts at")), [2; 4]);
    let secret =
        Caption { seat: Some(Seat(1)), notation: "?".into(), words: Some("draws a tile".into()) };
    assert_eq!(*friendly.captions(Some(Seat(0)))[3], secret);
    let is_tile = |shape: &_| matches!(shape, hotbout_rules::drawing::Shape::Tile { .. });
    assert!(!friendly.drawing(Some(Seat::ONLOOKER)).shapes.iter().any(is_tile));
}
