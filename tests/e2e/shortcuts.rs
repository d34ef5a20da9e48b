//! What a test does to reach its verdict sooner.

use hotbout_tests::*;

/// The bounds let no test end before its cap.
const SETTINGS: &str = "games = ['nim']\nhouse = []\nnodes = 1\n[test]\nbounds = [-0.01, 0]\n\
                        max_games = 270\nopenings = { nim = 'book.txt' }";

/// Two builds that play nim at random at first, and then perfectly, with scores that are never wrong.
/// Each opens in a way of its own.
fn builds() -> [Vec<u8>; 2] {
    ["knowing 5", "knowing apart 5"].map(quirky)
}

fn arena() -> Place {
    let place = Place::arena(SETTINGS);
    place.write("book.txt", "45\n");
    place
}

#[test]
fn learned_rules_end_later_games_early_with_the_same_results() {
    let place = arena();
    let [new, old] = builds();
    place.write("new.so", new);
    place.write("old.so", old);
    let line = "--json test new.so old.so --game nim --seed 1";
    let short = place.run(&format!("{line} --log short.log")).json();
    let whole = place.run(&format!("{line} --no-shortcuts")).json();
    assert_eq!(short["learned"]["adjudication"]["resign"], json!({ "score": 1, "moves": 3 }));
    assert_eq!((&short["pairs"], &whole["learned"]), (&whole["pairs"], &Value::Null));
    assert_eq!(
        place.read("short.log").matches("adjudicated").count(),
        18,
        "9 of the last 10 pairs"
    );
}

#[test]
fn the_daemon_learns_too_and_a_game_that_it_ended_is_the_same_when_played_again() {
    let place = arena();
    let daemon = Daemon::start(place.command("--json serve --no-web --seed 1"));
    for build in builds() {
        place.write("watch/alice.so", build);
        daemon.news("alice", "accepted");
    }
    daemon.event("verdict");
    // On a fast machine, all of the first games are ordered before the rules are learned.
    place.run("test --id 1 --more 10");
    assert_mentions(&place.run("history alice").ok(), &["it learned --resign 1,3"]);
    let last = place.json("games --test 1");
    assert_eq!(last["ending"], "adjudicated");
    assert_eq!(place.json(&format!("replay {} --rerun", last["id"]))["same"], true);
}

#[test]
fn a_clear_loss_fails_before_its_threshold_and_can_be_given_more_games() {
    let place = Place::default();
    let line = "--json test random greedy --game tictactoe:k=5 --seed 1";
    let early = place.run(&format!("{line} --log test.log")).json();
    assert_eq!((&early["verdict"], &early["reason"]), (&json!("fail"), &json!("clear_loss")));
    let more = place.run(&format!("{line} --log test.log --more 10")).json();
    let played = |test: &Value| test["games"].as_u64().unwrap() + test["repeats"].as_u64().unwrap();
    assert!(played(&more) >= played(&early) + 10, "{more}");
    let capped = format!("{line} --no-shortcuts --max-games {}", more["games"]);
    assert_eq!(place.run(&capped).json()["verdict"], "undecided");
}
