//! The projects that `hotbout new` starts.

use hotbout_tests::*;

use crate::students::{arena, assert_plays, start_and_drop};

#[test]
fn the_cpp_project_passes_its_test_and_plays() {
    let place = arena("['settlers']");
    start_and_drop(&place, "ana", "settlers", "C++");
    place.run("serve --until-idle").ok();
    assert_plays(&place, "ana");
}

#[test]
fn board_players_pass_their_tests_and_play() {
    let place = arena("['tictactoe:k=4']");
    let languages = ["python", "c", "cpp", "java"];
    for language in languages {
        start_and_drop(&place, language, "tictactoe:k=4 --board", language);
    }
    place.run("serve --until-idle").ok();
    for language in languages {
        assert_plays(&place, language);
        assert_mentions(
            &place.read(&format!("{language}/README.md")),
            &["board.txt", "hotbout check"],
        );
    }
}

#[test]
fn a_board_player_is_for_tic_tac_toe_alone() {
    let place = Place::default();
    assert_eq!(place.json("new ana --board")["edit"], "agent.py");
    place.run("new bo --board --game nim").fails(2, &["is for tictactoe, not nim"]);
    place.run("new bo --board --lang prolog").fails(2, &["choose from python, c, java, cpp"]);
}
