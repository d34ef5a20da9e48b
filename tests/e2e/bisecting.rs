//! `hotbout bisect`.

use hotbout_tests::*;

#[test]
fn the_build_that_lost_the_strength_is_found_and_a_mended_one_is_cleared() {
    let place = Place::arena("games = ['nim']\nhouse = []\ntest.enabled = false");
    let daemon = place.serve();
    let builds = ["a 10", "b 10", "c 60", "d 60", "e 60", "f 0"].map(|slips| {
        place.write("watch/alice.so", quirky(&format!("slipping {slips}")));
        daemon.news("alice", "accepted")["build"].clone()
    });
    let line = "bisect alice --game nim:pile=60 --bounds -50,0 --seed 1";
    let found = place.json(&format!("{line} --bad alice~1"));
    assert_eq!((&found["build"], &found["name"]), (&builds[2], &json!("alice~3")));
    assert!(found["elo"].as_f64().unwrap() + found["elo_error"].as_f64().unwrap() < 0.0);

    let mended = place.run(&format!("--json {line}"));
    assert_eq!((mended.status, &mended.json()["build"]), (1, &Value::Null));
    place.run(&format!("{line} --good alice~1 --bad alice~2")).fails(2, &["must have come before"]);
    place.run(&format!("{line} --good fffffff")).fails(2, &["none of the 6 builds"]);
}
