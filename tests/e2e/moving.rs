//! `hotbout move`, as a driver script calls it.

use std::{io::Write, process::Stdio};

use hotbout_tests::*;

/// The output of `hotbout move` with stdin left open after `input`.
fn with_open_stdin(place: &Place, input: &str) -> String {
    let mut child =
        place.command("move").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    wait_for("an answer", || child.try_wait().unwrap());
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn it_prints_one_index_and_never_waits_for_stdin_to_close() {
    let place = Place::default();
    assert_eq!(with_open_stdin(&place, "3\nXX_\nOO_\n___\n"), "2\n");
    place.write("board.txt", "XX_OO_X__");
    for input in ["3\n", "3", "3\r\n", ""] {
        assert_eq!(with_open_stdin(&place, input), "5\n", "{input:?}");
    }
    assert_eq!(with_open_stdin(&place, "XX_OO____\n"), "2\n");
    let ran = Ran::of(&mut place.command("move"), b"3\n");
    assert_eq!((&*ran.out, &*ran.err), ("5\n", ""));
}

#[test]
fn a_link_named_player_acts_as_move() {
    let place = Place::default();
    place.write("board.txt", format!("XX____O_____O_____{}", "_".repeat(18)));
    assert_eq!(place.shell("ln -s $HOTBOUT playerA; echo 6 | ./playerA"), "2\n");
}

#[test]
fn the_agent_can_be_a_path_or_an_arena_agents_last_good_build() {
    let place = Place::arena(crate::QUICK.replace("ataxx", "tictactoe").as_str());
    place.write("b.txt", "XO_______");
    place.write("watch/alice.so", quirky("first"));
    assert_eq!(place.run("move --board b.txt --agent watch/alice.so").ok(), "2\n");
    place.run("serve --until-idle").ok();
    place.write("watch/alice.so", quirky("panic"));
    place.run("serve --until-idle").ok();
    assert_eq!(place.json("move --board b.txt --agent alice"), json!({ "move": "2" }));
    assert_eq!(
        place.run("move --board b.txt --agent watch/alice.so").fails(1, &["panicked"]).out,
        ""
    );
}

#[test]
fn a_won_board_is_refused_with_the_line_length_and_how_to_change_it() {
    let place = Place::default();
    place.write("board.txt", "XX__O___O_______".replacen("O___O", "O_O__", 1));
    place
        .run("move")
        .fails(2, &["board.txt: the game is over", "2 in a row", "--game tictactoe:line=N"]);
    assert!(place.run("move --game tictactoe:line=4").ok().trim().parse::<u8>().unwrap() < 16);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let place = Place::default();
    place.run("move").fails(2, &["no board.txt"]);
    place.write("board.txt", "X________");
    Ran::of(&mut place.command("move"), b"4\n").fails(2, &["board.txt", "k is given as 4"]);
    place.write("board.txt", "_".repeat(2_000_000));
    place.run("move").fails(2, &["board.txt", "1 MB"]);
    place.run("move --board /dev/zero").fails(2, &["1 MB"]);
}

#[test]
fn ataxx_is_played_from_a_fen_or_a_grid() {
    let place = Place::default();
    assert_eq!(place.run("move --agent greedy --position '7/7/7/7/1o5/7/x6 x'").ok().len(), 3);
    place.write(
        "board.txt",
        format!("{}oo.....\n#######\n#.#####\n#x#####\n", "#######\n".repeat(3)),
    );
    assert_eq!(place.run("move --game ataxx").ok(), "b2\n");
}
