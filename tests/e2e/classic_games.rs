//! Chess and the classic games: their rules beside other programs', and their starters.

use hotbout_rules::{GameSpec, Seat, Status};
use hotbout_tests::*;

use crate::students::{arena, assert_plays, start_and_drop};

/// What a script of `tests/oracles` prints, given its arguments.
#[track_caller]
pub fn oracle(place: &Place, line: &str) -> String {
    let mut words = line.split(' ');
    let script = repository().join("tests/oracles").join(words.next().unwrap());
    let mut command = place.program("python3");
    Ran::of(command.env("PATH", path_with_test_python()).arg(script).args(words), b"").ok()
}

/// Plays random games into `games.log`, and writes them to `games.json` with every legal move.
fn play_at_random(place: &Place, name: &str, count: usize) {
    place
        .run(&format!("--seed 1 match random random --game {name} --games {count} --log games.log"))
        .ok();
    let game: GameSpec = name.parse().unwrap();
    let mut lines = String::new();
    for played in place.json_lines("replay games.log") {
        let mut position = game.position(played["start"].as_str().unwrap()).unwrap();
        let mut legal = Vec::new();
        for step in items(&played["moves"]) {
            let moves = position.legal_moves().into_iter().map(|step| position.move_text(step));
            legal.push(moves.collect::<Vec<_>>());
            position.play_text(step.as_str().unwrap()).unwrap();
        }
        let Status::Over(outcome) = position.status() else { panic!("{played}") };
        let result = outcome.result(Seat(0));
        let line = json!({ "moves": played["moves"], "legal": legal, "ending": played["ending"], "result": result });
        lines += &format!("{line}\n");
    }
    place.write("games.json", lines);
}

#[track_caller]
fn assert_checked_many(plies: &str) {
    assert!(plies.trim().parse::<usize>().unwrap() > 500, "{plies}");
}

#[test]
fn chess_has_the_moves_and_endings_of_python_chess() {
    for game in ["chess", "chess:variant=960"] {
        let place = Place::default();
        play_at_random(&place, game, 8);
        place.write("games.pgn", place.run("replay games.log --pgn").ok());
        assert_checked_many(&oracle(&place, "chess_rules.py games.json games.pgn"));
    }
}

#[test]
fn the_classic_games_have_the_moves_and_results_of_openspiels() {
    for (ours, theirs) in [
        ("connect4", "connect_four"),
        ("othello", "othello"),
        ("hex:size=7,swap=false", "hex(board_size=7)"),
        ("checkers", "checkers"),
        ("kalah", "mancala"),
    ] {
        let place = Place::default();
        play_at_random(&place, ours, 30);
        assert_checked_many(&oracle(&place, &format!("openspiel_rules.py games.json {theirs}")));
    }
}

#[test]
fn a_starter_for_each_game_passes_its_test_and_plays() {
    for game in ["chess", "connect4", "othello", "hex:size=5", "checkers", "kalah"] {
        let place = arena(&format!("['{game}']\ndepth = 1"));
        start_and_drop(&place, "ana", game, "c");
        place.run("serve --until-idle").ok();
        assert_plays(&place, "ana");
    }
}
