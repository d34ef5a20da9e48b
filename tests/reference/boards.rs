use hotbout_tests::*;

use crate::{reference, rows};

#[test]
fn every_board_gets_its_answer_or_its_refusal() {
    let place = Place::default();
    for row in rows("boards/expected.csv") {
        place.write(
            "board.txt",
            std::fs::read(reference(&format!("boards/{}", row["file"]))).unwrap(),
        );
        let ran = Ran::of(&mut place.command("move"), b"3\n");
        match &*row["refused_because"] {
            "" => assert_eq!(ran.ok().trim(), row["move"], "{}", row["file"]),
            cause => {
                _ = ran.fails(2, &["board.txt", &cause.replace("three", "3").replace("one", "1")])
            }
        }
    }
}
