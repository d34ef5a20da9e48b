//! What the first release stored still opens whole. The files in `tests/stored-v1` never change.

use std::fs;

use hotbout_tests::*;
use serde_json::Value;

const STORED: &str = "tests/stored-v1";

/// A copy of the stored arena, with its settings, logs and finished course.
fn stored() -> Place {
    let place = Place::default();
    let arena = repository().join(STORED).join("arena/.");
    Ran::of(place.program("cp").arg("-R").arg(arena).arg("."), b"").ok();
    place
}

/// What a command printed in the first release, as one list.
fn printed(command: &str) -> Value {
    let text = fs::read_to_string(repository().join(format!("{STORED}/printed/{command}.jsonl")));
    text.unwrap().lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect()
}

/// An object may gain keys. All else stays, to within rounding.
fn assert_keeps(now: &Value, then: &Value, at: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                let now = now.get(key).unwrap_or_else(|| panic!("{at}.{key} is gone"));
                assert_keeps(now, then, &format!("{at}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_keeps(now, then, &format!("{at}[{index}]"));
            }
        }
        _ if now.is_f64() && then.is_f64() => {
            let change = now.as_f64().unwrap() - then.as_f64().unwrap();
            assert!(change.abs() < 1e-6, "{at} was {then}, and is {now}");
        }
        _ => assert_eq!(now, then, "at {at}"),
    }
}

#[test]
fn the_first_releases_arena_gives_every_key_and_value_that_it_gave_then() {
    let place = stored();
    for line in ["games", "status", "standings", "history alice"] {
        let command = line.split(' ').next().unwrap();
        assert_keeps(&place.json_lines(line).into(), &printed(command), command);
    }
}

#[test]
fn the_daemon_plays_on_from_the_first_releases_games_and_builds() {
    let place = stored();
    let settings = place.read("hotbout.toml").replace("games_per_pair = 2", "games_per_pair = 4");
    place.write("hotbout.toml", settings);
    place.run("serve --until-idle --no-web").ok();
    let (games, then) = (place.json_lines("games"), printed("games"));
    assert_keeps(&games[..items(&then).len()].into(), &then, "games");
    assert_eq!(place.row("alice")["games"], 4);
    assert_keeps(&place.json_lines("history alice").into(), &printed("history"), "history");
    // A game of the test between alice's builds, of which the older is only a snapshot.
    place.run("replay 9 --rerun").ok();
}

#[test]
fn the_first_releases_log_and_pgn_hold_the_same_games() {
    let (place, games) = (stored(), printed("games"));
    let play = |game: &Value| ["game", "start", "moves", "scores"].map(|key| game[key].clone());
    let read = |line| place.json_lines(line).iter().map(play).collect::<Vec<_>>();
    let all: Vec<_> = items(&games).iter().map(play).collect();
    assert_eq!(read("replay games.log"), all);
    let ataxx: Vec<_> = all.into_iter().filter(|[game, ..]| game == "ataxx").collect();
    assert_eq!(read("replay games.pgn"), ataxx);
}

#[test]
fn the_first_releases_course_verifies_and_gives_the_same_grades_again() {
    let place = stored();
    let grades = place.read("course/grades.csv");
    assert_mentions(&place.run("course verify").ok(), &["4 games replayed"]);
    fs::remove_file(place.path("course/grades.csv")).unwrap();
    place.run("course run").ok();
    assert_eq!(place.read("course/grades.csv"), grades);
}
